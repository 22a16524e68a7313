"""A card's ranges, held to a count of each result's faces."""

from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

FACES = [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]
RESULTS = ("HR", "W", "K", "Out")
RULES = """
players batter
card batting on d66: HR, W, K, Out
state which: batting = HR
state amount: -40 to 40 = 0
state face: d66 = 11
chart altered
  read batter.batting(roll d66) with which widened by amount
    HR   result HR
    W    result W
    K    result K
    Out  result Out
chart top_by_counting
  if size of batter.batting(which) is above 0:
    set face = bottom of batter.batting(which) + size of batter.batting(which) - 1
"""
cuts = st.lists(st.integers(0, len(FACES)), min_size=3, max_size=3).map(sorted)


def card(ends):
    """The size of each result's range, and the card's text."""
    bounds = dict(zip(RESULTS, zip([0, *ends], [*ends, len(FACES)], strict=True), strict=True))
    text = ", ".join(f"{r} {FACES[a]}-{FACES[b - 1]}" for r, (a, b) in bounds.items() if a < b)
    return {result: b - a for result, (a, b) in bounds.items()}, text


@settings(max_examples=150)
@given(cuts, st.sampled_from(RESULTS), st.integers(-40, 40))
def test_the_last_other_ranges_pay_for_a_wider_one(rules, ends, which, amount):
    sizes, text = card(ends)
    owed = amount
    for other in [each for each in reversed(RESULTS) if each != which and sizes[each]]:
        paid = min(owed, sizes[other]) if amount > 0 else max(owed, -sizes[which])
        sizes[other], sizes[which], owed = sizes[other] - paid, sizes[which] + paid, owed - paid
    state = {"batter": {"batting": text}, "which": which, "amount": amount}
    odds = {each.result: each.probability for each in rules(RULES).odds("altered", state)}
    assert odds == {result: Fraction(size, len(FACES)) for result, size in sizes.items() if size}


@settings(max_examples=60)
@given(cuts, st.sampled_from(RESULTS))
def test_a_range_s_size_leads_from_its_bottom_to_its_top(rules, ends, which):
    sizes, text = card(ends)
    top = FACES[[*ends, len(FACES)][RESULTS.index(which)] - 1] if sizes[which] else 11
    state = {"batter": {"batting": text}, "which": which, "face": 11}
    assert rules(RULES).roll("top_by_counting", state).state["face"] == top
