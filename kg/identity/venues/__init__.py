"""Which journal or conference series, and which proceedings or edited book, each work is part of."""

import numpy as np

from kg.batch.crew import Crew, scratch_file
from kg.batch.shelf import Shelf, write_shelf
from kg.identity.results import Venues, Works
from kg.model import NONE, Kind, Record, Venue, Verdict, Volume
from kg.values.text import fold


def identify_venues(crew: Crew, records: Shelf[Record], works: Works, verdicts: list[Verdict]) -> Venues:
    return crew.run(_by_equal_names, works, crew)


def _by_equal_names(works: Works, crew: Crew) -> Venues:
    venues: dict[str, tuple[int, Venue]] = {}
    volumes: dict[str, tuple[int, Volume]] = {}
    venue_of_work = np.full(len(works.works), NONE, np.int32)
    volume_of_work = venue_of_work.copy()
    described = {w.best.volume_key: n for n, w in enumerate(works.works) if w.best.kind == Kind.PROCEEDINGS}
    for number, work in enumerate(works.works):
        best = work.best
        title = best.container or next(iter(best.venue_identifiers), "")
        if not (name := fold(title)) or best.kind == Kind.PROCEEDINGS:
            continue
        venue = Venue(title, is_journal=bool(best.journal), evidence=(f"name:{name}",))
        venue_of_work[number] = venues.setdefault(name, (len(venues), venue))[0]
        if best.booktitle and not best.journal:
            key = best.volume_key or f"name:{name}|{best.year or ''}"
            own = described.get(key, NONE)
            editors_from = number if own == NONE and any(c.role == "editor" for c in work.credits) else NONE
            volume = Volume(title, True, best.year, int(venue_of_work[number]), own, editors_from, evidence=(key,))
            volume_of_work[number] = volumes.setdefault(key, (len(volumes), volume))[0]
    return Venues(
        write_shelf(scratch_file(crew.folder), (venue for _, venue in venues.values()), Venue),
        write_shelf(scratch_file(crew.folder), (volume for _, volume in volumes.values()), Volume),
        venue_of_work,
        volume_of_work,
        [],
    )
