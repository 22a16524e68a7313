"""What each construct means. Expected odds are counted by hand, or by icepool."""

from fractions import Fraction

import icepool
import pytest
from scenes import D88, scene, scored

from rulesdsl import CheckError, IllegalPlay, StateError


def results(rules, chart=None, state=None, **args):
    totals = {}
    for outcome in rules.odds(chart, state, args=args):
        totals[outcome.result] = totals.get(outcome.result, 0) + outcome.probability
    return totals


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("3d6", 3 @ icepool.d6),
        ("d6 + d8 - 2", icepool.d6 + icepool.d8 - 2),
        ("d4 - d4", icepool.d4 - icepool.d4),
        ("d66", 10 * icepool.d6 + icepool.d6),
        ("digits(d4, d8)", 10 * icepool.d4 + icepool.d8),
        ("weighted(1: 3, 2: 0, 7: 5)", icepool.Die({1: 3, 7: 5})),
    ],
)
def test_dice_against_icepool(rules, formula, die):
    rows = "".join(f'    {face}  "{face}"\n' for face in die.outcomes())
    found = results(rules(f"dice mine = {formula}\nchart c\n  roll mine\n{rows}"))
    assert found == {str(face): die.probability(face) for face in die.outcomes()}


@pytest.mark.parametrize("amount", [1, 5, 8, 10, 20, 23, -1, -5, -10, -23])
def test_digit_arithmetic_counts_faces(rules, amount):
    loaded = rules(
        f"state at: d88\nchart c\n  set at = roll d88 + {amount} at most 88 at least 11\n"
    )
    tens, ones = divmod(abs(amount), 10)
    step = (8 * tens + ones) * (1 if amount > 0 else -1)
    for index, face in enumerate(D88):
        assert loaded.roll(dice=[face]).state["at"] == D88[max(0, min(63, index + step))]


def test_a_range_is_raised_at_its_top(rules):
    text = "table t by n: 1-1 on d88\n  | 1 | 21-47 |\nchart c\n"
    loaded = rules(text + "  if roll d88 is in t(1) + 5: result safe  else: result out\n")
    assert results(loaded)["safe"] == Fraction(8 + 8 + 8 + 4, 64)


def test_a_roll_read_twice_is_one_roll(rules):
    loaded = rules(
        "chart c\n  let die = roll d6\n  if die is 1-4:\n"
        "    if die + die is above 5: result high  else: result low\n  else: result top\n"
    )
    assert results(loaded) == dict.fromkeys(("low", "high", "top"), Fraction(1, 3))


def test_two_rolls_compared(rules):
    loaded = rules("chart c\n  if roll 2d6 is above roll d12: result won  else: result lost\n")
    assert results(loaded)["won"] == (2 @ icepool.d6 > icepool.d12).probability(True)


def test_rolling_again_is_exact_at_any_depth(rules):
    loaded = rules(
        "chart c\n  roll d4\n    1  result a\n    2  if roll d2 is 1: roll again  else: result b\n"
        "    3  roll d3\n      1  roll again\n      2  result c\n      3  result a\n"
        "    4  roll again\n"
    )
    assert results(loaded) == {"a": Fraction(3, 5), "b": Fraction(1, 5), "c": Fraction(1, 5)}
    assert loaded.roll(dice=[4, 2, 1, 3, 1, 2]).result == "c"


def test_rolling_again_keeps_what_an_earlier_roll_showed(rules):
    loaded = rules(
        "chart c\n  let early = roll d2\n  roll d2\n    1  result a\n"
        "    2  if early is 1: roll again  else: result b\n"
    )
    assert results(loaded) == {"a": Fraction(3, 4), "b": Fraction(1, 4)}


def test_a_falling_counter_allows_rolling_again(rules):
    loaded = rules(
        "state tries: 0-2 = 2\nchart c\n  roll d2\n    1  result made\n"
        "    2  if tries is 0: result missed  else: set tries = tries - 1; roll again\n"
    )
    assert results(loaded) == {"made": Fraction(7, 8), "missed": Fraction(1, 8)}


def test_an_endless_roll_is_an_error_not_a_hang(rules):
    loaded = rules("chart c\n  roll d2\n    1-2  roll again\n")
    for attempt in (loaded.roll, loaded.odds):
        with pytest.raises(CheckError):
            attempt()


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


# ---- Layers


