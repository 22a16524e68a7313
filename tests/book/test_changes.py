"""The chart book shows all that a league's layers change, in the order of play."""

import re

import pytest
from agreement.generator import generate
from books import EVERY, HOUSE, exported, section
from scenes import ROOT

import rulesdsl


def declarations(text):
    """`layer:line` for each line at the margin that changes how a game plays, with its `with`."""
    layer, waits = "", set()
    for number, line in enumerate(text.splitlines(), 1):
        word, _, rest = line.partition(" ")
        if word == "layer":
            layer = rest.split()[0]
        elif word == "with":
            waits = set(rest.split(", "))
        elif layer and word.isalpha() and word != "test":
            yield f"{layer}:{number}", waits


def assert_all_appear(rules, texts):
    on = {name for name, layer in rules.layers.items() if layer.on}
    wanted = {
        place
        for text in texts
        for place, waits in declarations(text)
        if waits | {place.partition(":")[0]} <= on
    }
    shown = re.findall(
        r'data-declares="([^"]*)">\s*<[hp][^>]*>\s*[^\s<]', exported(rules, "book.html")
    )
    assert {place for each in shown for place in each.split()} == wanted
    return len(wanted)


def test_every_declaration_of_our_layers_appears(write):
    house = [path for path in HOUSE if "for statis-pro" in path.read_text()]
    texts = [path.read_text() for path in (*house, *(ROOT / "rules").rglob("layers/*.rules"))]
    assert assert_all_appear(rulesdsl.load("statis-pro", layers=[*EVERY, *house]), texts) > 100
    assert assert_all_appear(rulesdsl.load("replay", layers=["relievers"], season=1955), texts) == 9


@pytest.mark.parametrize("batch", range(2))
def test_every_declaration_of_generated_layers_appears(write, batch):
    counted = 0
    for game in map(generate, range(100 * batch, 100 * batch + 100)):
        for name, text in game.files.items():
            write(name, text)
        try:
            rules = rulesdsl.load(game.after.manifest)
        except rulesdsl.CheckError:
            continue
        counted += assert_all_appear(rules, game.files.values())
    assert counted > 250


def test_the_first_page_has_each_house_rule_and_the_charts_that_it_touches(house):
    rules = house("replace two_out_bonus = 5\n", "on balk\n  set P.pb = 2-5\n")
    book = exported(rules, "book.md")
    assert re.findall(r"(?m)^## (.*)", book)[0] == "What our league changes"
    assert "Charts it touches: Single; Double\n" in section(book, "one")
    assert "Charts it touches: Stealing home; Double steal\n" in section(book, "two")
    marked = re.findall(r"(?m)^## (.*)\n\nWith (.*)\.", book)
    assert marked == [
        ("Single", "one"),
        ("Double", "one"),
        ("Stealing home", "two"),
        ("Double steal", "two"),
    ]


def test_only_the_branches_that_change_are_marked(house):
    book = exported(house("replace two_out_bonus = 5\n", layers=["full-game"]), "book.md")
    branches = re.findall(r"(?m)^- .*", section(book, "The hit stands"))
    assert [index for index, line in enumerate(branches) if line.endswith(r"\[one\]")] == [4, 5]


def test_hooks_are_printed_in_the_order_of_play(house):
    book = exported(house("after triple\n  balk\nbefore triple\n  error(C)\n"), "book.md")
    assert re.findall("Error|Triple|Balk", section(book, "Triple")) == ["Error", "Triple", "Balk"]


def test_a_hook_on_a_verb_marks_its_lines_and_sets_the_shipped_words_aside(house):
    book = exported(house("before hit(double)\n  instead hit(single)\n"), "book.md")
    assert "Double to the fielder, and runners advance two bases. \\[one\\]" in section(
        book, "Double"
    )
    assert "Runners advance one base on a single off the batter's card" in section(book, "Single")


def test_instead_says_how_much_it_drops(house):
    book = exported(house("before triple, balk\n  instead hold\n"), "book.md")
    assert "Instead of that chart: no advance." in section(book, "Triple")
    assert "the rest of the row or chart that it is in" in section(book, "Before each balk")
