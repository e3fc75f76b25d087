"""A query past a limit is really stopped, and others are answered meanwhile."""

import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from http.client import HTTPConnection

import httpx
import psutil
import pytest

from tests.support import KG
from tests.web.serving import LIMITS, RUNAWAY, person_path, serving


def ask(client, query, **options):
    return client.post("sparql", data={"query": query}, **options)


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def busy_worker(server):
    """The query process, once it has opened the store, which is the last thing that it does before the query."""
    for child in server.children():
        with suppress(psutil.Error):
            if any(file.path.endswith(".sst") for file in child.open_files()) and "-P" in child.cmdline():
                return child
    return None


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_time(library):
    with serving(library, replace(LIMITS, seconds=1)) as client, ThreadPoolExecutor() as threads:
        runaway = threads.submit(ask, client, RUNAWAY)
        worker = wait_for(lambda: busy_worker(psutil.Process()))
        assert (runaway.result().status_code, runaway.result().text) == (
            504,
            "The query was stopped: it passed the time limit of 1 s.\n",
        )
        assert has_ended(worker)
        assert ask(client, "ASK {}").json()["boolean"]


def test_others_are_answered_meanwhile_and_hanging_up_stops_it(library):
    with serving(library, replace(LIMITS, seconds=600)) as client:
        connection = HTTPConnection(client.base_url.host, client.base_url.port)
        connection.request("POST", "/sparql", RUNAWAY, {"Content-Type": "application/sparql-query"})
        worker = wait_for(lambda: busy_worker(psutil.Process()))
        assert ask(client, "ASK {}").json()["boolean"]
        assert "Zoë Bjørnstad" in client.get(person_path(library, "tides")).text
        assert not has_ended(worker)
        connection.close()
        wait_for(lambda: has_ended(worker))


def test_memory(library):
    with serving(library, replace(LIMITS, seconds=600, memory_mib=160)) as client:
        answer = ask(client, "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?i")
        assert (answer.status_code, "memory limit of 160 MiB" in answer.text) == (507, True)
        assert ask(client, "ASK {}").json()["boolean"]


def test_size_and_depth(library):
    with serving(library) as client:
        for extra in ({}, {"download": "json"}):
            answer = client.get("sparql", params={"query": "SELECT * { ?a ?b ?c . ?d ?e ?f } LIMIT 9000"} | extra)
            assert (answer.status_code, "size limit of 1 MiB" in answer.text) == (507, True)
        answer = ask(client, "ASK " + "{" * 100_000 + "}" * 100_000)
        assert (answer.status_code, "too deeply" in answer.text) == (400, True)
        assert ask(client, "ASK {}").json()["boolean"]


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_no_query_outlives_the_command(library, how, status):
    timeout = "1" if how == signal.SIGKILL else "600"
    command = [KG, "serve", "--graph", library, "--port", "0", "--timeout", timeout]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor() as threads:
        try:
            url = server.stderr.readline().split()[3]
            assert url.startswith("http://127.0.0.1:")
            threads.submit(httpx.post, url + "sparql", data={"query": RUNAWAY}, timeout=120, trust_env=False)
            worker = wait_for(lambda: busy_worker(psutil.Process(server.pid)))
            server.send_signal(how)
            assert server.wait() == status
            wait_for(lambda: has_ended(worker))
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()
