"""Steps that meet the caller: cards, questions, and the state that comes back."""

from fractions import Fraction

import pytest
from scenes import scene

from rulesdsl import StateError


def results(rules, chart=None, state=None, **args):
    totals = {}
    for outcome in rules.odds(chart, state, args=args):
        totals[outcome.result] = totals.get(outcome.result, 0) + outcome.probability
    return totals


@pytest.mark.parametrize(
    ("condition", "grades"),
    [
        ("grade is B or better", "AB"),
        ("grade is not B or worse", "A"),
        ("grade is A or C", "AC"),
        ("grade is not A or C", "BD"),
        ("no and grade is A or C", ""),
        ("grade is A or C and flag", ""),
        ("grade is A or not flag and grade is D", "AD"),
        ("grade is above C", "AB"),
        ("grade is at most C", "CD"),
        ("grade + 1 is A", "AB"),
        ("grade - 2 is D", "BCD"),
        ("grade + 2 at most B is B", "ABCD"),
    ],
)
def test_conditions(rules, condition, grades):
    loaded = rules(
        f"kind grade: A > B > C > D\nchart c(grade, flag = no)\n  if {condition}: result met\n"
    )
    met = [g for g in "ABCD" if loaded.roll(args={"grade": g}).result == "met"]
    assert "".join(met) == grades


def test_rows_keyed_on_words_and_text(rules):
    loaded = rules(
        'state park: text = none\nchart c\n  read park\n    "Old Field", "Côte"  result small\n'
        "    otherwise  result big\n"
    )
    parks = ("old field", "Côte", "Elsewhere", None)
    assert [loaded.roll(state={"park": p}).result for p in parks] == [
        "small",
        "small",
        "big",
        "big",
    ]


def test_players_without_baseball(rules):
    loaded = rules(
        "players victim\nrating armour: 7-10\nchart c\n"
        "  if roll 2d6 is above victim.armour: result hurt\n"
    )
    assert results(loaded, state={"victim": {"armour": 9}})["hurt"] == Fraction(6, 36)
    assert loaded.roll(state={"victim": {"armour": 9}}, dice=[2]).state == {"victim": {"armour": 9}}


def test_a_card_is_a_chart(rules):
    loaded = rules(
        "players man\ncard hitting on d6: hit, miss\nchart c\n  read man.hitting(roll d6)\n"
        "    hit  result hit\n    miss  result miss\n"
    )
    card = {"man": {"hitting": "hit 1, miss 2-5, hit 6"}}
    assert results(loaded, state=card)["hit"] == Fraction(1, 3)
    for slip, words in (("hit 1-3, miss 5-6", "no result for 4"), ("hit 1-4, miss 4-6", "two")):
        with pytest.raises(StateError, match=words):
            loaded.roll(state={"man": {"hitting": slip}})


def test_can_tries_a_play_and_leaves_no_mark(house):
    loaded = house("chart c\n  if can bunt_for_hit: result could  else: result barred\n")
    could = loaded.roll("c", scene(B={"obr": "A"}), dice=[])
    assert (could.result, could.state["batter"]) == ("could", {"name": "B", "obr": "A"})
    assert loaded.roll("c", scene(B={"obr": "E"}), dice=[]).result == "barred"


def test_a_question_takes_its_default_an_argument_or_a_prompt(rules):
    loaded = rules('chart c\n  ask side "Which?": left or right = left\n  read side\n'
                   "    left  result l\n    right  result r\n")  # fmt: skip
    asked = []
    assert loaded.roll().result == "l"
    assert loaded.roll(args={"side": "RIGHT"}).result == "r"
    assert loaded.roll(ask=lambda question: asked.append(question) or "right").result == "r"
    assert [(q.text, q.choices, q.default) for q in asked] == [
        ("Which?", ("left", "right"), "left")
    ]


def test_texts_are_the_same_in_any_case(rules):
    loaded = rules('state a, b: text\nchart c\n  if a is b and a is not "x": result same\n')
    assert loaded.roll(state={"a": "Fenway", "b": "FENWAY"}).result == "same"
    assert loaded.roll(state={"a": "X", "b": "x"}).result == "no_change"
