"""The user's decisions: `decisions.csv`, and what its rows mean in one build."""

from pathlib import Path

from kg.batch.crew import Crew
from kg.batch.shelf import Shelf
from kg.identity.results import Works
from kg.model import Data, EntityKind, Notice, Record, Verdict

Found = tuple[list[Verdict], list[Notice]]


class Decision(Data, frozen=True):
    """One row of `decisions.csv`."""

    same: bool
    kind: EntityKind
    a: str
    b: str
    note: str = ""
    file: str = ""
    line: int = 0


def read_decisions(path: Path) -> list[Decision]:
    return []


def work_verdicts(crew: Crew, decisions: list[Decision], records: Shelf[Record]) -> Found:
    return [], []


def venue_verdicts(crew: Crew, decisions: list[Decision], records: Shelf[Record]) -> Found:
    return [], []


def person_verdicts(crew: Crew, decisions: list[Decision], records: Shelf[Record], works: Works) -> Found:
    return [], []
