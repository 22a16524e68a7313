"""What only a site has: proposals in links, and a Python that has to be fetched."""

import json
import zlib
from base64 import urlsafe_b64encode

import pytest
from bench import MARKUP, TOOLS

import rulesdsl

expect = pytest.importorskip("playwright.sync_api").expect
LEAGUE = {
    "league.yaml": f"name: '{MARKUP}'\ngame: replay\nlayers: [house.rules]\n",
    "house.rules": "layer house for replay\n",
}
PROPOSED = f'layer mine "{MARKUP}" for replay\namend umpire\n  1-6  walk  "{MARKUP}"\n'


def link(proposal):
    """Format 1 of a link, made apart from the page. Links that were sent must go on opening."""
    packed = zlib.compress(json.dumps({"format": 1} | proposal).encode())
    return "proposal=" + urlsafe_b64encode(packed).decode().rstrip("=")


def test_a_proposal_replaces_nothing(published):
    published.write(LEAGUE)
    tab = published.tab("write")
    tab.field("File").wait_for()
    tab.drop({"mine.rules": PROPOSED})
    tab.press("Share")
    shared = tab.get_by_role("dialog").get_by_role("textbox").input_value()
    tab.answer("Cancel")
    own = "layer mine for replay\n# my own\n"
    tab.retype(own)

    tab.goto(shared)
    expect(tab.locator(".source")).to_have_text(PROPOSED)
    expect(tab.region("Before and after")).to_contain_text("walk")
    tab.audit(only_on_site=True)
    tab.press("Try its charts")
    tab.pick("Chart", "umpire")
    expect(tab.locator(".result summary")).to_contain_text(["walk"])
    tab.inspect()
    tab.press("Go back to my rules")
    expect(tab.locator(".result summary")).to_have_count(2)

    tab.goto(
        f"{published.address}#{link({'name': 'mine.rules', 'files': {'mine.rules': PROPOSED}})}"
    )
    tab.press("Keep a copy")
    tab.field("The text of mine-2.rules").wait_for()
    assert tab.text == PROPOSED
    tab.edit("mine.rules")
    assert tab.text == own

    for words, hash_ in {
        "damaged": shared.partition("#")[2][:-20],
        "too long": link({"name": "a.rules", "files": {"a.rules": "#" * 300_000}}),
        "cut short": link({"name": "../a.rules", "files": {"../a.rules": ""}}),
    }.items():
        tab.goto(f"{published.address}#{hash_}")
        expect(tab.locator(".notice")).to_contain_text(words)


@pytest.mark.parametrize("lost", ["pyodide.mjs", "pyodide.asm.wasm", "rules.bin"])
def test_without_its_python_it_says_so_and_the_book_opens(published, lost):
    published.write(LEAGUE)
    next(published.site.glob(f"*/{lost}")).unlink()
    tab = published.tab()
    expect(tab.get_by_role("alert")).to_contain_text("Python could not be loaded")
    assert tab.title() == MARKUP
    tab.get_by_role("link", name="Open the chart book").click()
    expect(tab.locator("body")).to_contain_text("First base umpire")
    tab.inspect()


def test_the_book_needs_no_script(published, browser):
    published.write(LEAGUE)
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(published.address)
    page.get_by_role("link", name="Open the chart book").click()
    expect(page.locator("body")).to_contain_text("First base umpire")
    page.context.close()


def test_by_default_python_comes_from_the_cdn_at_the_version_that_is_tested(published):
    published.write(LEAGUE)
    rulesdsl.write_site(rulesdsl.load(published.folder / "league.yaml"), published.site)
    version = json.loads((TOOLS / "pyodide/package.json").read_text())["version"]
    cdn = f"https://cdn.jsdelivr.net/pyodide/v{version}/full/"

    def from_our_copy(route):
        path = TOOLS / "pyodide" / route.request.url.removeprefix(cdn)
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    published.context.route(lambda url: url.startswith("https:"), from_our_copy)
    tab = published.tab()
    expect(tab.get_by_role("progressbar")).to_be_visible()
    expect(tab.locator(".printed")).to_be_visible()
    assert published.troubles and all(each.startswith(cdn) for each in published.troubles)
    published.troubles.clear()
