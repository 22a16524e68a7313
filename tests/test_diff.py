import json
from fractions import Fraction
from itertools import product

import jsonschema
import pytest
from scenes import ROOT

import rulesdsl

HOUSE = ROOT / "examples/house-rules"


@pytest.fixture(scope="module")
def plain():
    return rulesdsl.load("statis-pro")


def test_a_changed_rule_shows_in_every_chart_that_uses_it(cli):
    words = ("diff", "statis-pro", "--with", HOUSE / "cautious-running.rules")
    data = json.loads(cli(*words, "outs=0", "fielder=LF", "--json").stdout)
    jsonschema.validate(data, json.loads((ROOT / "schemas/diff.schema.json").read_text()))
    assert {each["chart"]: each["layers"] for each in data["changes"]} == {
        "single": ["cautious-running"],
        "double": ["cautious-running"],
    }
    # Second to home, C against T3, is safe on 11-46: 30 faces. The other 34 were outs; now 2 are.
    text = cli(
        *words, "--chart", "single", "outs=0", "second.obr=C", "LF.throw=T3", "fielder=LF"
    ).stdout
    assert "out 53% → 3%" in text


def test_cells_rows_and_their_layers(cli):
    text = cli("diff", HOUSE / "strong-arms.rules").stdout
    assert "fly_advance, C/T5: 11-21 → 11-15 (strong-arms)" in text
    text = cli("diff", "replay", "--season", "1985", "--season", "1955").stdout
    assert "column_6, 47-51: " in text
    assert "(old-seasons)" in text
    assert cli("diff", "replay", "--season", "1985", "--season", "1984").stdout.endswith("alike.\n")


def test_added_and_removed(plain):
    edition = rulesdsl.load("statis-pro", layers="second-edition")
    assert {(c.chart, c.status, c.layers) for c in rulesdsl.diff(plain, edition)} == {
        ("clutch_defense", "added", ("second-edition",)),
        ("clutch_batting", "added", ("second-edition",)),
    }
    assert {change.status for change in rulesdsl.diff(edition, plain)} == {"removed"}


@pytest.mark.parametrize(
    "text",
    [
        'amend steal_second\n  73-88  hold  "Other words"\n',
        "amend steal_second\n  62  error(C); push(first); stolen(first); result stolen_base\n",
        "amend steal_second\n  11  caught(first, by 2-4)\n  48  stolen(first)\n",
        "replace two_out_bonus = if outs is below 2: 0  else: 10 + 10\n",
    ],
)
def test_rewording_and_reordering_are_no_change(plain, house, text):
    assert rulesdsl.diff(plain, house(text), given={"fielder": "LF", "third": "no"}) == []


def test_a_changed_default_is_a_change(rules, write):
    text = "state wet: yes or no = no\nchart c\n  if wet: result slip\n"
    after = rules(text, layers=[write("l.rules", "layer l\nreplace wet = yes\n")])
    (change,) = rulesdsl.diff(rules(text), after)
    assert [group.situations for group in change.groups] == [[{"wet": ["not given"]}]]


def test_groups_cover_just_the_situations_that_differ(plain, house):
    after = house(
        "amend steal_second\n  33-47  if first.sp is B and outs is 1: balk  else: as usual\n"
    )
    (change,) = rulesdsl.diff(plain, after, charts=["steal_second"])
    for on, outs, sp, arm in product(("F", "FT"), range(3), "ABCDE", ("TA", "TB", "TC")):
        values = {"outs": outs, "first.sp": sp, "C.arm": arm, "first": "occupied", "second": "open"}
        values |= {"third": "occupied" if "T" in on else "open", "P.shutout": False}
        sizes = [
            group.size
            for group in change.groups
            if any(all(values[key] in each for key, each in s.items()) for s in group.situations)
        ]
        assert sizes == ([Fraction(13, 64)] if (outs, sp) == (1, "B") else [])


def test_too_many_situations_are_sampled_and_said_to_be(house):
    after = house("replace trailer_goes(runner, die) = yes\n", game="replay")
    (change,) = rulesdsl.diff(rulesdsl.load("replay"), after)
    assert (change.chart, change.status, change.complete) == ("third_base_coach", "changed", False)


def test_each_layer_and_markdown(cli, write):
    write("odd.rules", 'layer odd for statis-pro\namend steal_home\n  88  balk  "<b>|*"\n')
    words = ("diff", "statis-pro", "--with", "odd.rules", "--with", HOUSE / "slow-men-stay.rules")
    words += ("--chart", "steal_home")
    data = json.loads(cli(*words, "--each", "--json").stdout)
    assert [each["changes"][0]["layers"] for each in data["each"]] == [["odd"], ["slow-men-stay"]]
    text = cli(*words, "--markdown").stdout
    assert "| Situation | Change |" in text
    assert r"&lt;b&gt;\|\*" in text
