from pathlib import Path
from urllib.parse import urlsplit

import lxml.html
import pytest
import rdflib

import kg
from kg.web.site import write_site
from tests.support import DATA, entry, read_csv, run_kg, write
from tests.web.serving import BASE, person_path


def small_graph(*names):
    write("a.bib", "".join(entry(name, title=f"On {name}", author=f"Ada {name}", year=2001) for name in names))
    kg.build(["a.bib"], graph="graph", jobs=1)
    return Path("graph")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_every_link_is_relative_and_leads_to_a_file(site):
    pages = list(site.rglob("*.html"))
    assert len(pages) > 120
    for page in pages:
        for element, _, link, _ in lxml.html.parse(page).getroot().iterlinks():
            address = urlsplit(link)
            if address.scheme:
                assert (element.tag, address.scheme in ("http", "https")) == ("a", True)
            elif address.path:
                assert not address.path.startswith("/")
                assert (page.parent / address.path).is_file(), (page, link)


def test_the_turtle_files_together_are_the_graph(site, library):
    together = rdflib.Graph()
    for file in site.rglob("*.ttl"):
        together.parse(file)
    assert set(together) == set(rdflib.Graph().parse(library / "graph.ttl"))
    for row in read_csv(library / "records.csv"):
        assert not row["work"].startswith(BASE) or (site / f"{row['work'].removeprefix(BASE)}.html").is_file()


def test_the_command_writes_lists_on_request_and_the_same_bytes_with_any_jobs():
    kg.build([DATA], graph="graph", jobs=1)
    done = run_kg("site", "one", "--list", "since=2018 group=type", "--jobs", 2)
    assert "one/list/since-2018_group-type.html" in done.stdout
    page = Path("one/list/since-2018_group-type.html").read_text()
    assert ("NGEMM" in page, "GPUnet" in page) == (True, False)
    write_site(Path("graph"), Path("two"), [{"since": "2018", "group": "type"}], 1, None)
    assert contents("one") == contents("two")


def test_a_second_run_replaces_its_own_files_and_no_others():
    graph, site = small_graph("Alder", "Birch"), Path("site")
    gone = site / f"{person_path(graph, 'Birch')}.html"
    write_site(graph, site, [], 1, None)
    mine = [write("site/CNAME", "mine"), write("site/person/photo.txt", "mine")]
    assert gone.exists()
    write_site(small_graph("Alder"), site, [], 1, None)
    assert not gone.exists()
    assert [path.read_text() for path in mine] == ["mine", "mine"]

    write(gone, "mine now")
    before = contents(site)
    with pytest.raises(kg.Error, match="was not written by `kg site`"):
        write_site(small_graph("Alder", "Birch"), site, [], 1, None)
    assert contents(site) == before


@pytest.mark.parametrize("target", ["home", "home/index.html", "graph", "."])
def test_a_folder_that_is_not_its_own_is_refused(target):
    graph = small_graph("Alder")
    write("home/index.html", "mine")
    before = contents(".")
    with pytest.raises(kg.Error, match="new or empty folder"):
        write_site(graph, Path(target), [], 1, None)
    assert contents(".") == before


@pytest.mark.parametrize("parameters", [{"tag": "x"}, {"since": "soon"}, {"person": "Nobody Atall"}])
def test_a_bad_list_leaves_nothing_behind(parameters):
    with pytest.raises(kg.Error):
        write_site(small_graph("Alder"), Path("site"), [parameters], 1, None)
    assert not Path("site").exists()


def test_a_retired_iri_leads_on():
    for second in ("0002", "0001"):
        write(
            "a.bib",
            entry("a", title="On Alder", author="Ada Ash 0001") + entry("b", title="Moths", author=f"Ada Ash {second}"),
        )
        kg.build(["a.bib"], graph="graph", jobs=1)
    write_site(Path("graph"), Path("site"), [], 1, None)
    survivor = person_path(Path("graph"), "a")
    (retired,) = set(Path("site/person").glob("*.html")) - {Path(f"site/{survivor}.html")}
    assert f'content="0; url=../{survivor}.html"' in retired.read_text()
    assert survivor in retired.with_suffix(".ttl").read_text()
