"""No text is lost, or written to the wrong file."""

import json
import os
import random

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
NAMES = ["a.rules", "b.rules", "c.rules"]
FILES = {name: f"layer {name[0]} for toy\n" for name in NAMES}
FILES["toy.rules"] = "game toy\nchart c\n  result done\nlayer extra for toy\n"
FILES["league.yaml"] = f"game: toy.rules\nlayers: [{', '.join(NAMES)}]\n"


def on_disk(home):
    return {path.name: path.read_text() for path in home.folder.iterdir()}


def opened(home, *names):
    home.write(FILES)
    tab = home.tab("write")
    for name in names:
        tab.edit(name)
    return tab


def save(tab):
    with tab.expect_response("**/page/keep"):
        tab.press("Save")
    tab.locator(".notice > div").wait_for()


def shows(tab, text):
    tab.wait_for_function(
        """(text) => text === [...document.querySelectorAll(".cm-line")]
            .map((line) => line.textContent).join("\\n")""",
        arg=text,
        polling=20,
    )


class Model:
    """What should be on disk and in the drafts, worked out apart from the page.

    A draft is its text, and what was on disk when it began.
    """

    def __init__(self, home, draw):
        self.home, self.draw, self.disk, self.drafts = home, draw, dict(FILES), {}
        self.tabs = {opened(home, NAMES[0]): NAMES[0]}
        self.words = (f"# word {number}\n" for number in range(1000))

    def text_of(self, name):
        return self.drafts[name][0] if name in self.drafts else self.disk[name]

    def open(self, tab):
        self.tabs[tab] = name = self.draw.choice(NAMES)
        tab.edit(name)

    def type(self, tab):
        name, word = self.tabs[tab], next(self.words)
        tab.append(word)
        began = self.drafts[name][1] if name in self.drafts else self.disk[name]
        self.drafts[name] = self.text_of(name) + word, began

    def save(self, tab):
        name = self.tabs[tab]
        if tab.on_site:
            assert tab.downloaded("Download") == self.text_of(name)
            return
        save(tab)
        if name in self.drafts and self.drafts[name][1] != self.disk[name]:
            expect(tab.locator(".notice")).to_contain_text("changed on disk")
        else:
            expect(tab.locator(".status")).to_have_text("Saved")
            self.disk[name] = self.text_of(name)
            self.drafts.pop(name, None)

    def discard(self, tab):
        if self.drafts.pop(self.tabs[tab], None):
            tab.press("Discard")
            tab.answer("Discard")

    def reload(self, tab):
        tab.reload()

    def second_tab(self, _):
        self.open(self.home.tab("write"))

    def change_on_disk(self, _):
        """A site is written again, and its tabs have the new files once they are reloaded."""
        name = self.draw.choice(NAMES)
        self.disk[name] += next(self.words)
        self.home.write({name: self.disk[name]})
        for tab in self.tabs:
            tab.reload() if tab.on_site else tab.come_back()

    def check(self):
        for tab, name in self.tabs.items():
            shows(tab, self.text_of(name))
        assert on_disk(self.home) == self.disk


@pytest.mark.parametrize("seed", range(int(os.environ.get("RULESDSL_SEEDS", 1))))
def test_a_random_run(home, seed):
    """Each load of a site starts Python anew, so it gets fewer of the steps that need one."""
    model, loads = Model(home, draw := random.Random(seed)), 1 if home.on_site else 4
    steps = ["type"] * 14 + ["open"] * 7 + ["save"] * 8 + ["discard"] * 2 + ["second_tab"]
    steps += ["reload", "change_on_disk"] * loads
    draw.shuffle(steps)
    if home.on_site:
        # Writing a site again reloads every tab, so that comes before there are two.
        first, second = sorted(map(steps.index, ("change_on_disk", "second_tab")))
        steps[first], steps[second] = "change_on_disk", "second_tab"
    for step in steps:
        (tab := draw.choice(list(model.tabs))).bring_to_front()
        getattr(model, step)(tab)
        model.check()
    for name in NAMES:
        (tab := next(iter(model.tabs))).edit(name)
        shows(tab, model.text_of(name))


