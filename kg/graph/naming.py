"""Names records, mentions and venues as `decisions.csv` does, so that each side fits what was meant and no more."""

from collections.abc import Iterable

from kg.errors import Error
from kg.graph.portraits import place_of
from kg.graph.things import Finder, Thing
from kg.identity.decisions.finding import find_records
from kg.identity.decisions.sides import WorkSide, person_on, read_work, ways_to_name
from kg.identity.decisions.verdicts import are_several_works
from kg.values.minted import is_minted


class Namer:
    def __init__(self, finder: Finder) -> None:
        self._finder, self._archive = finder, finder.archive
        self._fitting: dict[WorkSide, list[int]] = {}

    def prepare(self, things: Iterable[Thing]) -> None:
        """One pass over the records serves all these things."""
        numbers = {number for thing in things for number in self._records_behind(thing)}
        ways = (way for number in sorted(numbers) for way in self._ways(number) if way not in self._fitting)
        self._fitting |= find_records(self._finder.crew, ways, self._archive.records)

    def side(self, thing: Thing, rival: Thing) -> str:
        """Of the thing's first part. It fits no other entity, and not the rival."""
        self.prepare((thing, rival))
        part = thing.parts[0]
        if thing.kind == "venue":
            return self._venue(thing)
        if thing.kind == "work":
            return str(self._record(int(part), {int(number) for number in rival.parts}))
        record, place = self._seat(int(part))
        return str(person_on(self._archive.records[record], place, self._record(record, set())))

    def _records_behind(self, thing: Thing) -> list[int]:
        if thing.kind == "venue":
            return []
        return [int(part) if thing.kind == "work" else self._seat(int(part))[0] for part in thing.parts]

    def _ways(self, number: int) -> list[WorkSide]:
        """As they will be read back."""
        return [read_work(str(way)) for way in ways_to_name(self._archive.records[number])]

    def _record(self, number: int, rivals: set[int]) -> WorkSide:
        records, owners = self._archive.records, self._archive.links["work_of_record"]
        for way in self._ways(number):
            fitting = self._fitting[way]
            is_own = number in fitting and rivals.isdisjoint(fitting) and (owners[fitting] == owners[number]).all()
            if is_own and not are_several_works([records[other] for other in fitting[:20]]):
                return way
        raise Error(
            f"{place_of(records[number])}: nothing in this record tells it from another in its file, so no decision "
            "can name it.\nGive it a key, pages or an identifier of its own, and build again."
        )

    def _seat(self, credit: int) -> tuple[int, int]:
        """A record that has the credit's mention, and its place there."""
        number, _ = self._archive.credit(credit)
        work, seat = self._archive.works[number], credit - int(self._archive.links["first_credit"][number])
        return next(
            (record, seats.index(seat)) for record, seats in zip(work.records, work.seats, strict=True) if seat in seats
        )

    def _venue(self, thing: Thing) -> str:
        venue, named = self._archive.venues[thing.number], self._finder.venues_named
        names = (str(thing.parts[0]), *venue.spellings, *venue.identifiers, *venue.iris)
        return next((name for name in names if len(named.get(name, ())) < 2 and not is_minted(name)), names[0])
