from itertools import pairwise
from pathlib import Path

import kg
from tests.support import read_csv


def built():
    """The graph of what was fetched."""
    return kg.build(["sources"], graph="graph", jobs=1)


def count_works():
    built()
    return sum(row["status"] == "kept" for row in read_csv("graph/records.csv"))


def saved(done):
    return Path(done.stdout.strip()).read_text(encoding="utf-8")


def gaps(service):
    return [round(b.time - a.time, 2) for a, b in pairwise(service.requests)]


def nothing_saved():
    return not Path("sources").exists()
