"""A league's site in Chromium: how soon it rolls, beside Pyodide's own start in the same run.

    python benchmarks/browser.py [ROUNDS]

It needs Chromium, Playwright, and `npm ci` in editors/workbench. Each visit is a first one, in a
new browser context, to a server on this machine. Times are taken by the page's own clock.
"""

import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import rulesdsl

ROOT = Path(__file__).parents[1]
ROLLS = 40
BARE_WORKER = """import { loadPyodide } from "./%s/pyodide.mjs";
(await loadPyodide()).runPython("pass");
postMessage("ready");"""
BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
# Presses each button as soon as it is there, and gives the time at which the last thing is drawn.
PRESS = """async ([buttons, shown]) => {
  const drawn = (find) => new Promise((resolve) => {
    const look = () => find() && (watch.disconnect(), resolve(find()));
    const watch = new MutationObserver(look);
    watch.observe(document, { childList: true, subtree: true, attributes: true });
    look();
  });
  const started = performance.now(), old = document.querySelector(shown);
  for (const each of buttons) (await drawn(() => document.querySelector(each))).click();
  await drawn(() => document.querySelector(shown) !== old && document.querySelector(shown));
  await new Promise(requestAnimationFrame);
  return [performance.now() / 1000, (performance.now() - started) / 1000];
}"""
CHART = [".charts .big"], ".history li"
GAME = [".matchup .big", ".lineup ~ .big", ".choices .primary"], ".told .die"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def visit(browser, address):
    page = browser.new_context().new_page()
    page.goto(address, wait_until="commit")
    return page


def bare_start(browser, address):
    page = visit(browser, f"{address}bare.html")
    seconds = page.wait_for_function("window.ready").json_value() / 1000
    page.context.close()
    return seconds


def first_roll(browser, address, steps):
    page = visit(browser, address)
    seconds, _ = page.evaluate(PRESS, steps)
    page.context.close()
    return seconds


def later_rolls(browser, address, steps, again, between):
    page, times = visit(browser, address), []
    page.evaluate(PRESS, steps)
    for _ in range(ROLLS):
        between(page)
        page.wait_for_timeout(400)
        times.append(page.evaluate(PRESS, again)[1])
    page.context.close()
    return times


def main(rounds):
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, runtime = Path(scratch), ROOT / "editors/workbench/node_modules/pyodide"
        rules = rulesdsl.load(ROOT / "examples/leagues/sunday-league.yaml")
        files = list(map(Path, rulesdsl.write_site(rules, site, pyodide=runtime)))
        (python,) = site.glob("python-*")
        fetched = (e for e in files if e.name not in ("LICENCES", "book.html"))
        ours = sum(each.stat().st_size for each in fetched if each.parent != python)
        (site / "bare.js").write_text(BARE_WORKER % python.name)
        (site / "bare.html").write_text(BARE_PAGE)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=scratch))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        starts = {"Pyodide alone": [], "first roll of a chart": [], "first roll of a game": []}
        for _ in range(rounds):
            bare, chart, game = starts.values()
            bare.append(bare_start(browser, address))
            chart.append(first_roll(browser, f"{address}#charts", CHART))
            game.append(first_roll(browser, f"{address}#game", GAME))
        print(f"| our download, if the host compresses nothing | {ours / 1e6:.2f} MB | |")
        for name, times in starts.items():
            print(f"| {name} | {median(times):.2f} s | {median(times) / median(bare):.2f} |")

        def undo(page):
            page.get_by_role("button", name="Undo").click()

        plays = [".choices .primary"], ".told .latest"
        for name, times in {
            "chart": later_rolls(browser, f"{address}#charts", CHART, CHART, undo),
            "game": later_rolls(browser, f"{address}#game", GAME, plays, lambda page: None),
        }.items():
            middle, slow = median(times) * 1000, quantiles(times, n=20)[-1] * 1000
            print(
                f"| a later roll of a {name} | {middle:.0f} ms; 19 in 20 within {slow:.0f} ms | |"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 9)
