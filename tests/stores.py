"""Real triple stores on loopback, small and quick to start."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

VIRTUOSO_LOGIN = ("dba", "dba")

VIRTUOSO_INI = """\
[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
TempStorage = TempDatabase

[TempDatabase]
DatabaseFile = temp.db
TransactionFile = temp.trx

[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
NumberOfBuffers = 10000
MaxDirtyBuffers = 6000
MaxQueryMem = 256M
ThreadsPerQuery = 1
CheckpointInterval = 0
SchedulerInterval = 0
CaseMode = 2

[HTTPServer]
ServerPort = 127.0.0.1:{port}
ServerRoot = .
MaxClientConnections = 4

[SPARQL]
ResultSetMaxRows = {max_rows}
"""


@dataclass
class Server:
    url: str
    query_url: str
    graph_url: str
    process: subprocess.Popen
    auth: httpx.Auth | None = None

    def load(self, turtle, named_graph):
        """Replaces a named graph with these bytes."""
        headers = {"Content-Type": "text/turtle"}
        where = {"graph": named_graph}
        with httpx.Client(auth=self.auth, timeout=600, trust_env=False) as client:
            client.put(self.graph_url, params=where, content=turtle, headers=headers).raise_for_status()


@contextmanager
def oxigraph(folder):
    """Started again on the same folder, a server has its old data."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "-l", "data", "-b", f"127.0.0.1:{port}"]
    with _running(command, folder, f"{url}/query") as process:
        yield Server(url, f"{url}/query", f"{url}/store", process)


@contextmanager
def virtuoso(folder, max_rows=10_000):
    """`/sparql` is open to all; `/sparql-auth` and uploads take VIRTUOSO_LOGIN, by Digest."""
    program = shutil.which("virtuoso-t")
    assert program, "virtuoso-t is not on PATH. Install conda-forge's virtuoso-opensource."
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "virtuoso.ini").write_text(VIRTUOSO_INI.format(port=port, sql_port=free_port(), max_rows=max_rows))
    with _running([program, "+foreground", "+configfile", "virtuoso.ini"], folder, f"{url}/sparql") as process:
        yield Server(url, f"{url}/sparql", f"{url}/sparql-graph-crud-auth", process, httpx.DigestAuth(*VIRTUOSO_LOGIN))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def _running(command, folder, query_url):
    folder.mkdir(parents=True, exist_ok=True)
    log = folder / "output.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 300
        with httpx.Client(trust_env=False) as client:
            while not _answers(client, query_url):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
        yield process
    finally:
        process.kill()
        process.wait()


def _answers(client, query_url):
    try:
        return client.get(query_url, params={"query": "ASK {}"}).is_success
    except httpx.TransportError:
        return False
