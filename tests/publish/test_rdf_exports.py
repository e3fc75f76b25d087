import gzip
from pathlib import Path

import pyoxigraph as ox
import pytest
import rdflib

import kg
from kg.publish.rdf import SYNTAXES
from tests.support import DATA, run_kg, write

RDFLIB_NAMES = {"ntriples": "nt", "jsonld": "json-ld", "rdfxml": "xml"}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return kg.build(DATA, graph=tmp_path_factory.mktemp("graph"))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_each_syntax_holds_the_same_triples(graph, syntax):
    text = graph.export(syntax)
    read = rdflib.Dataset().parse(data=text, format=RDFLIB_NAMES.get(syntax, syntax)).store
    assert {triple for triple, _ in read.triples((None, None, None))} == set(graph.to_rdflib())
    names = {str(quad.graph_name) for quad in ox.parse(text, SYNTAXES[syntax])}
    assert names == {"<https://example.org/kg/>" if syntax in ("nquads", "trig") else "DEFAULT"}


def test_the_files_name_chooses_the_format_and_gzip(graph):
    run_kg("export", "--graph", graph.folder, "-o", "out.nq.gz", "--named-graph", "urn:x:g")
    assert gzip.decompress(Path("out.nq.gz").read_bytes()).decode() == graph.export("nquads", named_graph="urn:x:g")


def test_shards_hold_every_triple_once(graph):
    graph.export(output="shards", shard_size=200)
    shards = [gzip.decompress(path.read_bytes()).decode() for path in sorted(Path("shards").iterdir())]
    assert "".join(shards) == graph.export("ntriples")
    assert {shard.count("\n") for shard in shards[:-1]} == {200}
    with pytest.raises(kg.Error, match="not an empty folder"):
        graph.export(output="shards", shard_size=200)


def test_a_failed_export_leaves_the_file_that_was_there(graph):
    kept = write("out.nq", "mine")
    with pytest.raises(kg.Error, match="not an IRI"):
        graph.export(output=kept, named_graph="no iri")
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_the_graphs_own_files_are_not_written_over(graph):
    with pytest.raises(kg.Error, match="graph's own files"):
        graph.export("ntriples", graph.folder / "graph.ttl")
