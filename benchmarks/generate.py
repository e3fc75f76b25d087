"""An invented dblp dump with the skew of the real one, and the truth about its works, people and venues.

usage: generate.py RECORDS FILE.xml

Family names, given names, title words and venue sizes follow Zipf's law, so that common names have many bearers.
People write in groups, each with its own topics and venues. One record in twenty is a second copy of a work as a
poorer source would have it: no key, and perhaps initials, a typo, an abbreviated venue, or no DOI and pages.
"""

import random
import sys
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

SYLLABLES = [c + v + e for c in "bdfghjklmnprstvwyz" for v in "aeiou" for e in ("", "", "n", "r", "l", "s")]
DUPLICATES = 0.05
WORKS_PER_GROUP = 25
WITH_ORCID = 0.1


@dataclass
class Truth:
    """In the order of the file's records."""

    works: list[int] = field(default_factory=list)
    venues: list[int] = field(default_factory=list)
    authors: list[tuple[int, ...]] = field(default_factory=list)


@dataclass
class Group:
    members: list[int]
    topics: list[str]
    venues: list[int]
    first_year: int


class Zipf:
    def __init__(self, chance: random.Random, items: list, offset: float) -> None:
        self._chance, self._items = chance, items
        self._weights = list(accumulate(1 / (rank + offset) for rank in range(len(items))))

    def draw(self, count: int = 1) -> list:
        return self._chance.choices(self._items, cum_weights=self._weights, k=count)


class World:
    def __init__(self, records: int, seed: int) -> None:
        self.chance = random.Random(seed)
        self._families = Zipf(self.chance, self._words(300_000, 2, 3), 3)
        self._givens = Zipf(self.chance, self._words(30_000, 2, 2), 20)
        self._words_in_use = Zipf(self.chance, self._words(60_000, 2, 4), 10)
        fields = self._words(400, 3, 4)
        count = max(10, records // 400)
        self.venues = list(dict.fromkeys(tuple(self.chance.sample(fields, 3)) for _ in range(count)))
        self._popular_venues = Zipf(self.chance, list(range(len(self.venues))), 10)
        self.people: list[tuple[str, str]] = []
        self.groups = [self._group() for _ in range(max(2, records // WORKS_PER_GROUP))]
        self._busy_groups = Zipf(self.chance, self.groups, len(self.groups) / 30)

    def work(self) -> tuple[str, list[int], int, int]:
        """A title, its authors, its venue and its year."""
        chance = self.chance
        group, other = self._busy_groups.draw(2)
        authors = [group.members[int(len(group.members) * chance.random() ** 2)] for _ in range(chance.randint(1, 5))]
        authors += other.members[:1] if chance.random() < 0.2 else []
        authors += [self._person()] if chance.random() < 0.25 else []
        words = chance.sample(group.topics, 3) + self._words_in_use.draw(chance.randint(3, 7))
        chance.shuffle(words)
        venue = chance.choice(group.venues) if chance.random() < 0.7 else self._popular_venues.draw()[0]
        title = " ".join(words).capitalize()
        return title, list(dict.fromkeys(authors)), venue, group.first_year + chance.randrange(15)

    def _group(self) -> Group:
        members = [self._person() for _ in range(self.chance.randint(3, 12))]
        return Group(
            members, self._words_in_use.draw(12), self._popular_venues.draw(4), self.chance.randint(1985, 2010)
        )

    def _person(self) -> int:
        self.people.append((self._givens.draw()[0].title(), self._families.draw()[0].title()))
        return len(self.people) - 1

    def _words(self, count: int, shortest: int, longest: int) -> list[str]:
        lengths = (self.chance.randint(shortest, longest) for _ in range(count))
        return list(dict.fromkeys("".join(self.chance.choices(SYLLABLES, k=length)) for length in lengths))


def generate(records: int, path: Path, seed: int = 1) -> Truth:
    world, truth = World(records, seed), Truth()
    with path.open("w", encoding="ascii") as out:
        out.write('<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp>\n')
        while len(truth.works) < records:
            number, work = len(truth.works), world.work()
            copies = 2 if world.chance.random() < DUPLICATES and number + 1 < records else 1
            for copy in range(copies):
                out.write(_record(world, number, *work, is_poor=copy > 0))
                truth.works.append(number)
                truth.authors.append(tuple(work[1]))
                truth.venues.append(work[2])
        out.write("</dblp>\n")
    return truth


def _record(world: World, number: int, title: str, authors: list[int], venue: int, year: int, is_poor: bool) -> str:
    def is_spoilt() -> bool:
        return is_poor and world.chance.random() < 0.4

    is_journal, words = venue % 2 == 0, world.venues[venue]
    name = " ".join(word[:5].title() + "." for word in words) if is_spoilt() else " ".join(words).title()
    stream = f"{'journals' if is_journal else 'conf'}/v{venue}"
    if is_spoilt():
        place = world.chance.randrange(1, len(title))
        title = title[:place] + title[place + 1 :]
    has_initials = is_spoilt()
    lines = [_author(world, author, has_initials) for author in authors]
    lines += [f"<title>{title}.</title>", f"<year>{year}</year>"]
    if is_journal:
        lines += [f"<journal>Journal of {name}</journal>", f"<volume>{year - 1984}</volume>"]
    else:
        lines += [f"<booktitle>Conference on {name}</booktitle>"]
        lines += [] if is_poor else [f"<crossref>{stream}/{year}</crossref>"]
    if not is_spoilt():
        lines += [
            f"<pages>{number % 997 + 1}-{number % 997 + 12}</pages>",
            f"<ee>https://doi.org/10.5555/{number}</ee>",
        ]
    tag, key = "article" if is_journal else "inproceedings", "" if is_poor else f' key="{stream}/W{number}"'
    return f'<{tag} mdate="2024-01-01"{key}>\n' + "\n".join(lines) + f"\n</{tag}>\n"


def _author(world: World, person: int, has_initials: bool) -> str:
    given, family = world.people[person]
    orcid = f' orcid="{_orcid(person)}"' if not has_initials and world.chance.random() < WITH_ORCID else ""
    return f"<author{orcid}>{given[0] + '.' if has_initials else given} {family}</author>"


def _orcid(person: int) -> str:
    digits, total = f"{20_000_000 + person:015}", 0
    for digit in digits:
        total = (total + int(digit)) * 2
    whole = digits + "0123456789X"[(12 - total % 11) % 11]
    return "-".join(whole[start : start + 4] for start in range(0, 16, 4))


if __name__ == "__main__":
    generate(int(sys.argv[1]), Path(sys.argv[2]))
