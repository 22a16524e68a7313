"""What Python can see of layers: their warnings, and their lines in a trace."""

from fractions import Fraction

import pytest
from scenes import scene, scored

from rulesdsl import IllegalPlay


def results(rules, chart=None, state=None, **args):
    totals = {}
    for outcome in rules.odds(chart, state, args=args):
        totals[outcome.result] = totals.get(outcome.result, 0) + outcome.probability
    return totals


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


def test_replacing_dice_and_defaults(rules, write):
    layer = write("l.rules", "layer l\nreplace luck = weighted(1: 3, 2: 1)\nreplace wet = yes\n")
    text = "dice luck = d2\nstate wet: yes or no = no\n"
    text += "chart c\n  if wet and roll luck is 1: result slip\n"
    assert results(rules(text, layers=[layer]))["slip"] == Fraction(3, 4)


def test_a_section_waits_for_its_layer(house):
    text = "with second-edition\nbefore clutch_batting\n  instead balk\n"
    assert "clutch_batting" not in house(text).charts
    assert house(text, layers=["second-edition"]).roll("clutch_batting").result == "balk"


def test_as_usual_keeps_a_chart_playable_with_three_out(house):
    rules = house("  needs relievers\nreplace reliever\n  as usual\n", game="replay")
    state = {"outs": 3, "P": {"workload": 5, "relief": 4}}
    assert rules.roll("reliever", state, args={"event": "inning_end"}).result == "b_grades"
