"""A process that does one job at a time. pyoxigraph cannot cancel a query, but a process can be killed."""

import math
import os
import resource
import signal
import sys
from functools import lru_cache
from multiprocessing.connection import Connection

from pyoxigraph import Store

from kg.errors import Error

_NICENESS = 4  # pages come first when the cores are busy
_GRACE_SECONDS = 5


def work(server: Connection, seconds: float) -> None:
    """Receives a store's path and a function of that store. Sends back what it returns, or the `Error` it raises."""
    os.nice(_NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while True:
        path, job = server.recv()
        store = _open(path)
        server.send("started")
        # The server keeps the time. This alarm ends a runaway query whose server has been killed.
        signal.alarm(math.ceil(seconds) + _GRACE_SECONDS)
        try:
            outcome = job(store)
        except Error as error:
            outcome = error
        signal.alarm(0)
        server.send(outcome)
        del outcome


@lru_cache(maxsize=1)
def _open(path: str) -> Store:
    return Store.read_only(path)


if __name__ == "__main__":
    work(Connection(int(sys.argv[1])), float(sys.argv[2]))
