"""What the scorer writes down when the third out comes in the middle of a play."""

import pytest
from scenes import scene, scored, written

import rulesdsl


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
