"""Helpers for tests that use the product as its users do."""

import csv
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
KG = str(Path(sys.executable).with_name("kg"))


def run_kg(*arguments, status=0, **options):
    """Runs the real command, and checks its exit status."""
    done = subprocess.run([KG, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as rows:
        return list(csv.DictReader(rows))


def entry(key, kind="article", **fields):
    """One BibTeX entry."""
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@{kind}{{{key},\n{body}}}\n\n"


def select(graph, query):
    """The rows of a query on a `kg.Graph`, as sorted tuples; a single column as sorted values."""
    rows = sorted((tuple(row.values()) for row in graph.query(query)), key=str)
    return [row[0] for row in rows] if rows and len(rows[0]) == 1 else rows
