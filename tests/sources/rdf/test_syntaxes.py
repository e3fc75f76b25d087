import json

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kg.sources.rdf import triples
from kg.sources.rdf.terms import PREFIXES
from tests.loopback import Service, serving
from tests.sources.rdf.reading import PROLOGUE, names, read, read_turtle

TITLES = ["Tides of Fjærland", "Moss & stone", "On gravel"]
TURTLE = PROLOGUE + "".join(
    f""":w{number} a swrc:Article ;
    dc:title "{title}" ;
    swrc:year "200{number}" ;
    swrc:isAbout [ swrc:name "topic {number}" ] ;
    bibo:authorList ( [ foaf:name "Åse Vik" ] [ foaf:name "Ola Brekke" ] ) .
"""
    for number, title in enumerate(TITLES)
)
FLAT = PROLOGUE + "".join(
    f':w{number} a swrc:Article ;\n dc:title "{title}" ;\n dc:creator "Åse Vik", "Ola Brekke" .\n'
    for number, title in enumerate(TITLES)
)
SYNTAXES = ["turtle", "n3", "nt", "nq", "trig", "rdf", "jsonld"]
XML = f'<rdf:RDF xmlns:rdf="{PREFIXES["rdf"]}" xmlns:s="{PREFIXES["swrc"]}">\n%s\n</rdf:RDF>'


def written(turtle, suffix):
    syntax = ox.RdfFormat.from_extension(suffix.replace("turtle", "ttl"))
    graph = ox.NamedNode("http://lab.example/graph") if suffix in ("nq", "trig") else ox.DefaultGraph()
    quads = [ox.Quad(q.subject, q.predicate, q.object, graph) for q in ox.parse(turtle, ox.RdfFormat.TURTLE)]
    return ox.serialize(quads, format=syntax).decode()


def content(found):
    assert not found.fault and not found.notices
    records = sorted((replace(record, line=0) for record in found.records), key=lambda record: record.iri)
    return records, set(found.statements)


def article(number, title):
    return f'<s:Article rdf:about="http://lab.example/w{number}"><s:title>{title}</s:title></s:Article>\n'


@pytest.mark.parametrize("suffix", SYNTAXES)
def test_every_syntax_gives_the_same(suffix):
    assert content(read(written(TURTLE, suffix))) == content(read(TURTLE))


@pytest.mark.parametrize("writer", ["turtle", "longturtle", "n3", "nt", "xml", "pretty-xml", "json-ld"])
def test_as_another_library_writes_it(writer):
    graph = rdflib.Graph().parse(data=FLAT)
    assert content(read(graph.serialize(format=writer))) == content(read(FLAT))


