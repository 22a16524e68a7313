"""Expected values are typed from the printed charts."""

from itertools import product

import pytest
from scenes import D88, assert_plays, by_face, scene

LEFT_RIGHT = {
    ("L", "L"): {11: "F-- K B>", 12: "F-- K B>", 13: "F-- K B>", 14: "F-- B>2", 15: "F-- B>3"},
    ("L", "R"): {87: "B-F H1", 88: "BF- H1"},
    ("R", "L"): {87: "B-F H1", 88: "BF- H1"},
    ("R", "R"): {11: "F-- K B>", 12: "F-- B>2"},
}
# (inning, number): the fielder on the pitcher's card, then on the batter's.
ADJUSTMENT = {
    (7, 16): (2, None),
    **dict.fromkeys([(8, 16), (8, 17)], (3, 4)),
    **dict.fromkeys([(9, 16), (9, 17), (9, 18)], (6, 1)),
    (9, "BD"): (1, 2),
}
CLUTCH_FIELD = [
    ("11-21", "11-42", "11-56"),
    ("22-32", "43-55", "57-78"),
    ("33-88", "56-88", "81-88"),
]
CLUTCH_CATCHER = [("11-32", "11-55", "11-78"), ("33-88", "56-88", "81-88")]
CLUTCH_BATTING = [
    ("11-24", "11-28", "11-42", "-B- H2 R:F"),
    ("25-26", "31-34", "43-44", "--B H3 R:F"),
    ("27", "35-37", "45-48", "--- H4 R:F R:B"),
    ("28-88", "38-88", "51-88", "F--"),
]
NUMBERS = {"P": 1, "C": 2, "1B": 3, "2B": 4, "3B": 5, "SS": 6, "LF": 7, "CF": 8, "RF": 9}


def assert_idle(play, result, state):
    assert (play.result, play.events, play.state) == (result, [], state | {"runs": 0})


@pytest.mark.parametrize(("hand", "bats"), list(product("LR", "LRS")))
def test_every_number_of_left_and_right(statis, hand, bats):
    side = {"L": "R", "R": "L"}[hand] if bats == "S" else bats
    state = scene("F", B={"bats": bats}, P={"hand": hand})
    for number in D88:
        after = LEFT_RIGHT[hand, side].get(number)
        play = assert_plays(statis, "left_right", state, [], after or "F--", number=number)
        if not after:
            assert_idle(play, "no_change", state)


@pytest.mark.parametrize(
    ("inning", "shutout"), list(product((1, 6, 7, 8, 9, 10, 15), (True, False)))
)
def test_every_number_of_the_pitching_adjustment(statis, inning, shutout):
    state = scene("F", inning=inning, P={"shutout": shutout})
    for number, (index, card) in product([*D88, "BD"], enumerate(("pitcher", "batter"))):
        fielder = shutout and ADJUSTMENT.get((min(inning, 9), number), (None, None))[index]
        after = f"F-- B>{fielder}" if fielder else "F--"
        play = assert_plays(
            statis, "pitching_adjustment", state, [], after, number=number, card=card
        )
        if not fielder:
            assert_idle(play, "no_change", state)


def test_any_run_ends_a_shutout(statis):
    state = scene("T", P={"shutout": True})
    assert statis.roll("steal_home", state, dice=[58]).state["P"] == {"shutout": False}
    assert statis.roll("steal_home", state, dice=[88]).state["P"] == {"shutout": True}
    no_run = scene("T", 2, P={"shutout": True}, B={"sac": "AA"})
    assert statis.roll("squeeze", no_run, dice=[16]).state["P"] == {"shutout": True}


@pytest.mark.parametrize(("fielder", "cd", "obr"), list(product(NUMBERS, (0, 1, 2), "AB")))
def test_every_face_of_clutch_defense(statis, fielder, cd, obr):
    doubled_off = f"F-- B>{NUMBERS[fielder]} S>"
    if fielder == "C":
        rows, results = CLUTCH_CATCHER, [doubled_off, "FS-"]
    elif fielder in ("LF", "CF", "RF"):
        back_safely = f"FS- B>{NUMBERS[fielder]}"
        rows, results = (
            CLUTCH_FIELD,
            [doubled_off, back_safely if obr == "A" else doubled_off, "FS-"],
        )
    else:
        rows, results = CLUTCH_FIELD, [doubled_off, "BF- FC S>", "FS-"]
    state = scene("FS", S={"obr": obr}, **{fielder: {"cd": cd}})
    for face, after in by_face(zip([row[cd] for row in rows], results, strict=True)).items():
        play = assert_plays(statis, "clutch_defense", state, [face], after, fielder=fielder)
        assert (play.result == "no_action") == (after == "FS-")


@pytest.mark.parametrize("bd", [0, 1, 2])
def test_every_face_of_clutch_batting(statis, bd):
    for face, after in by_face((row[bd], row[3]) for row in CLUTCH_BATTING).items():
        assert_plays(statis, "clutch_batting", scene("F", B={"bd": bd}), [face], after)


@pytest.mark.parametrize(("inning", "after"), [(8, "-B- H2 R:F"), (9, "F-- B>2"), (12, "F-- B>2")])
def test_a_clutch_hit_against_a_shutout(statis, inning, after):
    state = scene("F", inning=inning, B={"bd": 0}, P={"shutout": True})
    assert_plays(statis, "clutch_batting", state, [11], after)


@pytest.mark.parametrize(
    ("chart", "state"),
    [
        ("clutch_defense", scene()),
        ("clutch_batting", scene()),
        ("clutch_batting", scene("F", B={"is_pitcher": True})),
    ],
)
def test_no_action_and_no_roll(statis, chart, state):
    assert_idle(statis.roll(chart, state, dice=[]), "no_action", state)
