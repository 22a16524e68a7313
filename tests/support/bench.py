"""The workbench as its tests use it: asked directly, or in a browser by what is on the screen."""

import json
import re
import threading
from base64 import b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from scenes import ROOT

from rulesdsl.workspace.folder import ConfinedFolder
from rulesdsl.workspace.screens.bench import Workbench

TOOLS = ROOT / "editors/workbench/node_modules"
# What only someone at a command line could act on.
OPTION = re.compile(r"(?<![\w-])--[a-z]{2,}|KEY=VALUE|rulesdsl (roll|odds|game|check) ")
MARKUP = "<img src=x onerror=alert(1)>"


def asking(folder):
    """A function that gives the page's answer to a question, or else its faults."""
    bench = Workbench(ConfinedFolder(str(folder)))

    def ask(question, rules="statis-pro", layers=(), **body):
        body = {"choice": {"rules": rules, "layers": list(layers)}, **body}
        reply = json.loads(json.dumps(bench.reply(question, body, lambda games: None)))
        assert "itself went wrong" not in str(reply)
        return reply.get("answer", reply)

    return ask


def upload(name, text):
    return {"name": name, "data": b64encode(text.encode()).decode()}


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def static_host(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder)))
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    return server


class Tab:
    """One page of the workbench. `on_site` tells which of its two homes it is in."""

    def __init__(self, page, on_site):
        self.page, self.on_site = page, on_site

    def __getattr__(self, name):
        return getattr(self.page, name)

    def go(self, screen):
        self.page.get_by_role("navigation").get_by_role("link", name=screen).click()
        self.page.get_by_role("main", name=screen).wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.button(name).first.click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def pick(self, label, value):
        self.field(label).select_option(value)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def tick(self, words):
        return self.page.get_by_role("checkbox", name=words)

    def answer(self, yes, typed=None):
        """Say yes to the question that is over the page."""
        dialog = self.page.get_by_role("dialog")
        if typed is not None:
            dialog.get_by_role("textbox").fill(typed)
        dialog.get_by_role("button", name=yes, exact=True).click()

    def downloaded(self, name):
        with self.page.expect_download() as coming:
            self.press(name)
        return coming.value.path().read_text()

    def drop(self, files):
        transfer = self.page.evaluate_handle(
            """(files) => {
                const transfer = new DataTransfer();
                for (const [name, text] of files) transfer.items.add(new File([text], name));
                return transfer;
            }""",
            list(files.items()),
        )
        self.page.dispatch_event("main", "drop", {"dataTransfer": transfer})

    def come_back(self):
        """As when the user returns to the window from another program."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    # ---- The editor

    def edit(self, name):
        self.pick("File", name)
        self.page.wait_for_function(
            "(name) => document.querySelector('[aria-label=File]').value === name",
            arg=name,
            polling=20,
        )
        if not name.endswith(".yaml"):
            self.press("As text")
        self.field(f"The text of {name}").wait_for()

    @property
    def text(self):
        return "\n".join(self.page.locator(".cm-line").all_text_contents())

    def append(self, text):
        self.page.locator(".cm-content").focus()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(text)

    def retype(self, text):
        self.page.locator(".cm-content").focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    # ---- What holds for every screen

    def inspect(self):
        """No option is named, no user's markup is drawn, and nothing is off the edge."""
        assert not OPTION.search(self.page.locator("body").inner_text())
        assert self.page.locator("img").count() == 0
        for width in (390, 768, 1280):
            self.page.set_viewport_size({"width": width, "height": 850})
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width

    def audit(self, only_on_site=False):
        """axe finds nothing serious: light on a desk, and dark on a phone. A screen that both
        homes have is the same in each, and is put to it once."""
        self.inspect()
        if self.on_site != only_on_site or not (TOOLS / "axe-core").is_dir():
            return
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((TOOLS / "axe-core/axe.min.js").read_text())
        self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
        for width, scheme in ((390, "dark"), (1280, "light")):
            self.page.set_viewport_size({"width": width, "height": 850})
            self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            found = self.page.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })")
            serious = [e for e in found["violations"] if e["impact"] in ("serious", "critical")]
            assert not serious, [(e["id"], e["nodes"][0]["html"], scheme) for e in serious]
