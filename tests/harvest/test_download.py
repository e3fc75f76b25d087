"""`kg fetch url`, and through it the manners that all services share."""

import gzip
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

import pytest

from kg.harvest import download
from tests.harvest.fetched import count_works, gaps, nothing_saved, saved
from tests.loopback import Answer
from tests.stores import free_port
from tests.support import entry, write

BIB = entry("a", title="Gravel roads", author="Vik, Runa", year=2020)
CHALLENGE = "<!DOCTYPE html>\n<html><title>Making sure you're not a bot</title></html>"


def test_a_file_is_saved_and_builds(serve, fetch):
    service = serve(lambda request: Answer(BIB, headers={"Content-Type": "text/html"}))
    done = fetch("url", f"{service.url}/lab/Our Pubs.bib?token=very-secret")
    assert saved(done) == BIB and count_works() == 1
    assert done.stdout.startswith("sources/our-pubs-") and done.stdout.endswith(".bib\n")
    assert "secret" not in done.output
    assert service.requests[0].headers["user-agent"].startswith("bibkg/")


def test_fetching_again_refreshes_and_another_request_does_not(serve, fetch):
    service = serve(lambda request: BIB)
    for query in ("1", "1", "2"):
        fetch("url", f"{service.url}/a.bib?page={query}")
    assert len(list(Path("sources").iterdir())) == 2


def test_output_names_a_file_or_a_folder(serve, fetch):
    service = serve(lambda request: gzip.compress(BIB.encode()))
    assert fetch("url", f"{service.url}/a.bib.gz", "-o", "sources/mine.gz").stdout == "sources/mine.gz\n"
    assert fetch("url", f"{service.url}/../%2e%2e/a.bib.gz", "-o", "sources/more").stdout.startswith("sources/more/a-")
    assert count_works() == 1


def test_redirects_are_followed(serve, fetch):
    service = serve(lambda request: BIB, Answer(status=302, headers={"Location": "/moved"}))
    assert saved(fetch("url", service.url)) == BIB and service.requests[1].path == "/moved"


def test_retry_after_is_honoured(serve, fetch):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True)
    busy = [Answer(status=429, headers={"Retry-After": value}) for value in ("17", date)]
    service = serve(lambda request: BIB, *busy, Answer(status=503))
    done = fetch("url", service.url)
    first, second, third = gaps(service)
    assert first == 17 and 100 < second <= 200 and third == 4
    assert "429 Too Many Requests; trying again in 17 s" in done.stderr


def test_an_answer_that_breaks_off_is_asked_again(serve, fetch):
    service = serve(lambda request: BIB, Answer(BIB[:20], headers={"Content-Length": len(BIB)}))
    assert saved(fetch("url", service.url)) == BIB


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        (Answer(CHALLENGE), "is a web page, such as a challenge", 1),
        (Answer(CHALLENGE, 202), "is a web page, such as a challenge", 1),
        (Answer(CHALLENGE, 404), "answered 404 Not Found.", 1),
        (Answer(""), "has nothing that matches", 1),
        (Answer("%PDF-1.7"), "this is a PDF", 1),
        (Answer(BIB, 206), "only a part", 1),
        (Answer("down", 500), "500 Internal Server Error (down), 5 times over", 5),
        (Answer(BIB[:20], headers={"Content-Length": 900}), "broke off, 5 times over", 5),
        (Answer("", 429, {"Retry-After": "7200"}), "left for 120 minutes", 1),
        (Answer("", 302, {"Location": "/"}), "redirects", 21),
    ],
)
def test_a_failure_names_its_cause_and_changes_nothing(serve, fetch, answer, message, requests):
    service = serve(lambda request: answer)
    assert message in fetch("url", service.url, status=2).stderr
    assert len(service.requests) == requests and nothing_saved()
    write("kept/old.bib", BIB)
    fetch("url", service.url, "-o", "kept/old.bib", status=2)
    assert [path.read_text() for path in Path("kept").iterdir()] == [BIB]


def test_a_silent_server_times_out(serve, fetch):
    given_up = threading.Event()
    service = serve(lambda request: given_up.wait() and "")
    assert "no answer in 0.1 s" in fetch("url", service.url, "--timeout", 0.1, status=2).stderr
    given_up.set()


def test_an_answer_past_the_limit_is_refused(serve, fetch, monkeypatch):
    monkeypatch.setattr(download, "LARGEST_FILE", 2**20)
    service = serve(lambda request: Answer(gzip.compress(b"@" * 2**21), headers={"Content-Encoding": "gzip"}))
    assert "larger than 1 MB" in fetch("url", service.url, status=2).stderr


def test_addresses_that_lead_nowhere(fetch):
    assert "cannot be reached" in fetch("url", f"http://127.0.0.1:{free_port()}/a.bib", status=2).stderr
    assert "is not an address" in fetch("url", write("a.bib", BIB).resolve().as_uri(), status=2).stderr
    assert "hunter2" not in fetch("url", f"http://me:hunter2@127.0.0.1:{free_port()}/", status=2).output