@pytest.mark.parametrize("suffix", ["turtle", "nt", "rdf", "jsonld"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_as_windows_saves_it(suffix, encoding):
    saved = written(TURTLE, suffix).replace("\n", "\r\n").encode(encoding)
    assert content(read(saved)) == content(read(TURTLE))


def test_records_know_their_lines():
    start = PROLOGUE.count("\n") + 1
    assert [record.line for record in read(TURTLE).records] == [start, start + 5, start + 10]
    assert [record.line for record in read(XML % (article(1, "A") + article(2, "B"))).records] == [2, 3]


def test_n3_has_its_own_syntax_and_only_quotes_a_formula():
    found = read_turtle(
        ':a = :b . swrc:Article is rdf:type of :a . :a dc:title "A" . { ?x a :T . :q a swrc:Book } => {} .'
    )
    assert (found.record.title, found.record.same_as, found.notices) == ("A", ("http://lab.example/b",), [])


def test_turtle_that_starts_like_ntriples():
    text = f'<a:w> <{PREFIXES["dc"]}title> "A" .\n<a:w> a <{PREFIXES["swrc"]}Book> ; <{PREFIXES["swrc"]}year> 1999 .'
    assert read(text).record.year == 1999


@pytest.mark.parametrize("suffix", SYNTAXES)
@given(data=st.data())
def test_a_cut_costs_only_what_follows_and_is_reported(suffix, data):
    text = FLAT if suffix == "turtle" else written(FLAT, suffix)
    end = data.draw(st.integers(text.index(TITLES[2]), text.rindex("Ola Brekke")))
    found = read(text[:end])
    ends_a_line = suffix in ("n3", "nt", "nq") and text[:end].rstrip().endswith(".")  # which no reader can notice
    if not ends_a_line:
        assert "cut off" in found.fault
        assert [record.title for record in found.records] == TITLES[:2]
        assert all(len(record.authors) == 2 for record in found.records)


def test_a_syntax_error_costs_one_statement():
    found = read(FLAT.replace('"Moss & stone"', "Moss and stone"))
    assert {record.title for record in found.records} >= {TITLES[0], TITLES[2]}
    assert [(n.kind, n.line) for n in found.notices] == [("RDF syntax error", PROLOGUE.count("\n") + 5)]


def test_illegal_iris_are_mended():
    body = '<s:Article rdf:about="http://lab.example/a b[1] "><s:title>A</s:title><s:x rdf:resource="http://[x"/></s:Article>'
    found = read(XML % body)
    assert found.record.iri == "http://lab.example/a%20b%5B1%5D"
    assert [notice.kind for notice in found.notices] == ["invalid IRI"]


def test_relative_iris_mean_nothing_outside_their_file():
    first, second = (read_turtle(f'<#item_1> a bibo:Book ; dc:title "{title}" .').record.iri for title in "AB")
    assert first != second and first.startswith("_:")


def test_blank_nodes_that_look_alike_stay_two():
    found = read_turtle(':w a bibo:Book ; dc:creator [ foaf:name "Li Na" ; :age 30 ] ; :has [ :x 1 ], [ :x 1 ] .')
    assert len({statement.object for statement in found.statements if "has" in statement.predicate}) == 2


def test_xml_entities_and_stray_ampersands():
    found = read('<!DOCTYPE r [<!ENTITY t "Tides">]>' + XML % article(1, "&t; & stones <![CDATA[& more]]>"))
    assert found.record.title == "Tides & stones & more"


def test_broken_xml_keeps_the_records_before_it():
    found = read(XML % (article(1, "A") + article(2, "<b>B") + article(3, "C")))
    assert found.record.title == "A" and found.fault.startswith("line 3: the XML is broken")


def test_no_other_file_or_address_is_opened(tmp_path):
    (tmp_path / "private").write_text("PRIVATE")
    with serving(Service(lambda request: "PRIVATE")) as service:
        for address in (service.url, (tmp_path / "private").as_uri()):
            found = read(f'<!DOCTYPE r SYSTEM "{address}" [<!ENTITY e SYSTEM "{address}">]>' + XML % article(1, "&e;"))
            assert "PRIVATE" not in repr(found) and "not opened" in found.fault
            found = read(json.dumps({"@context": address, "@id": "a:w", "name": "A"}))
            assert address in found.fault and "not fetched" in found.fault
        assert service.requests == []


def test_limits(monkeypatch):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    assert "entities" in read(f'<!DOCTYPE r [<!ENTITY e0 "ha">{entities}]>' + XML % article(1, "&e9;")).fault
    assert "nests deeper" in read(XML % ("<s:A><s:b>" * 200 + "</s:b></s:A>" * 200)).fault
    assert "nests deeper" in read('{"@graph":' * 200 + "[]" + "}" * 200).fault
    assert "nest deeper" in read_turtle(":a :b " + "<<( :a :b " * 100_000 + ":c" + " )>>" * 100_000 + " .").fault
    assert not read_turtle(':a :b "' + "<<" * 500 + '" .').fault
    assert "syntax errors" in read_turtle(":a :b c d .\n" * 2000).fault
    monkeypatch.setattr(triples, "MOST_TRIPLES", 5)
    assert "more than 5 triples" in read(FLAT).fault


def test_a_paper_with_5000_authors():
    listed = " ".join(f'[ foaf:name "Ola Brekke{chr(97 + n % 26)}" ]' for n in range(5000))
    authors = read_turtle(f":w a bibo:Article ; bibo:authorList ( {listed} ) .").record.authors
    assert names(authors[:2]) == ["Ola Brekkea", "Ola Brekkeb"] and len({author.iri for author in authors}) == 5000


@pytest.mark.parametrize("suffix", ["turtle", "nq", "rdf", "jsonld"])
@given(place=st.floats(0, 1), length=st.integers(0, 40), junk=st.text('<>"{}[]()@#.;:_\\&^ \nx\x00é', max_size=8))
def test_damage_never_crashes_or_gives_invalid_terms(suffix, place, length, junk):
    text = written(TURTLE, suffix)
    start = int(place * len(text))
    found = read(text[:start] + junk + text[start + length :])
    lines = "".join(f"{each.subject} {each.predicate} {each.object} .\n" for each in found.statements)
    assert len(list(ox.parse(lines, ox.RdfFormat.N_TRIPLES))) == len(found.statements)


def test_terms_that_only_a_lenient_parser_lets_through():
    found = read_turtle(f':w a "{PREFIXES["swrc"]}Book" ; :p "a"^^rdf:langString, "b"^^<x y>, "c"@overlongtag .')
    assert not found.records and {'"a"', '"b"', '"c"'} < {statement.object for statement in found.statements}
