"""Each folder of cases/ holds small inputs with one kind of trouble, and the expect.json that they must give."""

import json
from pathlib import Path

import pytest

import kg
from tests.support import select

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expect.json"))
FIELDS = {"year": "dcterms:issued", "doi": "bibo:doi", "pages": "swrc:pages", "venue": "swrc:journal|swrc:booktitle"}


def authors_of(graph, work):
    rows = graph.query(f"""
        SELECT ?family ?given ?org {{
          <{work}> prov:qualifiedAttribution [ dcat:hadRole relators:aut; schema:position ?i; prov:agent ?a ]
          OPTIONAL {{ ?a foaf:familyName ?family }} OPTIONAL {{ ?a foaf:givenName ?given }}
          OPTIONAL {{ ?a a foaf:Organization; foaf:name ?org }}
        }} ORDER BY ?i""")
    return [{part: name for part, name in row.items() if name} for row in rows]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    expected = json.loads((case / "expect.json").read_text(encoding="utf-8"))
    graph = kg.build([path for path in case.iterdir() if path.name != "expect.json"], graph="graph")
    works = select(graph, "SELECT ?title ?w { ?w a swrc:Publication; dcterms:title ?title }")
    papers = select(graph, "SELECT ?w { ?w a swrc:Publication FILTER NOT EXISTS { ?part dcterms:isPartOf ?w } }")
    people = select(graph, "SELECT DISTINCT ?p { ?w dcterms:creator ?p . ?p a foaf:Person }")
    assert (len(papers), len(people)) == (expected["works"], expected.get("persons", len(people)))
    for check in expected["checks"]:
        (work,) = (work for title, work in works if title == check["title"])
        for field in FIELDS.keys() & check.keys():
            assert select(graph, f"SELECT (STR(?v) AS ?text) {{ <{work}> {FIELDS[field]} ?v }}") == [check[field]]
        assert "authors" not in check or authors_of(graph, work) == check["authors"]
