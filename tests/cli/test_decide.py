"""`kg explain`, `kg review`, `kg same` and `kg different`, and the builds that follow them."""

import csv
import io
import os
import pty
import shutil
import subprocess
import termios
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

import kg
from kg.cli import main
from tests.support import KG, entry, read_csv, write

KELP = {"title": "Kelp forests of the northern coast", "year": 2014, "doi": "10.1000/kelp"}
TEAM = "Signe Almqvister and Torvald Brekkestad"
OURS = (
    entry("kelp", author=TEAM, journal="Journal of Kelp Research", volume=7, pages="1--9", **KELP)
    + entry("tides", title="Tides and their tables", author=TEAM, year=2015, journal="Wave Review")
    + entry("coral", title="Coral in cold water", author="Signe Almqvister", year=2016, journal="Wave Review")
    + entry(
        "eels", title="Notes on eels", author="Ingrid Quillfeldt and Ann Lee and Ann Lee", year=2017, journal="Eels"
    )
    + entry(
        "web", "inproceedings", title="Linked buoys", author="Bo Ek", year=2018, booktitle="Sea Web Conference (ISWC)"
    )
    + entry(
        "wear", "inproceedings", title="Dry suits", author="Cy Oz", year=2018, booktitle="Wet Coats Symposium (ISWC)"
    )
    + entry("bare", "inproceedings", title="Salt", author="Di Ng", year=2019, booktitle="ISWC")
)
THEIRS = entry("kelp2", author="Almqvister, S. and Brekkestad, T.", journal="J. Kelp Res.", volume=8, **KELP)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    sources = [write(folder / "ours.bib", OURS), write(folder / "theirs.bib", THEIRS)]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        kg.build(sources, jobs=1).query("venue-counts")
    return folder


@pytest.fixture(autouse=True)
def project(built, in_empty_folder):
    shutil.copytree(built, ".", dirs_exist_ok=True)


