"""The browser, and the workbench in it. These tests are skipped without Playwright or Chromium."""

import shutil
from functools import cache

import pytest
from bench import TOOLS, Tab, static_host

import rulesdsl
from rulesdsl.workbench import bundles, site


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=90_000)
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        pytest.skip("Chromium is not installed; .ci/run installs it")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


_program = cache(bundles.program)


class Home:
    """A folder's workbench, under the local server or as a site in a subfolder of a static host.

    No page may raise an error, or ask anything of another host.
    """

    def __init__(self, browser, folder, server):
        self.folder, self.on_site = folder, server is None
        self.server = server or static_host(folder.parent)
        within = "www/ours/" if self.on_site else ""
        self.address = f"http://127.0.0.1:{self.server.server_address[1]}/{within}"
        self.context, self.troubles = browser.new_context(), []
        self.context.set_default_timeout(90_000)
        self.context.on("weberror", lambda error: self.troubles.append(error.error))
        self.context.on("request", self._note)

    def _note(self, request):
        if not request.url.removeprefix("blob:").startswith("http://127.0.0.1:"):
            self.troubles.append(request.url)

    def write(self, files):
        """The files are the league's from now on. On a site, only those that it uses are there."""
        for name, text in files.items():
            (self.folder / name).write_text(text)
        if self.on_site:
            rules = rulesdsl.load(self.folder / "league.yaml")
            self.site = self.folder.parent / "www/ours"
            rulesdsl.write_site(rules, self.site, pyodide=TOOLS / "pyodide")

    def tab(self, screen=""):
        page = self.context.new_page()
        page.goto(f"{self.address}#{screen}" if screen else self.address)
        return Tab(page, self.on_site)


def _home(request, kind):
    browser, folder = map(request.getfixturevalue, ("browser", "folder"))
    if kind == "site":
        if not (TOOLS / "pyodide").is_dir():
            pytest.skip("Pyodide is not installed; run `npm ci` in editors/workbench")
        patch = request.getfixturevalue("monkeypatch").setattr
        patch(bundles, "program", _program)
        # The strategy card takes seconds, and only Statis Pro's book has one.
        real = site.book_html
        patch(site, "book_html", lambda rules: "" if rules.game == "statis-pro" else real(rules))
    made = Home(browser, folder, None if kind == "site" else request.getfixturevalue("server"))
    yield made
    made.context.close()
    made.server.shutdown()
    assert made.troubles == []


@pytest.fixture(params=["server", "site"])
def home(request):
    yield from _home(request, request.param)


@pytest.fixture
def served(request):
    """For what needs a disk."""
    yield from _home(request, "server")


@pytest.fixture
def published(request):
    yield from _home(request, "site")
