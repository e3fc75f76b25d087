"""The data-quality page: the sources, and each warning with the file and line to mend."""

import csv
from collections import Counter

from kg.values.cells import unguard
from kg.web.document import Document
from kg.web.edition import Edition
from kg.web.paging import page_of
from kg.web.visit import Visit


def quality(visit: Visit) -> Document:
    warnings, kind = visit.edition.keep(_warnings), visit.query.get("kind")
    manifest = visit.edition.snapshot.manifest
    return visit.page(
        "quality.html",
        "Data quality",
        counts=manifest["counts"],
        sources=manifest["sources"],
        kinds=Counter(warning["kind"] for warning in warnings).most_common(),
        kind=kind,
        page=page_of([warning for warning in warnings if kind in (None, warning["kind"])], visit.query.get("page")),
    )


def _warnings(edition: Edition) -> list[dict[str, str]]:
    """Violations first."""
    rows = csv.DictReader(edition.snapshot.text("warnings.csv"))
    warnings = [{column: unguard(cell) for column, cell in row.items()} for row in rows]
    return sorted(warnings, key=lambda warning: warning["severity"] != "violation")
