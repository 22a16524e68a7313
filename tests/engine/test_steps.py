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
    slips = {
        "hit 1-3, miss 5-6": "no result for 4",
        "hit 1-4, miss 4-6": "two",
        "hit 1-7": "show 7",
    }
    for slip, words in slips.items():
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


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ('"He gains" yards "yards"', "He gains 7 yards"),
        ('"He gains " (yards - 9) ", at best."', "He gains -2, at best."),
        ('back.name "\'s" yards "-yard run (" way ")"', "Al_B's 7-yard run (off tackle)"),
        ('"It is 3-" yards', "It is 3-7"),
        ('"He gains {yards}"', "He gains {yards}"),
    ],
)
def test_values_in_a_play_s_words(rules, words, told):
    text = "players back\nstate yards: 0-9 = 7\nstate way: off_tackle or wide = off_tackle\n"
    play = rules(f"{text}chart c\n  {words}\n").roll(None, {"back": {"name": "Al_B"}})
    assert play.text == told


def test_what_a_play_changed(rules):
    text = (
        "state a, b: 0-9 = 1\nrule r(n: 1-2)\n  set a = r.n at most 2\nchart c\n  set b = 1; r(2)\n"
    )
    loaded = rules(text)
    for made in (loaded.roll(), *loaded.odds()):
        assert (made.changed, made.state) == ({"a": 2}, {"a": 2, "b": 1})


def test_a_player_with_no_name_is_told_by_his_part(rules):
    loaded = rules('players back\nchart c\n  back.name "runs"\n')
    assert loaded.roll("c", {}).text == "The back runs"
    assert loaded.roll("c", {"back": {"name": "Ward"}}).text == "Ward runs"
