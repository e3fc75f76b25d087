"""OpenAlex's API: https://developers.openalex.org/"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from kg.errors import Error, counted
from kg.harvest.job import Harvest, Job, Page, file_name, incomplete, json_lines, json_of
from kg.net.http import PASSING, Client
from kg.values.identifiers import doi, issn, orcid

BASE_URL = "https://api.openalex.org"
PER_PAGE = 100
VALUES_AT_ONCE = 50
_AUTHORS_IN_A_LIST = 100
_OWN_ID = re.compile(r"(?:https?://(?:api\.)?openalex\.org/(?:[a-z]+/)?)?([AISW][0-9]+)", re.IGNORECASE)
_ROR = re.compile(r"(?:(?:https?://)?ror\.org/)?(0[a-z0-9]{6}[0-9]{2})")
_FILTER_OF_ID = {
    "A": "authorships.author.id",
    "I": "authorships.institutions.lineage",
    "S": "primary_location.source.id",
    "W": "ids.openalex",
}


def works(job: Job, identifiers: Sequence[str], condition: str | None, search: str | None) -> Harvest:
    """The works of any of these authors, institutions and sources, or with these DOIs, that meet both conditions."""
    if not (identifiers or condition or search):
        raise Error("name an ORCID, a DOI, an ISSN, a ROR or OpenAlex id, or give --filter or --search.")
    values: dict[str, list[str]] = defaultdict(list)
    for name, value in dict.fromkeys(map(_filter, identifiers)):
        values[name].append(value)
    filters = [
        f"{name}:{'|'.join(found[start : start + VALUES_AT_ONCE])}"
        for name, found in values.items()
        for start in range(0, len(found), VALUES_AT_ONCE)
    ]
    conditions = [",".join(filter(None, (each, condition))) for each in filters or [""]]
    name = file_name(
        ["openalex", *(v for found in values.values() for v in found), condition or "", search or ""], ".jsonl"
    )
    return Harvest(name, _OpenAlex(job).pages(conditions, search or "", values["doi"]))


def _filter(text: str) -> tuple[str, str]:
    text = text.strip()
    if own := _OWN_ID.fullmatch(text):
        return _FILTER_OF_ID[own[1][0].upper()], own[1].upper()
    if ror := _ROR.fullmatch(text):
        return "authorships.institutions.ror", f"https://ror.org/{ror[1]}"
    if found := doi(text):
        if "," in found or "|" in found:
            raise Error(f"OpenAlex's filters cannot hold the DOI {found}. Fetch it from Crossref.")
        return "doi", found
    if found := orcid(text):
        return "authorships.author.orcid", f"https://orcid.org/{found}"
    if found := issn(text):
        return "primary_location.source.issn", found
    raise Error(f"{text!r} is no ORCID, DOI, ISSN, ROR or OpenAlex id. To look for words, give --search.")


class _OpenAlex:
    def __init__(self, job: Job) -> None:
        self._job, self._url = job, job.address(BASE_URL) + "/works"
        key = os.environ.get("KG_OPENALEX_KEY", "").strip()
        self._key = {"api_key": key} if key else {}
        mend = "Check KG_OPENALEX_KEY." if key else "Set KG_OPENALEX_KEY to a free key from openalex.org/settings/api."
        # OpenAlex answers 403 to requests that come too fast, and 429 when the day's allowance is spent.
        self._client = Client(job.timeout, 0.1, job.say, secrets=[key], login_mend=mend, passing=PASSING | {403})
        self._client.spent_mend = mend
        self._seen: set[str] = set()
        self._dois: set[str | None] = set()

    def pages(self, conditions: list[str], search: str, dois: list[str]) -> Iterator[Page]:
        for condition in conditions:
            if len(self._seen) == self._job.limit:
                return
            yield from self._listed({name: text for name, text in (("filter", condition), ("search", search)) if text})
        if len(self._seen) != self._job.limit and (missing := [each for each in dois if each not in self._dois]):
            self._job.say(f"OpenAlex gave no work for {counted(len(missing), 'DOI')}: {', '.join(missing)}")

    def _listed(self, query: dict[str, str]) -> Iterator[Page]:
        cursor, given = "*", set[str]()
        while len(self._seen) != self._job.limit:
            answer = self._get(self._url, {**query, "per_page": str(PER_PAGE), "cursor": cursor}, "results", list)
            meta, before = answer.get("meta") or {}, len(given)
            wanted = self._job.wanted(total := int(meta.get("count", 0)))
            given.update(work["id"] for work in answer["results"])
            new = [work for work in answer["results"] if work["id"] not in self._seen]
            new = new[: self._job.limit - len(self._seen)] if self._job.limit else new
            self._seen.update(work["id"] for work in new)
            self._dois.update(doi(work.get("doi") or "") for work in new)
            yield json_lines([self._with_all_authors(work) for work in new])
            self._job.advance(min(len(given), wanted), wanted)
            if len(given) >= total:
                return
            if len(given) == before or not (cursor := meta.get("next_cursor") or ""):
                raise incomplete("OpenAlex", len(given), total)

    def _with_all_authors(self, work: dict[str, Any]) -> dict[str, Any]:
        """A list cuts each work's authors short; the work's own address does not."""
        if not work.get("is_authors_truncated") and len(work.get("authorships") or ()) != _AUTHORS_IN_A_LIST:
            return work
        own = _OWN_ID.fullmatch(work["id"])
        return self._get(f"{self._url}/{own[1]}", {}, "authorships", list) if own else work

    def _get(self, url: str, query: dict[str, str], key: str, kind: type) -> dict[str, Any]:
        return json_of(self._client.get(url, query | self._key, "application/json"), "OpenAlex", key, kind)
