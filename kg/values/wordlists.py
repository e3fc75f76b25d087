"""The data tables that stand beside the modules. A line that begins with `#` is a comment."""

from pathlib import Path


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def words(path: Path) -> frozenset[str]:
    return frozenset(word for row in rows(path) for cell in row for word in cell.split())