def run(*arguments, status=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == status, result.output
    return result


def rebuild():
    """The decisions must not need the old graph."""
    shutil.rmtree("graph")
    return kg.build(sorted(Path().glob("*.bib")), jobs=1).counts


def decide_by_hand(*rows):
    write("decisions.csv", "verdict,kind,a,b,note\n" + "".join(f"{row}\n" for row in rows))


def decided():
    return [(row["verdict"], row["kind"], row["a"], row["b"]) for row in read_csv("decisions.csv")]


def work_of():
    return {row["key"]: row["work"] for row in read_csv("graph/records.csv")}


def first_author_of():
    return {row["key"]: row["agent"] for row in read_csv("graph/mentions.csv") if row["position"] == "1"}


def reported():
    return [
        (row["kind"], row["line"], row["message"])
        for row in read_csv("graph/warnings.csv")
        if "decision" in row["kind"]
    ]


@pytest.mark.parametrize("thing", ["kelp2", "10.1000/KELP", "ours.bib:1", "theirs.bib#1", KELP["title"].lower()])
def test_explain_shows_a_works_records_reasons_values_and_conflicts(thing):
    shown = run("explain", thing).stdout
    assert "Records (2)" in shown
    assert "identifier" in shown.partition("Joined because")[2]
    assert "1-9  ← ours.bib:1" in shown
    assert "8  ← theirs.bib:1" in shown.partition("Conflicts")[2]


def test_explain_shows_a_persons_mentions_and_a_venues_spellings():
    person = run("explain", "Almqvister, Signe").stdout
    assert "Mentions (3)" in person
    assert "1 × S. Almqvister" in person
    assert person.count("joined to ours.bib") == 2
    assert run("explain", person.splitlines()[1]).stdout == person
    venue = run("explain", "J. Kelp Res.").stdout
    assert venue.startswith("Journal of Kelp Research\n")
    assert "abbreviates" in venue


def test_an_unknown_or_ambiguous_thing_is_refused_and_nothing_is_written():
    assert "Signe Almqvister" in run("explain", "Signe Almkvister", status=2).stderr
    assert "more than one person" in run("same", "Ann Lee", "Bo Ek", status=2).stderr
    assert "(2) on" in run("same", "Ann Lee on eels", "Bo Ek", status=2).stderr
    assert "no work 'Bo Ek'" in run("same", "kelp", "Bo Ek", status=2).stderr
    assert "Its names are: Cy Oz" in run("same", "Bo Ek on wear", "Di Ng", status=2).stderr
    assert "no work 'zzz'" in run("same", "Bo Ek on zzz", "Di Ng", status=2).stderr
    assert "Name one mention" in run("different", "Bo Ek", "Bo Ek", status=2).stderr
    assert not Path("decisions.csv").exists()


def test_same_joins_works_people_and_venues():
    run("same", "tides", "Salt", "--note", "=retitled")
    run("same", "Ingrid Quillfeldt", "Signe Almqvister")
    run("same", "Ann Lee (2) on eels", "Bo Ek")
    run("same", "Eels", "Journal of Kelp Research")
    assert decided()[0] == ("same", "work", "Tides and their tables (2015) [tides]", "Salt (2019) [bare]")
    assert read_csv("decisions.csv")[0]["note"] == "'=retitled"
    rebuild()
    assert work_of()["tides"] == work_of()["bare"]
    assert first_author_of()["eels"] == first_author_of()["coral"] == first_author_of()["kelp"]
    assert "Ann Lee" in run("explain", "Bo Ek on web").stdout
    assert "you decided" in run("explain", "Eels", "--kind", "venue").stdout
    assert reported() == []


@pytest.mark.parametrize("sides", [("kelp", "kelp2"), ("10.1000/kelp", "theirs.bib:1")])
def test_different_splits_records_that_share_a_doi(sides):
    run("different", *sides)
    assert rebuild()["merged"] == 0


def test_different_splits_a_record_from_its_exact_copy_in_another_file():
    write("copy.bib", THEIRS)
    rebuild()
    run("different", "copy.bib:1", "10.1000/kelp")
    rebuild()
    works = {row["file"]: row["work"] for row in read_csv("graph/records.csv") if row["key"].startswith("kelp")}
    assert works["ours.bib"] == works["theirs.bib"] != works["copy.bib"]


@pytest.mark.parametrize("key", ["kelp", "tides", "coral"])
def test_different_takes_one_mention_from_a_person(key):
    run("different", "Signe Almqvister", f"Signe Almqvister on {key}")
    rebuild()
    people = [first_author_of()[other] for other in sorted(("kelp", "tides", "coral"), key=key.__ne__)]
    assert people[0] != people[1] == people[2]


def test_different_splits_two_spellings_of_a_person_or_a_venue():
    more = entry(
        "more", title="More tides", author="S. Almqvister and Torvald Brekkestad", year=2016, journal="WAVE REV."
    )
    write("more.bib", more)
    before = rebuild()
    run("different", "S. Almqvister on more", "Signe Almqvister on tides")
    run("different", "WAVE REV.", "Wave Review")
    after = rebuild()
    assert (after["people"], after["venues"]) == (before["people"] + 1, before["venues"] + 1)
    Path("decisions.csv").unlink()
    rebuild()
    run("different", "S. Almqvister", "Signe Almqvister")
    assert decided() == [("different", "person", "S. Almqvister", "Signe Almqvister")]
    assert rebuild()["people"] == before["people"] + 1


def test_a_verdict_replaces_its_opposite_is_written_once_and_may_not_contradict_a_chain():
    run("different", "tides", "coral")
    assert "Removed line 2" in run("same", "coral", "tides").stderr
    assert "already" in run("same", "tides", "coral").stderr
    run("same", "coral", "eels")
    assert "lines 2, 3" in run("different", "tides", "eels", status=2).stderr
    assert [row[0] for row in decided()] == ["same", "same"]


def test_the_build_reports_what_contradicts_or_matches_nothing_and_applies_the_rest():
    decide_by_hand(
        "same,work,tides and their tables,[coral]",
        "same,work,[coral],Notes on Eels (2017)",
        "different,work,[eels],[tides]",
        "same,person,Nobody on doi:10.1000/kelp,Bo Ek",
        "same,venue,Gone,Eels",
        "same,person,Ann Lee on [eels],Bo Ek",
        'same,person,"Oz, C. on Dry suits",Di Ng',
    )
    rebuild()
    assert work_of()["tides"] == work_of()["coral"] != work_of()["eels"]
    assert first_author_of()["wear"] == first_author_of()["bare"]
    found = {line: (kind.split()[0], message) for kind, line, message in reported()}
    assert {line: kind for line, (kind, _) in found.items()} == {
        "3": "contradictory",
        "5": "unmatched",
        "6": "unmatched",
        "7": "ambiguous",
    }
    assert "contradicts line 4, through line 2" in found["3"][1]


def test_review_as_csv_gives_rows_that_decide_and_skips_them_afterwards():
    rows = list(csv.reader(io.StringIO(run("review", "--format", "csv").stdout)))
    impacts = [int(row[rows[0].index("impact")]) for row in rows[1:]]
    assert impacts == sorted(impacts, reverse=True)
    assert any(row[3] == "ISWC" for row in rows)
    with Path("decisions.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(["different", *row[1:]] for row in rows[1:])])
    assert "no close calls" in run("review").stderr


def test_review_on_a_terminal_saves_each_answer_and_can_undo():
    write(
        "more.bib",
        entry("more", "inproceedings", title="Brine", author="Ed Um", year=2020, booktitle="Tidal Power Workshop"),
    )
    write(
        "most.bib",
        entry("most", "inproceedings", title="Foam", author="Fe Al", year=2021, booktitle="Tidal Power Congress"),
    )
    rebuild()
    terminal, slave = pty.openpty()
    with subprocess.Popen([KG, "review", "--kind", "venue"], stdin=slave, stdout=slave, stderr=slave) as process:
        os.close(slave)
        for key, saved in ((b"d", None), (b"u", ["different"]), (b"s", []), (b"q", ["same"])):
            wait_for_key(terminal)
            assert saved is None or [row[0] for row in decided()] == saved
            os.write(terminal, key)
    os.close(terminal)
    assert process.returncode == 0


def wait_for_key(terminal):
    """Until the prompt is shown and the terminal is raw, as going raw drops what was typed before."""
    shown = b""
    while not shown.endswith(b"[q]uit: "):
        shown += os.read(terminal, 4096)
    while termios.tcgetattr(terminal)[3] & termios.ICANON:
        time.sleep(0.01)
