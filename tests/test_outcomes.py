"""Plays and odds where two outcomes are nearly the same, or the side is out before the pitch."""

from fractions import Fraction

import pytest
from scenes import scene, scored, written

import rulesdsl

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


def test_texts_are_the_same_in_any_case(rules):
    loaded = rules('state a, b: text\nchart c\n  if a is b and a is not "x": result same\n')
    assert loaded.roll(state={"a": "Fenway", "b": "FENWAY"}).result == "same"
    assert loaded.roll(state={"a": "X", "b": "x"}).result == "no_change"


@pytest.mark.parametrize(
    "text",
    [
        "before hit\n  picked_off(first, by 1-3)\nchart c\n  hit(home_run)\n",
        "before walk\n  picked_off(first, by 1-3)\nchart c\n  walk\n",
        "chart c\n  picked_off(first, by 1-3); grounder(6-3)\n",
        "chart c\n  picked_off(first, by 1-3); balk\n",
        "chart c\n  picked_off(first, by 1-3); error(C); advance(everyone)\n",
        "on roll in c\n  picked_off(first, by 1-3)\nchart c\n  roll d2\n    1-2  hit(triple)\n",
    ],
)
def test_no_pitch_is_thrown_after_the_third_out(house, text):
    play = house(text).roll("c", scene("FT", 2), seed=1)
    assert scored(play) == written("--T PO F>1-3")
    assert play.state["batter"] == {"name": "B"}


def test_nor_after_a_hook_has_made_it_in_any_way(house):
    play = house("before hit\n  out(second)\nchart c\n  hit(double)\n").roll("c", scene("ST", 2))
    assert (scored(play), play.state["batter"]) == (written("--T S>"), {"name": "B"})


@pytest.mark.parametrize("hook", ["before stolen(third)", "on roll in steal_home"])
@pytest.mark.parametrize(("step", "marks"), [("picked_off", "F> PO"), ("out", "F>")])
def test_nor_does_a_runner_go_after_such_a_hook(house, hook, step, marks):
    rules = house(f"{hook}\n  if first is occupied: {step}(first)\n")
    play = rules.roll("steal_home", scene("FT", 2), dice=[11])
    assert scored(play) == written(f"--T {marks}")


def test_nor_does_a_pitcher_come_in(house):
    text = "  needs full-game\nafter turn_at_bat\n"
    text += "  if result is new_pitcher and first is occupied: picked_off(first)\n"
    plays = rulesdsl.play_game(house(text), "SLN", "KCA", seed=6).plays
    retired = [each for each in plays if (each["outs"], each["result"]) == (3, "new_pitcher")]
    assert retired and not any("comes in" in each["text"] for each in retired)


def test_but_a_row_s_steps_are_one_play_in_any_order(house):
    play = house("chart c\n  out(second); hit(single)\n").roll("c", scene("ST", 2))
    assert scored(play) == written("B-- S> H1 R:T")


def test_as_usual_keeps_a_chart_playable_with_three_out(house):
    rules = house("  needs relievers\nreplace reliever\n  as usual\n", game="replay")
    state = {"outs": 3, "P": {"workload": 5, "relief": 4}}
    assert rules.roll("reliever", state, args={"event": "inning_end"}).result == "b_grades"


@pytest.mark.parametrize(
    ("roll", "expectation", "passes"),
    [
        (48, "first is out", True),
        (48, "not first is out", False),
        (11, "not first is out, second is occupied", True),
        (62, "bases_gained(first) is 2, base_of(first) is third", True),
        (62, "bases_gained(first) is 0", False),
        (48, "gone(first)", True),
    ],
)
def test_a_written_test_can_ask_what_the_play_did(write, roll, expectation, passes):
    text = 'layer mine for statis-pro\nrule gone(runner) = runner is out\ntest "T"\n  given first\n'
    text += f"  play steal_second rolling {roll}\n  expect {expectation}\n"
    assert rulesdsl.run_tests(write("mine.rules", text)).passed is passes


@pytest.mark.parametrize(
    "declaration",
    [
        "rating id: 1-3 = 1\non walk(runner)\n  set runner.id = 2",
        "rating position: near or far = near\non walk(runner)\n  set runner.position = far",
        "rating order, plays, starts, relieves: 0-1 = 0\non walk\n  set P.relieves = P.order",
        "rating team, real_obp: yes or no = no\non walk\n  set P.team = P.real_obp",
        "state id, plays, position, league: 0-1 = 0\n"
        "on walk\n  set id = plays + league at most position",
    ],
)
def test_no_name_in_the_rules_disturbs_a_game(house, declaration):
    plain = rulesdsl.play_game(rulesdsl.load("statis-pro"), "SLN", "KCA", seed=1)
    rules = house(f"  needs full-game\n{declaration}\n")
    assert rulesdsl.play_game(rules, "SLN", "KCA", seed=1) == plain


def test_a_rating_that_fits_a_column_of_the_cards_reads_it(house):
    text = "rating team: text = none\nbefore turn_at_bat\n"
    text += '  if batter.team is "SLN": instead strikeout\n'
    game = rulesdsl.play_game(house(f"  needs full-game\n{text}"), "SLN", "KCA", seed=1)
    assert all(line["strikeouts"] == line["pa"] for line in game.away["batting"])
    assert game.home["hits"]