def test_later_layers_win_and_a_clash_is_reported(house):
    one, two = "amend steal_second\n  73-78  balk\n", "amend steal_second\n  77-88  caught(first)\n"
    loaded = house(one, two)
    assert [loaded.roll("steal_second", scene("F"), dice=[d]).result for d in (76, 77)] == [
        "balk",
        "caught_stealing",
    ]
    assert [(w.code, w.file) for w in loaded.warnings] == [("conflict", "two.rules")]
    assert "77-78" in loaded.warnings[0].message
    assert not house(one, "  overrides one\n" + two).warnings
    assert not house(one, one).warnings


def test_a_layer_comes_after_the_one_it_overrides(house):
    loaded = house("  overrides two\nreplace two_out_bonus = 1\n", "replace two_out_bonus = 2\n")
    assert "= 1" in loaded.source("two_out_bonus")


def test_as_usual_reaches_each_row_beneath(house):
    loaded = house(
        "amend steal_second\n  68-71  if outs is 2: hold  else: as usual\n",
        "amend steal_second\n  71  as usual; result noted\n",
    )
    plays = [loaded.roll("steal_second", scene("F", o), dice=[d]) for o in (0, 2) for d in (68, 71)]
    assert list(map(scored, plays)) == ["--- F>2-3 PO", "--F E:P", "F--", "F--"]
    assert plays[1].result == "noted"
    assert not loaded.warnings


def test_amending_one_column(house):
    loaded = house("amend sacrifice\n  | DD |\n  | 11 | strikeout\n")
    found = [loaded.roll("sacrifice", scene("F", B={"sac": s}), dice=[11]) for s in ("CC", "DD")]
    assert [play.result for play in found] == ["sacrifice", "strikeout"]
    assert (found[1].trace[0].layer, found[1].trace[0].line) == ("one", 4)


def test_a_replacement_that_wraps_keeps_what_the_chart_needs(house):
    loaded = house("replace steal_second\n  if roll d6 is 1: balk  else: as usual\n")
    with pytest.raises(IllegalPlay):
        loaded.roll("steal_second", scene(), dice=[])
    play = loaded.roll("double_steal", scene("FS"), args={"throw_to": "second"}, dice=[2, 11])
    assert scored(play) == "-FS SB:F SB:S"


def test_instead_drops_the_rest_of_the_row(house):
    loaded = house("before stolen\n  instead hold\n")
    play = loaded.roll("steal_second", scene("F"), dice=[62])
    assert (scored(play), play.text) == ("F--", "Hold.")


def test_no_hook_triggers_itself(house):
    loaded = house(
        "before hit(single)\n  instead hit(double)\n",
        "before hit(double)\n  instead hit(single)\non error\n  error(LF)\n",
    )
    assert loaded.roll("single", scene()).result == "single"
    assert scored(loaded.roll("steal_second", scene("F"), dice=[64])) == "-F- E:2B E:LF"


def test_after_and_on_come_in_order(house):
    loaded = house('after stolen\n  "after"\non steal\n  "on"\nbefore stolen\n  "before"\n')
    text = loaded.roll("steal_second", scene("F"), dice=[62]).text
    assert text.startswith("before. after. The throw sails into center. on.")


def test_needs_come_before_any_hook_rolls(house):
    loaded = house("before triple\n  let x = roll d6\n", "before triple\n  needs outs is 0\n")
    with pytest.raises(IllegalPlay):
        loaded.roll("triple", scene("", 1), dice=[])


def test_replacing_dice_and_defaults(rules, write):
    layer = write("l.rules", "layer l\nreplace luck = weighted(1: 3, 2: 1)\nreplace wet = yes\n")
    text = "dice luck = d2\nstate wet: yes or no = no\n"
    text += "chart c\n  if wet and roll luck is 1: result slip\n"
    assert results(rules(text, layers=[layer]))["slip"] == Fraction(3, 4)


def test_a_section_waits_for_its_layer(house):
    text = "with second-edition\nbefore clutch_batting\n  instead balk\n"
    assert "clutch_batting" not in house(text).charts
    assert house(text, layers=["second-edition"]).roll("clutch_batting").result == "balk"


def test_step_order_does_not_decide_who_scores(house):
    for steps in ("advance(third); caught(first)", "caught(first); advance(third)"):
        assert house(f"chart c\n  {steps}\n").roll("c", scene("FT", 2)).state["runs"] == 1
    for steps in (
        "advance(third); out(first); advance(batter)",
        "advance(everyone, 0); out(batter); score(third)",
    ):
        assert house(f"chart c\n  {steps}\n").roll("c", scene("FT", 2)).state["runs"] == 0
    behind = house("chart c\n  hit(single); score(first); out(second)\n")
    assert behind.roll("c", scene("FS", 2)).state["runs"] == 0
