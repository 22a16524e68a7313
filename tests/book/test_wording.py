"""The chart book says what the rules do, and nothing else."""

import random
import re
from itertools import product

import pytest
from books import exported, section
from scenes import ROOT

import rulesdsl
from rulesdsl.diagnostics import Source
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.parser import parse
from rulesdsl.syntax.tree_json import NODES

SAMPLER = ROOT / "tests/book"
_TEST_NODES = {"Test", "Given", "Setting", "Play", "Expect", "Refusal", "Format"}


def test_each_construct_has_the_words_that_were_reviewed(write, snapshot):
    nodes = n.walk(parse(Source("", (SAMPLER / "game.rules").read_text())).declarations)
    assert set(NODES) - {type(node).__name__ for node in nodes} == _TEST_NODES
    book = exported(rulesdsl.load(SAMPLER, layers=["house"]), "book.md")
    snapshot(book, "words.md")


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
