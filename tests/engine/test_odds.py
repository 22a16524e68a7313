"""Odds tell apart outcomes that are nearly the same."""

from fractions import Fraction

HALF = Fraction(1, 2)


def test_who_is_placed_tells_outcomes_apart(house):
    rules = house("chart c\n  if roll d2 is 1: place(P, second)  else: place(C, second)\n")
    outcomes = rules.odds("c", {"P": {"name": "Al"}, "C": {"name": "Bo"}})
    assert {o.state["second"]["name"]: o.probability for o in outcomes} == {"Al": HALF, "Bo": HALF}


def test_so_does_what_he_brings_along(house):
    first, last = "set P.sp = A; place(P, second)", "place(P, second); set P.sp = A"
    rules = house(f"chart c\n  if roll d2 is 1: {first}  else: {last}\n")
    outcomes = rules.odds("c", {"P": {"sp": "E"}})
    assert {o.state["second"]["sp"]: o.probability for o in outcomes} == {"A": HALF, "E": HALF}


def test_so_does_the_number_of_each_event(house):
    rules = house("chart c\n  error(C); error(P)\n  if roll d2 is 1: error(C)  else: error(P)\n")
    assert [each.probability for each in rules.odds("c")] == [HALF, HALF]


def test_words_before_a_roll_made_again_do_not_name_the_play(rules):
    loaded = rules('chart c\n  roll d2\n    1  "Again"; roll again\n    2  "Sun"\n')
    play = loaded.roll(dice=[1, 2])
    assert (play.result, play.text) == ("Sun", "Again. Sun.")
    assert [each.result for each in loaded.odds()] == ["Sun"]
