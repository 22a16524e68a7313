"""What hooks do to a play's events and words."""

from scenes import scene, scored


def test_instead_drops_the_rest_of_the_row(house):
    loaded = house("before stolen\n  instead hold\n")
    play = loaded.roll("steal_second", scene("F"), dice=[62])
    assert (scored(play), play.text) == ("F--", "Hold.")


def test_after_and_on_come_in_order(house):
    loaded = house('after stolen\n  "after"\non steal\n  "on"\nbefore stolen\n  "before"\n')
    text = loaded.roll("steal_second", scene("F"), dice=[62]).text
    assert text.startswith("before. after. The throw sails into center. on.")
