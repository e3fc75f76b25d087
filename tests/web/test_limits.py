"""A query past a limit is really stopped, and others are answered meanwhile."""

import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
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


def only_worker(client, server):
    """A first query starts the process that the next will be given to."""
    assert ask(client, "ASK {}").json()["boolean"]
    (worker,) = (child for child in server.children() if "kg.web.sparql.worker" in command_of(child))
    return worker


def command_of(process):
    with suppress(psutil.Error):
        return process.cmdline()
    return []


def start_runaway(client, worker):
    """Returns its connection once it is running."""
    idle = worker.cpu_times().user
    connection = HTTPConnection(client.base_url.host, client.base_url.port)
    connection.request("POST", "/sparql", RUNAWAY, {"Content-Type": "application/sparql-query"})
    wait_for(lambda: worker.cpu_times().user > idle)
    return connection


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_time(library):
    with serving(library, replace(LIMITS, seconds=2)) as client:
        worker = only_worker(client, psutil.Process())
        answer = ask(client, RUNAWAY)
        assert (answer.status_code, "time limit of 2 s" in answer.text) == (504, True)
        assert has_ended(worker)
        assert ask(client, "ASK {}").json()["boolean"]


def test_others_are_answered_meanwhile_and_hanging_up_stops_it(library):
    with serving(library, replace(LIMITS, seconds=600)) as client:
        worker = only_worker(client, psutil.Process())
        with closing(start_runaway(client, worker)):
            assert ask(client, "ASK {}").json()["boolean"]
            assert "Zoë Bjørnstad" in client.get(person_path(library, "tides")).text
            assert not has_ended(worker)
        wait_for(lambda: has_ended(worker))


def test_pages_are_answered_while_every_process_is_taken(library, monkeypatch):
    monkeypatch.setattr("kg.web.sparql.pool.PROCESSES", 1)
    with serving(library, replace(LIMITS, seconds=600)) as client, ThreadPoolExecutor() as threads:
        with closing(start_runaway(client, only_worker(client, psutil.Process()))):
            waiting = threads.submit(ask, client, "ASK {}")
            assert client.get(person_path(library, "tides")).status_code == 200
            assert not waiting.done()
        assert waiting.result().json()["boolean"]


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


@pytest.mark.parametrize(("how", "timeout", "status"), [(signal.SIGINT, "600", 0), (signal.SIGKILL, "2", -9)])
def test_no_query_outlives_the_command(library, how, timeout, status):
    command = [KG, "serve", "--graph", library, "--port", "0", "--timeout", timeout]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                worker = only_worker(client, psutil.Process(server.pid))
                with closing(start_runaway(client, worker)):
                    server.send_signal(how)
                    assert server.wait() == status
            wait_for(lambda: has_ended(worker))
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()
