"""What hooks do to a play's events and words."""

import pytest
from scenes import scene, scored

from rulesdsl import IllegalPlay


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
