"""The explorer and the static site in Chromium. No test may cause a console error or a request to elsewhere."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import MARKUP, person_path, plain_server, work_path

PATIENCE = 60_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need Chromium on PATH"
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    trouble = []
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE)
    context.on("console", lambda message: message.type in ("error", "warning") and trouble.append(message.text))
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    context.route(
        lambda url: not url.startswith(("http://127.0.0.1:", "file:")),
        lambda route: (trouble.append(route.request.url), route.abort()),
    )
    yield context.new_page()
    context.close()
    assert trouble == []


def search(page, words):
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type(words)
    page.keyboard.press("Enter")


def explore(page, home):
    page.goto(home)
    search(page, "bjornstad zoe")
    page.get_by_role("link", name="Zoë Bjørnstad").first.click()
    page.locator(".network").get_by_text("Theo Marsh", exact=True).click()
    expect(page.locator("h1")).to_have_text("Theo Marsh")
    page.get_by_role("link", name="Dunes That Walk").first.click()
    page.get_by_role("link", name="Coastal Letters").first.click()
    expect(page.locator(".kicker")).to_have_text("Journal")
    search(page, "estuary")
    page.get_by_role("link", name="Estuary").click()
    expect(page.locator("h1")).to_have_text(f"Estuary {MARKUP}")


def test_search_and_follow_links(page, client):
    explore(page, str(client.base_url))


def test_the_static_site_from_a_folder(page, site):
    explore(page, (site / "index.html").as_uri())


def test_ask_edit_run_and_download(page, client):
    page.goto(f"{client.base_url}questions")
    page.get_by_role("link", name="coauthors", exact=True).click()
    page.get_by_label("person").fill("Bjornstad, Z.")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_text("See and edit the query").click()
    editor = page.get_by_label("SPARQL query")
    editor.fill(editor.input_value() + "LIMIT 1")
    editor.press("Control+Enter")
    expect(page.locator("tbody tr")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "Theo Marsh,3" in download.value.path().read_text()


def test_by_keyboard(page, client, library):
    page.goto(f"{client.base_url}{work_path(library, 'tides')}")
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Zoë Bjørnstad")
    page.wait_for_load_state()
    page.locator(".network a").first.focus()
    expect(page.locator(".network .lit")).to_have_count(2)
    page.go_back()
    page.get_by_role("button", name="Copy").press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("@article{tides,")


def test_no_page_is_wider_than_a_phone(page, client, library):
    page.set_viewport_size({"width": 320, "height": 640})
    pages = ["", "list", "people", "quality", "questions/works", "sparql?query=SELECT * {?s ?p ?o}", "search?q=e"]
    for path in (*pages, person_path(library, "tides"), work_path(library, "waves")):
        page.goto(f"{client.base_url}{path}")
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path


def test_a_list_embeds_in_another_site(page, client, tmp_path):
    page.goto(f"{client.base_url}list?person=Theo Marsh")
    snippet = page.locator("pre", has_text="<iframe").inner_text()
    (tmp_path / "index.html").write_text(f'<!doctype html><link rel="icon" href="data:,">{snippet}')
    with plain_server(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as own_site:
        page.goto(own_site.url)
        frame = page.frame_locator("iframe")
        frame.get_by_role("link", name="type", exact=True).click()
        expect(frame.locator(".group").first).to_contain_text("Journal articles")
        expect(frame.locator("h1")).to_be_hidden()
        with page.expect_popup() as opened:
            frame.get_by_role("link", name="Dunes That Walk").click()
        expect(opened.value.locator("h1")).to_have_text("Dunes That Walk")
