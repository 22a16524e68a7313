"""Dice give the odds that icepool gives, or that a count of faces does."""

from fractions import Fraction

import icepool
import pytest
from scenes import D88

from rulesdsl import CheckError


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
