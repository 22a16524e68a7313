"""The chart book says what the rules do: all of it, in order, and nothing else."""

import random
import re
from itertools import product

import pytest
from agreement.generator import generate
from scenes import ROOT
from test_export import HOUSE, Page, exported

import rulesdsl
from rulesdsl.diagnostics import Source
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.parser import parse
from rulesdsl.syntax.tree_json import NODES

SAMPLER = ROOT / "tests/book"
EVERY = ["full-game", "second-edition", "fly-advance", "left-right"]
_TEST_NODES = {"Test", "Given", "Setting", "Play", "Expect", "Refusal", "Format"}


def section(text, title):
    """The last section of a Markdown book with this title."""
    return re.findall(rf"(?ms)^#+ {re.escape(title)}\n(.*?)(?=^#|\Z)", text)[-1]


def test_each_construct_has_the_words_that_were_reviewed(write):
    nodes = n.walk(parse(Source("", (SAMPLER / "game.rules").read_text())).declarations)
    assert set(NODES) - {type(node).__name__ for node in nodes} == _TEST_NODES
    book = exported(rulesdsl.load(SAMPLER, layers=["house"]), "book.md")
    assert book == (SAMPLER / "words.md").read_text("utf-8")


def random_sum(rng, depth):
    if not depth or rng.random() < 0.3:
        return rng.choice(["width", "height", "1", "2"])
    operator = rng.choice(["+", "-", "-", "*", "at most", "at least"])
    sides = (rng.choice(["{}", "({})"]).format(random_sum(rng, depth - 1)) for _ in "ab")
    return f" {operator} ".join(sides)


def random_test(rng, depth):
    if not depth or rng.random() < 0.2:
        relation = rng.choice(["is above", "is not below", "is at most"])
        compared = f"({random_sum(rng, 2)}) {relation} ({random_sum(rng, 1)})"
        return rng.choice(["wet", "late", "wet is no", compared])
    parts = [random_test(rng, depth - 1) for _ in "ab"]
    form = rng.choice(
        ["{} and {}", "{} or {}", "not ({} or {})", "not ({} and {})", "({}) and ({})"]
    )
    return form.format(*parts)


_ENGLISH = {
    r"“(\w+)” is yes": r"\1",
    r"“(\w+)” is no": r"not \1",
    r"“late”|“Late”": "late",
    "either |the ": "",
    ", and": " and",
    ", or": " or",
    "is not more than": "<=",
    "is not less than": ">=",
    "is not at most": ">",
    "is more than": ">",
    "is less than": "<",
    "is at most": "<=",
    "plus": "+",
    "minus": "-",
    "times": "*",
    # Both bind more loosely than a sum, and more tightly than a comparison, as in English.
    ", but at most": " &",
    ", but at least": " |",
}


class Number(int):
    __and__, __or__ = (lambda a, b, pick=pick: Number(pick(a, b)) for pick in (min, max))
    __add__, __sub__, __mul__ = (
        lambda a, b, name=name: Number(getattr(int, name)(a, b))
        for name in ("__add__", "__sub__", "__mul__")
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_condition_read_back_from_its_words_holds_just_when_the_rule_s_does(rules, seed):
    rng = random.Random(seed)
    text = "state wet, dark: yes or no\nstate width, height: 0-2\nrule late = dark or not wet\n"
    text += "".join(f"chart c{i}\n  if {random_test(rng, 3)}: result held\n" for i in range(25))
    loaded = rules(text)
    book = exported(loaded, "book.md")
    for chart in loaded.charts:
        python = re.search(r"If (.*): held\.", section(book, chart.capitalize()))[1]
        for english, symbol in _ENGLISH.items():
            python = re.sub(english, symbol, python)
        python = re.sub(r"\d", r"Number(\g<0>)", python)
        for wet, dark, width, height in product((False, True), (False, True), range(3), range(3)):
            state = {"wet": wet, "dark": dark, "width": width, "height": height}
            names = state | {"width": Number(width), "height": Number(height), "Number": Number}
            said = eval(python, names | {"late": dark or not wet})
            assert said == (loaded.roll(chart, state).result == "held"), python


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


def test_a_refusal_s_reason_is_never_printed_as_the_condition(rules):
    loaded = rules('state wet, dark: yes or no\nchart c\n  needs not wet or dark  "it is wet"\n')
    assert "Only if: either “wet” is no, or “dark” is yes." in exported(loaded, "book.md")


def test_rules_built_on_each_other_make_a_short_book(rules):
    text = f"state w: 0-1 = 0\nrule r0(x: 0-1) = {' at most '.join('x' * 8)}\n"
    text += "".join(f"rule r{i + 1}(x: 0-1) = r{i}(r{i}(x))\n" for i in range(4))
    text += "rule s0\n  result a\n" + "".join(f"rule s{i + 1}\n  s{i}; s{i}\n" for i in range(14))
    assert len(exported(rules(text + "chart c\n  if r4(w) is 1: s14\n"), "book.md")) < 3000


WORDED = 'rule edge = 1\nrule odd = 2\nchart c\n  in words "Beat [edge] plus two."\n'
WORDED += "  if roll d6 is above edge + odd: result won\n"


@pytest.mark.parametrize(
    ("change", "kept"), [("", True), ("replace edge = 3", True), ("replace odd = 3", False)]
)
def test_an_author_s_words_stand_only_while_they_are_true(rules, write, change, kept):
    loaded = rules(WORDED, layers=[write("l.rules", f"layer l\n{change}\n")])
    text = section(exported(loaded, "book.md"), "C")
    assert ("Beat “Edge” plus two." in text, "a roll of d6" in text) == (kept, not kept)


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        ('in words "See [egde]."\n  if edge is 1: result won', "unknown-name"),
        ('if edge is 1:\n    in words "Won."\n    result won', "misplaced"),
        ('in words "Roll."\n  roll d2\n    1-2  if edge is 1: result won', "misplaced"),
    ],
)
def test_words_that_could_mislead_are_refused(write, steps, code):
    name = write("c.rules", f"rule edge = 1\nchart c\n  {steps}\n")
    assert [each.code for each in rulesdsl.check(name)] == [code]


def long_rows():
    rows = "".join(f'      {i}  "{"Some words " * (i % 17)}"\n' for i in range(1, 151))
    return (
        f"layer long for statis-pro\nchart long\n  roll d2\n    1  hold\n    2  roll d150\n{rows}"
    )


@pytest.mark.parametrize("paper", ["Letter", "A4"])
@pytest.mark.parametrize("game", ["statis-pro", "replay"])
def test_the_contents_give_the_printed_pages(write, browser, game, paper):
    house = [path for path in HOUSE if f"for {game}" in path.read_text()]
    layers = [*EVERY, write("long.rules", long_rows())] if game == "statis-pro" else ["relievers"]
    write("league.yaml", f"name: Our League\ngame: {game}\n")
    html = exported(rulesdsl.load("league.yaml", layers=[*layers, *house]), "book.html")
    assert f"{rulesdsl.load(game).title}, chart book" in Page(html).text
    page = browser.new_page()
    page.set_content(html)
    sheets = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
    headings = page.eval_on_selector_all(
        ".page",
        "all => all.map(p => [...p.querySelectorAll('h2,h3')].map(h => h.firstChild.data.trim()))",
    )
    entries = page.eval_on_selector_all(
        ".contents a", "links => links.map(a => [a.firstChild.textContent, +a.lastChild.data])"
    )
    page.close()
    assert sheets == len(headings)
    assert len(entries) > 15
    assert [title for title, number in entries if title not in headings[number - 1]] == []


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
