"""Scores the works of a whole build on labelled sets, pairwise.

usage: works.py FOLDER...    each holds `*.bib.gz`, and `works.tsv` with the columns `key` and `cluster`
"""

import csv
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from scores import pairwise, shown

import kg


def score(folder: Path) -> str:
    with (folder / "works.tsv").open(encoding="utf-8") as rows:
        cluster_of = {row["key"]: row["cluster"] for row in csv.DictReader(rows, delimiter="\t")}
    files = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        graph = kg.build(sorted(folder.glob("*.bib.gz")), graph=scratch)
        with (graph.folder / "records.csv").open(encoding="utf-8") as rows:
            for row in csv.DictReader(rows):
                if row["key"] in cluster_of:
                    files[row["file"]].append((cluster_of[row["key"]], row["work"] or row["key"]))
    return shown(*pairwise(*files.values()))


if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        print(f"{Path(name).name:14} {score(Path(name))}", flush=True)
