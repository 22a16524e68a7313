"""Expected values are typed from the printed charts. A grid lists the tops of its safe ranges."""

from itertools import product

import pytest
from scenes import D88, assert_plays, scene

import rulesdsl
from rulesdsl import IllegalPlay

TO_THIRD_LEFT = "56 52 46 42 / 52 46 42 36 / 46 42 36 32 / 42 36 32 26 / 36 32 26 22"
SECOND_TO_HOME = "62 56 52 46 / 56 52 46 42 / 52 46 42 36 / 46 42 36 32 / 42 36 32 26"
TO_THIRD_CENTER = "62 56 52 46 / 56 52 46 42 / 52 46 42 36 / 46 42 36 32 / 42 36 32 26"
FIRST_TO_HOME = "46 42 36 32 / 42 36 32 26 / 36 32 26 22 / 32 26 22 18 / 26 22 16 16"
TO_THIRD_RIGHT = "76 72 66 62 / 72 66 62 56 / 66 62 56 52 / 62 56 52 46 / 56 52 46 42"
FLY = "48 41 35 26 / 45 36 27 24 / 42 33 24 21 / 36 26 21 18"


def cells(grid):
    for obr, line in zip("ABCDE", grid.split("/"), strict=False):
        for throw, top in zip(("T2", "T3", "T4", "T5"), line.split(), strict=True):
            yield obr, throw, int(top)


@pytest.mark.parametrize(
    ("chart", "man", "fielder", "grid", "safe", "out"),
    [
        ("single", "F", "LF", TO_THIRD_LEFT, "B-F H1", "B-- H1 F>"),
        ("single", "F", "CF", TO_THIRD_CENTER, "B-F H1", "B-- H1 F>"),
        ("single", "F", "RF", TO_THIRD_RIGHT, "B-F H1", "B-- H1 F>"),
        *[
            ("single", "S", f, SECOND_TO_HOME, "B-- H1 R:S", "B-- H1 S>")
            for f in ("LF", "CF", "RF")
        ],
        ("double", "F", "LF", FIRST_TO_HOME, "-B- H2 R:F", "-B- H2 F>7-5-2"),
        ("double", "F", "CF", FIRST_TO_HOME, "-B- H2 R:F", "-B- H2 F>8-6-2"),
        ("double", "F", "RF", FIRST_TO_HOME, "-B- H2 R:F", "-B- H2 F>9-4-2"),
    ],
)
def test_every_cell_of_the_extra_base_grids(statis, chart, man, fielder, grid, safe, out):
    for (obr, throw, top), outs, face in product(cells(grid), (0, 2), D88):
        state = scene(man, outs, B={"obr": "C"}, **{man: {"obr": obr}, fielder: {"throw": throw}})
        after = safe if face <= top + 10 * outs else out
        assert_plays(statis, chart, state, [face], after, fielder=fielder, send=True)


def test_every_cell_of_the_fly_grid(statis):
    for (obr, throw, top), deep, face in product(cells(FLY), (False, True), D88):
        state = scene("FT", T={"obr": obr}, CF={"throw": throw})
        after = "-F- B>8 R:T SF" if face <= top + 20 * deep else "-F- B>8 T>"
        assert_plays(statis, "fly_out", state, [face], after, fielder="CF", deep=deep, send=True)


@pytest.mark.parametrize(
    ("chart", "args", "after"),
    [
        ("single", {}, "BFS H1 R:T"),
        ("single", {"card": "pitcher"}, "B-F H1 R:T R:S"),
        ("double", {}, "-BF H2 R:T R:S"),
        ("triple", {}, "--B H3 R:T R:S R:F"),
        ("fly_out", {"fielder": "RF", "deep": True}, "FST B>9"),
    ],
)
def test_plain_advances_need_no_rating_or_roll(statis, chart, args, after):
    assert_plays(statis, chart, scene("FST"), [], after, **args)


@pytest.mark.parametrize(
    ("on", "outs", "obr", "face", "after"),
    [
        ("S", 0, "A", 11, "-B- H1 R:S"),
        ("S", 0, "B", 88, "-B- H1 S>"),
        ("FS", 0, "A", 11, "-BF H1 R:S"),
        ("FS", 0, "A", 88, "-BF H1 S>"),
        ("FS", 0, "C", 11, "BF- H1 R:S"),
        ("F", 0, "B", 11, "-BF H1"),
        ("FT", 2, "C", 88, "B-- H1 R:T F>"),
    ],
)
def test_secondary_advance(statis, on, outs, obr, face, after):
    state = scene(on, outs, B={"obr": obr}, F={"obr": "C"}, S={"obr": "C"}, LF={"throw": "T3"})
    assert_plays(statis, "single", state, [face], after, fielder="LF", send=True)


@pytest.mark.parametrize(("obr", "top"), list(zip("ABCDE", (48, 42, 35, 32, 28), strict=True)))
def test_every_face_of_the_defense_option(statis, obr, top):
    for face in D88:
        after = "BF- FC R:T" if face <= top else "BF- FC T>"
        assert_plays(statis, "defense_option", scene("FT", T={"obr": obr}), [face], after)


@pytest.mark.parametrize(
    ("on", "outs", "args", "after"),
    [
        ("FT", 2, {}, "F-T B>"),
        ("FT", 0, {"send": False}, "-FT B>"),
        ("ST", 0, {"send": False}, "-ST B>"),
        ("FST", 1, {"throw_home": False}, "-FS B> R:T"),
    ],
)
def test_defense_option_without_a_throw(statis, on, outs, args, after):
    assert_plays(statis, "defense_option", scene(on, outs), [], after, **args)


def test_tagging_up(statis):
    ratings = {"S": {"obr": "A"}, "T": {"obr": "A"}, "LF": {"throw": "T2"}}
    args = {"fielder": "LF", "send": True}
    assert_plays(statis, "fly_out", scene("FS", **ratings), [11], "-FS B>7", **args)
    assert_plays(statis, "fly_out", scene("T", 2, **ratings), [], "--T B>7", **args)


@pytest.mark.parametrize(
    ("chart", "state", "args"),
    [
        ("single", scene("T"), {"send": True}),
        ("single", scene("F"), {"send": True, "card": "pitcher"}),
        ("double", scene("ST"), {"send": True}),
        ("defense_option", scene("FS"), {}),
        ("defense_option", scene("FST", 2), {"send": False}),
        ("fly_out", scene(), {"send": True}),
        ("fly_out", scene("T", T={"obr": "E"}), {"send": True}),
        ("triple", scene("", 3), {}),
    ],
)
def test_refused_before_any_roll(statis, chart, state, args):
    with pytest.raises(IllegalPlay):
        statis.roll(chart, state, args=args, dice=[])


def test_tagging_up_names_its_layer():
    with pytest.raises(IllegalPlay, match="fly-advance"):
        rulesdsl.load("statis-pro").roll("fly_out", scene("T"), args={"send": True})
