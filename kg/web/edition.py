"""One build of the graph, opened for making pages."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pyoxigraph import NamedNode, Store

from kg.graph.answers import Answer
from kg.graph.archive import Archive
from kg.graph.asking import ask
from kg.graph.endpoint import StoreEndpoint
from kg.graph.folder import Snapshot
from kg.graph.questions import load_questions
from kg.graph.store import store_path
from kg.web.description import Descriptions
from kg.web.references import References

T = TypeVar("T")

_KEPT = 64


class Edition:
    def __init__(self, snapshot: Snapshot, store: Store) -> None:
        self.snapshot, self.base = snapshot, snapshot.base
        self.endpoint = StoreEndpoint(store)
        self.archive = Archive(snapshot)
        self.descriptions = Descriptions(store)
        self.references = References(self.archive)
        # Ours alone: a user's question of the same name may have other columns.
        self._questions = load_questions()
        self._cell = lru_cache(_KEPT)(lambda _: _Cell())

    def ask(self, question: str, /, **parameters: object) -> Answer:
        return ask(self.endpoint, self._questions[question], parameters)

    def ask_about(self, question: str, kind: str, iri: str) -> Answer:
        return self.ask(question, **{kind: NamedNode(iri)})

    def keep(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(edition, *arguments)`, which is costly: it is worked out once, however many requests want it."""
        cell = self._cell((make, arguments))
        with cell.lock:
            if not cell.value:
                cell.value.append(make(self, *arguments))
        made: T = cell.value[0]
        return made

    def ask_once(self, question: str) -> Answer:
        return self.keep(Edition.ask, question)


class _Cell:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.value: list[Any] = []


class LiveGraph:
    """Follows a graph folder from build to build. A request keeps the edition that it began with."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._opened = self._open()

    @property
    def base(self) -> str:
        return self._opened[0].base

    def current(self) -> tuple[Edition, Path]:
        """The edition, and the folder of its store."""
        with self._lock:
            edition, store = self._opened
            if not edition.snapshot.is_current() or not store.is_dir():
                self._opened = self._open()
            return self._opened

    def _open(self) -> tuple[Edition, Path]:
        snapshot = Snapshot(self._folder)
        store = store_path(snapshot)
        return Edition(snapshot, Store.read_only(str(store))), store
