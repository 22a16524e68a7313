"""Expected values are typed from the printed charts."""

from fractions import Fraction
from itertools import product

import pytest
from scenes import assert_plays, by_face, chance, has, scene

from rulesdsl import IllegalPlay


def by_speed(grades, steals, holds):
    return lambda sp, arm: steals if sp in grades else holds


def by_arm(arms, out, otherwise):
    return lambda sp, arm: out if arm in arms else otherwise


SECOND = [
    ("11-15", "-F- SB:F"),
    ("16-23", by_speed("ABC", "-F- SB:F", "F--")),
    ("24-32", by_speed("AB", "-F- SB:F", "F--")),
    ("33-47", by_speed("A", "-F- SB:F", "F--")),
    ("48-52", "--- CS F>2-4"),
    ("53-55", by_arm(["TA"], "--- CS F>2-4", "-F- SB:F")),
    ("56-61", by_arm(["TA", "TB"], "--- CS F>2-4", "-F- SB:F")),
    ("62", "--F SB:F E:C"),
    ("63", "--- SB:F E:C R:F"),
    ("64", "-F- E:2B"),
    ("65", "-F- E:SS"),
    ("66-67", "--- PO F>1-3"),
    ("68", "--- PO F>2-3"),
    ("71", "--F E:P"),
    ("72", "-F- E:P"),
    ("73-88", "F--"),
]
THIRD = [
    ("11-14", "--S SB:S"),
    ("15-17", by_speed("ABC", "--S SB:S", "-S-")),
    ("18-28", by_speed("AB", "--S SB:S", "-S-")),
    ("31-41", by_speed("A", "--S SB:S", "-S-")),
    ("42-52", "--- CS S>2-5"),
    ("53-55", by_arm(["TA"], "--- CS S>2-5", "--S SB:S")),
    ("56-61", by_arm(["TA", "TB"], "--- CS S>2-5", "--S SB:S")),
    ("62", "--- SB:S E:C R:S"),
    ("63", "--S SB:S E:C"),
    ("64", "--S E:3B"),
    ("65", "--- E:3B R:S"),
    ("66-68", "--- PO S>2-4"),
    ("71-72", "--- E:P R:S"),
    ("73-88", "-S-"),
]
HOME = [
    ("11-13", "--- SB:T R:T"),
    ("14-15", by_speed("ABC", "--- SB:T R:T", "--T")),
    ("16-18", by_speed("AB", "--- SB:T R:T", "--T")),
    ("21-26", by_speed("A", "--- SB:T R:T", "--T")),
    ("27-37", "--T"),
    ("38-43", "--- CS T>1-2"),
    ("44-48", "--T"),
    ("51-52", "--T"),
    ("53", by_arm(["TA"], "--- PO T>2-5", "--T")),
    ("54-55", "--- PO T>2-5"),
    ("56-57", "--- E:C R:T"),
    ("58-61", "--- BK R:T"),
    ("62", "--- WP R:T"),
    ("63-88", "--T"),
]


@pytest.mark.parametrize(
    ("chart", "man", "rows"),
    [("steal_second", "F", SECOND), ("steal_third", "S", THIRD), ("steal_home", "T", HOME)],
)
def test_every_face(statis, chart, man, rows):
    for (face, says), sp, arm in product(by_face(rows).items(), "ABCDE", ("TA", "TB", "TC")):
        state = scene(man, C={"arm": arm}, **{man: {"sp": sp}})
        play = assert_plays(statis, chart, state, [face], says(sp, arm) if callable(says) else says)
        assert play.state["batter"] == {"name": "B"}


@pytest.mark.parametrize(("sp", "steals"), [("A", 31), ("D", 5), ("E", 5)])
def test_published_figures(statis, sp, steals):
    outcomes = statis.odds("steal_second", scene("F", F={"sp": sp}, C={"arm": "TA"}))
    assert chance(outcomes, lambda o: has(o, "steal") and not has(o, "error")) == Fraction(
        steals, 64
    )
    assert chance(outcomes, lambda o: has(o, "out")) == Fraction(13, 64)
    assert chance(outcomes, lambda o: has(o, "error")) == Fraction(6, 64)


@pytest.mark.parametrize(
    ("chart", "on", "face", "after"),
    [
        ("steal_second", "FT", 11, "-FT SB:F"),
        ("steal_second", "FT", 62, "--F SB:F E:C R:T"),
        ("steal_second", "FT", 63, "--- SB:F E:C R:T R:F"),
        ("steal_second", "FT", 71, "--F E:P R:T"),
        ("steal_second", "FT", 72, "-FT E:P"),
        ("steal_third", "FS", 62, "F-- SB:S E:C R:S"),
        ("steal_home", "FST", 58, "-FS BK R:T"),
        ("steal_home", "FST", 62, "FS- WP R:T"),
    ],
)
def test_others_move_only_when_pushed_or_on_a_balk(statis, chart, on, face, after):
    assert_plays(statis, chart, scene(on), [face], after)


@pytest.mark.parametrize(
    ("on", "outs", "throw_to", "face", "after"),
    [
        ("FS", 0, "second", 11, "-FS SB:F SB:S"),
        ("FS", 0, "third", 11, "-FS SB:F SB:S"),
        ("FS", 0, "second", 73, "FS-"),
        ("FS", 0, "second", 66, "-S- PO F>1-3"),
        ("FS", 0, "second", 48, "--S CS F>2-4"),
        ("FS", 0, "third", 42, "-F- CS S>2-5"),
        ("FS", 0, "second", 62, "--F SB:F SB:S E:C R:S"),
        ("FS", 0, "third", 62, "--F SB:F SB:S E:C R:S"),
        ("FS", 0, "third", 65, "--F E:3B R:S"),
        ("FS", 0, "second", 64, "-FS E:2B"),
        ("FT", 0, "second", 11, "-F- SB:F SB:T R:T"),
        ("FT", 1, "second", 48, "--- CS F>2-4 R:T"),
        ("FT", 2, "second", 48, "--T CS F>2-4"),
        ("FT", 0, "home", 62, "-F- WP R:T"),
        ("FT", 0, "home", 56, "-F- E:C R:T"),
        ("FT", 0, "home", 58, "-F- BK R:T"),
        ("ST", 0, "third", 11, "--S SB:S SB:T R:T"),
        ("ST", 0, "home", 38, "--S CS T>1-2"),
    ],
)
def test_double_steal(statis, on, outs, throw_to, face, after):
    assert_plays(statis, "double_steal", scene(on, outs), [face], after, throw_to=throw_to)


def test_double_steal_goes_by_the_runner_thrown_at(statis):
    state = scene("FS", F={"sp": "E"}, S={"sp": "A"})
    assert_plays(statis, "double_steal", state, [33], "FS-", throw_to="second")
    assert_plays(statis, "double_steal", state, [33], "-FS SB:F SB:S", throw_to="third")


@pytest.mark.parametrize(
    ("chart", "on", "args"),
    [
        ("steal_second", "", {}),
        ("steal_second", "FS", {}),
        ("steal_third", "ST", {}),
        ("steal_third", "F", {}),
        ("steal_home", "FS", {}),
        ("double_steal", "F", {"throw_to": "second"}),
        ("double_steal", "FST", {"throw_to": "home"}),
        ("double_steal", "FT", {"throw_to": "third"}),
    ],
)
def test_refused_before_any_roll(statis, chart, on, args):
    with pytest.raises(IllegalPlay):
        statis.roll(chart, scene(on), args=args, dice=[])
