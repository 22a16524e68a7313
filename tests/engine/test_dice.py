"""Dice give the odds that icepool gives, or that a count of faces does."""

import random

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
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("2d20kl1 + 1", icepool.d20.lowest(2) + 1),
        ("2D10KH", icepool.d10.highest(2)),
        ("(d6 + 1) / 2", (icepool.d6 + 1) // 2),
        ("(d4 - d6) mod 3 * d2", (icepool.d4 - icepool.d6) % 3 * icepool.d2),
        ("d66 / 10", icepool.d6),
        ("2 d66 keep lowest", (10 * icepool.d6 + icepool.d6).lowest(2)),
        ("2 2d4 keep highest", (2 @ icepool.d4).highest(2)),
        ("d6 exploding up to 3 times", icepool.d6.explode(depth=3)),
        ("2d4 exploding up to 2 times", 2 @ icepool.d4.explode(depth=2)),
        ("3d4 exploding up to 1 times keep lowest 2", icepool.d4.explode(depth=1).lowest(3, 2)),
    ],
)
def test_dice_against_icepool(rules, formula, die):
    rows = "".join(f'    {face}  "{face}"\n' for face in die.outcomes())
    found = results(rules(f"dice mine = {formula}\nchart c\n  roll mine\n{rows}"))
    assert found == {str(face): die.probability(face) for face in die.outcomes()}


def totals(rules, roll, declarations="", **state):
    loaded = rules(f"{declarations}\nstate shown: -999 to 999 = 0\nchart c\n  set shown = {roll}\n")
    return {each.state["shown"]: each.probability for each in loaded.odds(None, state)}


def chances(die):
    return {face: die.probability(face) for face in die.outcomes()}


@pytest.mark.parametrize("seed", range(20))
def test_any_handful_of_any_die_against_icepool(rules, seed):
    rng = random.Random(seed)
    weights = {face: rng.randint(1, 4) for face in rng.sample(range(-3, 9), rng.randint(2, 5))}
    number, kept, extra = rng.randint(1, 5), rng.randint(1, 5), rng.randint(0, 2)
    die, how = icepool.Die(weights).explode(depth=extra), rng.choice(["highest", "lowest", ""])
    expected = getattr(die, how)(number, min(kept, number)) if how else number @ die
    roll = f"roll skill mine exploding up to {extra} times" + (how and f" keep {how} {kept}")
    declared = f"state skill: 1-5\ndice mine = weighted({str(weights)[1:-1]})"
    assert totals(rules, roll, declared, skill=number) == chances(expected)


def test_a_roll_can_say_how_many_dice_and_which(rules):
    assert totals(rules, "roll (roll d4 - 1) d6") == chances((icepool.d4 - 1) @ icepool.d6)
    stepped = totals(rules, "roll 2 (power + 1)", "state power: d8 > d6 > d4", power="d6")
    assert stepped == chances(2 @ icepool.d8)


@pytest.mark.parametrize("how", ["highest", "lowest"])
def test_ranked_words_against_icepool(rules, how):
    text = "kind face: pow > push > skull\ndice block = weighted(push: 3, skull: 2, pow: 1)\n"
    text += f'chart c\n  "" (roll 3 block keep {how})\n'
    die = getattr(icepool.Die({0: 2, 1: 3, 2: 1}), how)(3)
    assert results(rules(text)) == dict(
        zip(("skull", "push", "pow"), die.probabilities(), strict=True)
    )


def test_a_drive_against_icepool(rules):
    text = "state yards: 0-30 = 0\nchart c\n  repeat up to 8 times until yards is 20 or more:\n"
    text += "    set yards = yards + roll 2d6kl1\n"
    drive = icepool.Die([0]).map(lambda y: y if y >= 20 else y + icepool.d6.lowest(2), repeat=8)
    assert {each.state["yards"]: each.probability for each in rules(text).odds()} == chances(drive)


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
