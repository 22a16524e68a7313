"""Dice give the odds that icepool gives, or that a count of faces does."""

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


def test_two_rolls_compared(rules):
    loaded = rules("chart c\n  if roll 2d6 is above roll d12: result won  else: result lost\n")
    assert results(loaded)["won"] == (2 @ icepool.d6 > icepool.d12).probability(True)


def test_an_endless_roll_is_an_error_not_a_hang(rules):
    loaded = rules("chart c\n  roll d2\n    1-2  roll again\n")
    for attempt in (loaded.roll, loaded.odds):
        with pytest.raises(CheckError):
            attempt()
