import shutil

import pytest
import rdflib
from rdflib.compare import isomorphic

import kg
from kg.web.hosts import Hosts
from tests.support import entry, run_kg, write
from tests.web.serving import BASE, BROWSER, KEPT, person_path, serving, work_path

FORMS = {
    "text/turtle": "ttl",
    "application/ld+json": "jsonld",
    "application/n-triples": "nt",
    "application/rdf+xml": "rdf",
}


def test_every_form_of_a_work_has_the_graphs_triples(client, library):
    path, whole = work_path(library, "tides"), rdflib.Graph().parse(library / "graph.ttl")
    expected = rdflib.Graph()
    expected += (
        triple for triple in whole if str(triple[0]).partition("#")[0] == BASE + path or str(triple[2]) == BASE + path
    )
    for media_type, extension in FORMS.items():
        for answer in (
            client.get(path, headers={"Accept": media_type}),
            client.get(f"kg/{path}", headers={"Accept": media_type}),
            client.get(f"{path}.{extension}", headers=BROWSER),
        ):
            assert answer.headers["Content-Type"].partition(";")[0] == media_type
            assert answer.headers["Vary"] == "Accept"
            assert isomorphic(rdflib.Graph().parse(data=answer.text, format=media_type), expected)


def test_an_entity_outside_the_base_has_its_documents(client):
    params = {"iri": KEPT + "wren#me"}
    assert "<h1>Wren Halloway</h1>" in client.get("node", params=params).text
    assert '"Wren Halloway"' in client.get("node", params=params, headers={"Accept": "text/turtle"}).text


@pytest.mark.parametrize(
    "path",
    ["person/nobody-0123456789", "person/a b", "node", "node?iri=%20", "static/%2e%2e/app.py", "graph.ttl", "%ff"],
)
def test_what_is_not_there(client, path):
    assert client.get(path).status_code == 404


def test_read_only_and_not_acceptable(client, library):
    path = work_path(library, "tides")
    assert client.head(path).status_code == 200
    assert client.get(path, headers={"Accept": "image/png"}).status_code == 406
    for method in ("POST", "PUT", "DELETE", "PATCH"):
        answer = client.request(method, path)
        assert (answer.status_code, answer.headers["Allow"]) == (405, "GET, HEAD")


def test_a_rebuild_is_picked_up_and_a_retired_iri_redirects(tmp_path):
    def build(author, **more):
        first = entry("a", title="Reading Tree Rings", author="Ada Fernsby 0001", year=2001, doi="10.5555/a")
        write("a.bib", first + entry("b", title="Counting Moths at Night", author=author, year=2002, doi="10.5555/b"))
        kg.build(["a.bib"], graph=graph, jobs=1, **more)
        return {person_path(graph, key) for key in "ab"}

    graph, people = tmp_path / "graph", {"query": "SELECT ?person { ?person a foaf:Person }"}
    before = build("Ada Fernsby 0002")
    with serving(graph) as client:
        assert len(client.get("sparql", params=people).json()["results"]["bindings"]) == 2
        (survivor,) = build("Ada Fernsby 0001")
        assert len(client.get("sparql", params=people).json()["results"]["bindings"]) == 1
        assert "<b>1</b> author" in client.get("").text
        (retired,) = before - {survivor}
        for root, extension in (("", ""), ("kg/", ".ttl")):
            answer = client.get(root + retired + extension, follow_redirects=True)
            assert [step.status_code for step in answer.history] == [301]
            assert answer.url.path == f"/{root}{survivor}{extension}"

        shutil.rmtree(graph)
        assert client.get("").status_code == 503
        (moved,) = build("Ada Fernsby 0001", base="https://library.invalid/id/of/")
        assert client.get(moved.removeprefix("https://library.invalid/")).status_code == 200


def test_nothing_redirects_to_what_is_not_there(client):
    assert client.get("node", params={"iri": "https://projects.invalid/old"}).status_code == 200


def test_a_foreign_host_header_is_refused(client):
    for path in ("", "sparql?query=ASK{}", "static/base.css"):
        answer = client.get(path, headers={"Host": "rebound.invalid"})
        assert (answer.status_code, "--allow-host" in answer.text) == (400, True)


@pytest.mark.parametrize(
    ("listening_on", "header", "is_allowed"),
    [
        ("127.0.0.1", "LocalHost:8000", True),
        ("127.0.0.1", "[::1]:8000", True),
        ("127.0.0.1", "kg.invalid.", True),
        ("127.0.0.1", "", False),
        ("127.0.0.1", "localhost.rebound.invalid", False),
        ("127.0.0.1", "localhost:80@rebound.invalid", False),
        ("127.0.0.1", "192.0.2.7", False),
        ("0.0.0.0", "192.0.2.7:8000", True),
        ("0.0.0.0", "rebound.invalid", False),
    ],
)
def test_which_hosts_are_allowed(listening_on, header, is_allowed):
    assert Hosts(listening_on, ["https://KG.invalid/"]).allows(header) == is_allowed


def test_the_command_says_why_it_cannot_start(client, library):
    assert "no graph here" in run_kg("serve", "--port", 0, status=2).stderr
    assert "--port" in run_kg("serve", "--graph", library, "--port", client.base_url.port, status=2).stderr
    assert "origin" in run_kg("serve", "--graph", library, "--port", 0, "--cors", "editor", status=2).stderr
