"""Hit and run, and the bunts. Expected values are typed from the printed charts."""

from itertools import product

import pytest
from scenes import assert_plays, by_face, scene

from rulesdsl import IllegalPlay

# With runners on first and second, against a 2-6 pitcher.
HIT_AND_RUN = [
    ("11-21", "11-28", "11-34", "B-F H1 R:S"),
    ("22-24", "31-34", "35-41", "-B- H2 R:S R:F"),
    ("25", "35", "42", "--B H3 R:S R:F"),
    ("26-34", "36", "43-46", "-F- CS S>2-6"),
    ("35-42", "37-42", "47-52", "-FS B>4-3"),
    ("43-51", "43-48", "53-61", "-FS B>3"),
    ("52-61", "51-56", "62-64", "-F- K B> CS S>2-5"),
    ("62", "57-61", "65-67", "-FS SB:F SB:S"),
    ("63-67", "62", "68-71", "F-- B>1 S>"),
    ("68-74", "63-64", "72-75", "FS- B>7"),
    ("75-81", "65-74", "76-83", "FS- B>8"),
    ("82-88", "75-88", "84-88", "FS- B>9"),
]
# With runners on first and second.
SACRIFICE = [
    ("11-18", "11-17", "11-15", "11-13", "-FS SAC B>1-4"),
    ("21-27", "18-25", "16-23", "14-18", "-FS SAC B>2-3"),
    ("28-37", "26-34", "24-31", "21-24", "-FS SAC B>3-1"),
    ("38-65", "35-55", "32-48", "25-41", "-FS SAC B>5-3"),
    ("66-67", "56", "", "", "BFS H1"),
    ("68", "57-68", "51-68", "42-68", "BF- FC S>2-5"),
    ("71", "71", "71", "71", "BFS SAC E:1B"),
    ("72", "72", "72", "72", "BFS SAC E:P"),
    ("73", "73", "73", "73", "BFS SAC E:3B"),
    ("74", "74", "74", "74", "BFS SAC E:C"),
    ("75", "75-77", "75-82", "75-82", "FS- B>2"),
    ("76-77", "78-83", "83-85", "83-86", "F-- B>2 S>2-6"),
    ("78-88", "84-88", "86-88", "87-88", "FS- K B>"),
]
# With runners on first and third.
SQUEEZE = [
    ("11-15", "11-14", "11-13", "11-12", "BF- FC SAC R:T"),
    ("16-32", "15-28", "14-25", "13-22", "-F- SAC B>1-3 R:T"),
    ("33-38", "31-38", "26-38", "23-38", "BF- FC T>1-2"),
    ("41-43", "41-43", "41-43", "41-43", "BF- FC T>3-2"),
    ("44-46", "44-46", "44-46", "44-46", "BF- FC T>5-2"),
    ("47-52", "47-52", "47-52", "47-52", "BF- SAC E:P R:T"),
    ("53-54", "53-57", "53-63", "53-71", "F-- CS T>"),
    ("55-71", "58-71", "64-71", "72-78", "F-T B>2"),
    ("72-88", "72-88", "72-88", "81-88", "F-T B>1"),
]
# With a runner on first.
BUNT = [
    ("11-28", "BF- H1"),
    ("31-35", "-F- B>5-3"),
    ("36-42", "-F- B>3-4"),
    ("43-48", "-F- B>1-3"),
    ("51-57", "-F- B>2-3"),
    ("58-64", "-F- B>3"),
    ("65", "BF- E:P"),
    ("66", "-BF E:1B"),
    ("67", "BF- E:2B"),
    ("68", "BF- E:3B"),
    ("71", "--B E:C R:F"),
    ("72-88", "F--"),
]


def column(rows, index):
    return by_face((row[index], row[-1]) for row in rows).items()


@pytest.mark.parametrize(
    ("rating", "pb"), list(product((0, 1, 2), ("2-5", "2-6", "2-7", "2-8", "2-9")))
)
def test_every_face_of_hit_and_run(statis, rating, pb):
    state = scene("FS", B={"hit_run": rating}, F={"sp": "C"}, S={"sp": "A"}, P={"pb": pb})
    for face, after in column(HIT_AND_RUN, rating):
        cancelled = pb >= "2-7" and ("H2" in after or "H3" in after)
        assert_plays(statis, "hit_and_run", state, [face], "-FS B>4-3" if cancelled else after)


@pytest.mark.parametrize(
    ("lead", "trailer", "after"), [("D", "A", "FS-"), ("C", "E", "F-S SB:S"), ("E", "E", "FS-")]
)
def test_each_runner_steals_by_his_own_rating(statis, lead, trailer, after):
    state = scene("FS", B={"hit_run": 0}, F={"sp": trailer}, S={"sp": lead})
    assert assert_plays(statis, "hit_and_run", state, [62], after).state["batter"] == {
        "name": "B",
        "hit_run": 0,
    }


@pytest.mark.parametrize(("index", "sac"), list(enumerate(("AA", "BB", "CC", "DD"))))
@pytest.mark.parametrize(
    ("chart", "on", "rows"), [("sacrifice", "FS", SACRIFICE), ("squeeze", "FT", SQUEEZE)]
)
def test_every_face_of_the_sacrifice_and_squeeze(statis, chart, on, rows, index, sac):
    for face, after in column(rows, index):
        assert_plays(statis, chart, scene(on, B={"sac": sac}), [face], after)


def test_every_face_of_the_bunt_for_a_hit(statis):
    for (face, after), obr in product(by_face(BUNT).items(), "AB"):
        assert_plays(statis, "bunt_for_hit", scene("F", B={"obr": obr}), [face], after)


def test_one_bunt_try_a_game(statis):
    assert statis.roll("bunt_for_hit", scene(B={"obr": "A"}), dice=[11]).state["first"]["bunted"]
    foul = statis.roll("bunt_for_hit", scene(B={"obr": "A"}), dice=[88])
    with pytest.raises(IllegalPlay, match="one try"):
        statis.roll("bunt_for_hit", foul.state)


@pytest.mark.parametrize(
    ("chart", "on", "face", "after", "still_up"),
    [
        ("hit_and_run", "F", 52, "F-- K B>", False),
        ("hit_and_run", "F", 63, "F-- B>1", False),
        ("hit_and_run", "F", 26, "--- CS F>2-6", True),
        ("sacrifice", "F", 11, "F-- B>1-4", False),
        ("sacrifice", "F", 71, "BF- E:1B", False),
        ("sacrifice", "F", 68, "B-- FC F>2-6", False),
        ("squeeze", "T", 16, "--T B>1-3", False),
        ("squeeze", "T", 11, "B-- FC R:T", False),
        ("squeeze", "T", 53, "--- CS T>", True),
    ],
)
def test_with_two_out(statis, chart, on, face, after, still_up):
    play = assert_plays(statis, chart, scene(on, 2, B={"hit_run": 0, "sac": "AA"}), [face], after)
    assert (play.state["batter"] is not None) == still_up


@pytest.mark.parametrize(
    ("chart", "state"),
    [
        ("hit_and_run", scene("S")),
        ("hit_and_run", scene("FT")),
        ("sacrifice", scene()),
        ("sacrifice", scene("FT")),
        ("squeeze", scene("FS")),
        ("bunt_for_hit", scene("T", B={"obr": "A"})),
        ("bunt_for_hit", scene(B={"obr": "C"})),
    ],
)
def test_refused_before_any_roll(statis, chart, state):
    with pytest.raises(IllegalPlay):
        statis.roll(chart, state, dice=[])
