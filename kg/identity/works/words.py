"""The word lists of words.tsv."""

from pathlib import Path


def _read() -> dict[str, frozenset[str]]:
    lists: dict[str, frozenset[str]] = {}
    for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, words = line.split("\t")
            lists[name] = lists.get(name, frozenset()) | frozenset(words.split())
    return lists


WORDS = _read()