def test_drafts_kept_in_format_1_open(served):
    served.write(FILES)
    old = {"new.rules": "layer new for replay\n", "a.rules": "# changed\n"}
    kept = {"drafts": old, "stamps": {"new.rules": None, "a.rules": "0" * 64}, "view": "write"}
    page = served.context.new_page()
    page.goto(f"{served.address}sections.css")
    page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)",
        [f"rulesdsl {served.folder}", json.dumps(kept | {"file": "new.rules"})],
    )
    tab = served.tab()
    shows(tab, old["new.rules"])
    tab.reload()
    tab.edit("a.rules")
    shows(tab, old["a.rules"])
    expect(tab.locator(".banner")).to_contain_text("has changed since")


def test_a_file_that_has_gone_is_the_only_one_that_its_text_is_saved_in(served):
    tab = opened(served, "a.rules", "b.rules")
    (served.folder / "b.rules").unlink()
    tab.go("League")
    tab.tick("extra").check()
    tab.go("Write")
    expect(tab.locator(".status")).to_have_text("Not saved")
    save(tab)
    assert on_disk(served) == FILES


def test_a_misspelt_manifest_stays_a_draft(served):
    served.write({"other.yaml": "game: replay\n"})
    tab = opened(served, "a.rules", "other.yaml")
    tab.retype("gmae: replay\n")
    save(tab)
    expect(tab.locator(".notice")).to_contain_text("has no line that starts with game:")
    assert on_disk(served) == FILES | {"other.yaml": "game: replay\n"}
    assert tab.text == "gmae: replay\n"


def test_a_file_that_would_not_open_is_not_saved_over(served):
    tab = opened(served, "a.rules", "b.rules")
    tab.route("**/page/*", lambda route: route.abort())
    tab.pick("File", "c.rules")
    expect(tab.locator(".notice")).to_contain_text("did not answer")
    expect(tab.field("File")).to_have_value("b.rules")
    tab.append("# more\n")
    expect(tab.region("Check")).to_contain_text("did not answer")
    tab.unroute("**/page/*")
    save(tab)
    assert on_disk(served) == FILES | {"b.rules": FILES["b.rules"] + "# more\n"}


def test_what_is_typed_during_a_save_is_kept(served):
    tab, held = opened(served, "a.rules"), []
    tab.append("# one\n")
    tab.route("**/page/keep", lambda route: held.append(route), times=1)
    with tab.expect_request("**/page/keep"):
        tab.press("Save")
    tab.append("# two\n")
    held[0].continue_()
    expect(tab.locator(".notice")).to_contain_text("Saved a.rules")
    assert on_disk(served)["a.rules"].endswith("# one\n")
    save(tab)
    assert on_disk(served)["a.rules"].endswith("# one\n# two\n")

    # So is a return to the text that was saved before.
    text = tab.text
    tab.append("#")
    tab.route("**/page/keep", lambda route: held.append(route), times=1)
    with tab.expect_request("**/page/keep"):
        tab.press("Save")
    tab.locator(".cm-content").press("Backspace")
    held[1].continue_()
    expect(tab.locator(".notice")).to_contain_text("Saved a.rules")
    assert tab.text == text


def test_save_as(served):
    tab = opened(served, "c.rules")
    tab.append("# c's own\n")
    tab.drop({"new.rules": 'layer odd "Odd" for toy\n'})
    tab.field("The text of new.rules").wait_for()
    tab.go("League")
    tab.tick("Odd").check()
    tab.go("Write")

    tab.press("Save as")
    tab.answer("Save", "c")
    expect(tab.get_by_role("dialog")).to_contain_text("c.rules has unsaved text")
    tab.answer("Cancel")
    tab.press("Save as")
    tab.answer("Save", str(served.folder / "d.rules"))
    expect(tab.field("File")).to_have_value("d.rules")
    tab.append("# d\n")
    save(tab)
    assert on_disk(served) == FILES | {"d.rules": 'layer odd "Odd" for toy\n# d\n'}

    tab.edit("c.rules")
    shows(tab, FILES["c.rules"] + "# c's own\n")
    tab.go("League")
    expect(tab.tick("Odd")).to_have_accessible_name("Odd d.rules")
    expect(tab.tick("Odd")).to_be_checked()
    expect(tab.tick("Odd")).to_be_enabled()


def test_a_full_browser_says_so_and_keeps_the_text(served):
    tab = opened(served, "a.rules")
    tab.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
    tab.append("# one\n")
    tab.append("# two\n")
    expect(tab.locator(".banner")).to_contain_text("no room")
    save(tab)
    assert on_disk(served)["a.rules"].endswith("# one\n# two\n")
    expect(tab.locator(".banner")).to_have_count(0)
