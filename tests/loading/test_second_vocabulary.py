"""A second sport needs only its own vocabulary. Here is a little of curling."""

import re
from fractions import Fraction

import pytest

import rulesdsl
from rulesdsl.engine.run import Run
from rulesdsl.errors import Fault
from rulesdsl.kinds import YES_NO, Kind
from rulesdsl.loading.vocabularies import VOCABULARIES
from rulesdsl.vocabulary import (
    Hints,
    Parameter,
    Phrasebook,
    Query,
    Stored,
    Trigger,
    Verb,
    Vocabulary,
)


class Shot:
    def __init__(self, name, *arguments):
        self.name, self.arguments = name, arguments


class Sheet(Run):
    """A guard may stand before the house, and `stones` counts those that rest in it."""

    @staticmethod
    def situations(waived):
        return iter([{}, {"guard": {}}])

    def begin(self, waived):
        self.guarded = self.state.get("guard") is not None
        self.drawn = 0

    def absent(self, who):
        return who == "guard" and not self.guarded

    def moves(self):
        return (self.guarded, self.drawn) if self.events else None

    def position(self):
        return self.guarded, self.drawn

    def resume(self, position, earlier):
        self.guarded, self.drawn = position

    def ending(self):
        return self.guarded, self.drawn

    def new_state(self):
        state = super().new_state()
        state["stones"] = state.get("stones", 0) + self.drawn
        state["guard"] = state.get("guard") if self.guarded else None
        return state

    def public_events(self):
        return [{"type": each.name} for each in self.events]

    def tell(self):
        return [f"A {each.name}" for each in self.events]

    @staticmethod
    def summary(before, after, events):
        return {"stones": after["stones"] - before.get("stones", 0)}


def draw(sheet, count):
    sheet.drawn += count
    sheet.result = "draw"
    sheet.events.append(Shot("draw", count))


def peel(sheet):
    if not sheet.guarded:
        raise Fault("nobody", "there is no guard to peel", "test `guarded` first")
    sheet.guarded, sheet.result = False, "peel"
    sheet.events.append(Shot("peel"))


COUNT = Parameter("count", Kind("count", (1, 2)), 1)
CURLING = Vocabulary(
    "curling",
    Sheet,
    people=("skip", "guard"),
    verbs={
        "draw": Verb("draw", (COUNT,), draw, lambda count: f"{count} in the house", ("draw",)),
        "peel": Verb("peel", (), peel, lambda: "the guard is knocked away", ("peel",)),
    },
    queries={
        "guarded": Query(
            "guarded",
            (),
            lambda sheet: sheet.guarded,
            lambda negated: f"there is {'no' if negated else 'a'} guard",
            YES_NO,
        )
    },
    events={"draw": Trigger((COUNT,), ("draw",))},
    stored={"stones": Stored("stones", Kind("stones", range(9)), 0, fixed=True, tally=True)},
    phrases=Phrasebook(reading=("The house is the rings.",)),
    idle_results=("no_change", "hogged"),
    hints=Hints(act="draw", rest="result hogged"),
)
GAME = """game curling "Kitchen curling"
uses curling
rating touch: A > B
state cheered: yes or no = no

chart throw "Throwing a stone"
  roll d6
    1-2  if guarded: peel  else: draw
    3-4  if skip.touch is A: draw(2)  else: draw
    5-6  result hogged

on draw(2)
  set cheered = yes

test "A good skip draws two"
  given skip.touch = A
  play throw rolling 3
  expect stones is 2, cheered
"""
BASEBALL = r"(?i)\b(base(ball|s)?|batters?|runners?|outs|innings?|runs|pitch\w*|m[ae]n)\b"


@pytest.fixture(autouse=True)
def curling(monkeypatch, write):
    monkeypatch.setitem(VOCABULARIES, "curling", CURLING)
    write("curling.rules", GAME)


def test_it_plays():
    rules = rulesdsl.load("curling.rules")
    play = rules.roll("throw", {"skip": {"touch": "A"}, "stones": 1}, dice=[4])
    assert (play.result, play.text, play.events) == ("draw", "A draw.", [{"type": "draw"}])
    assert play.state == {"skip": {"touch": "A"}, "stones": 3, "guard": None, "cheered": True}
    odds = rules.odds("throw", {"skip": {"touch": "B"}})
    assert {each.result: each.probability for each in odds} == {
        "draw": Fraction(4, 6),
        "hogged": Fraction(2, 6),
    }
    assert set(rules.state_schema()["properties"]) == {"stones", "cheered", "skip", "guard"}


def test_it_is_checked_and_tested(write):
    assert rulesdsl.check("curling.rules") == []
    report = rulesdsl.run_tests("curling.rules")
    assert report.passed and len(report.results) == 1
    rows = '  1  peel\n  2  draw; result hogged\n  3  "Oops"\n'
    faults = rulesdsl.check(write("bold.rules", f"layer bold for curling\namend throw\n{rows}"))
    assert [(each.code, each.line) for each in faults] == [
        ("nobody", 3),
        ("idle-result", 4),
        ("idle-row", 5),
    ]


def test_it_is_printed_and_compared_with_no_word_of_baseball(write, transcript, snapshot, tmp_path):
    write("keen.rules", "layer keen for curling\namend throw\n  5  draw(2)\n")
    write("slips.rules", "layer slips for curling\nchart c\n  if touch is A: sweep\n")
    write("state.yaml", "stones: 12\nskip: {touch: b}\n")
    text = transcript(
        "odds curling.rules --state state.yaml", "diff keen.rules", "export keen.rules -o book.md"
    )
    text += "\n" + transcript("check slips.rules", status=1)
    text += "\n" + (tmp_path / "book.md").read_text()
    assert re.findall(BASEBALL, text) == []
    snapshot(text, "snapshots/curling.txt")
