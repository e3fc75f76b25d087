"""A project as each released format left it. Never build these folders again: add one when the format changes."""

import shutil
from pathlib import Path

import pytest

import kg
from tests.support import read_csv, run_kg, select


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name, autouse=True)
def project(request):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)


def test_it_opens_whole():
    graph = kg.open()
    assert [(row["name"], row["works"]) for row in graph.query("venue-counts")] == [
        ("Journal of Pond Life", 2),
        ("Canal Conference", 1),
    ]
    assert graph.validate().conforms
    assert graph.export("bibtex").count("Reed, Adalind") == 3
    assert "you decided that they are the same" in run_kg("explain", "Adalind Reed").stdout


def test_a_rebuild_keeps_its_iris_decisions_and_settings():
    def registry():
        return [(row["id"], row["status"], row["replaced_by"]) for row in read_csv("graph/iris.csv")]

    before = registry()
    Path("graph/report.ttl").unlink()
    graph = kg.build()
    assert registry() == before
    assert graph.counts["warnings"] == 0
    assert select(graph, "SELECT ?tag { ?work swrc:keywords ?tag }") == ["ponds", "winter"]
