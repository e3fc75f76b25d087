"""The word lists of words.tsv."""

from pathlib import Path

from kg.values.wordlists import rows


def _read() -> dict[str, frozenset[str]]:
    lists: dict[str, frozenset[str]] = {}
    for name, words in rows(Path(__file__).with_suffix(".tsv")):
        lists[name] = lists.get(name, frozenset()) | frozenset(words.split())
    return lists


WORDS = _read()
