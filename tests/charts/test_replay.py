"""Expected values are typed from the printed charts."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from scenes import assert_plays, scene

import rulesdsl
from rulesdsl import CheckError, IllegalPlay, RulesError

OLD = """1876 1927(1) 1934 1935 1946 1947 1948 1949 1955 1961(1) 1968 1972 1973 1974 1975
    1976 1977 1978 1979 1980""".split()
NEW = """1940 1950 1951 1952 1953 1961(2) 1964 1981 1982 1983 1984 1985 1986""".split()
# By speed 5 to 1, then by arm 5 to 1. X is an extra base with no roll.
COACH = dict(zip((5, 4, 3, 2, 1), ("56XXX", "456XX", "3456X", "23456", "12345"), strict=True))
PIVOT = {6: (6, 5, 4, 3, 2), 7: (4, 3, 2, 1, 0)}
D6 = range(1, 7)


def test_the_seasons():
    assert (len(OLD), len(NEW)) == (20, 13)
    assert sorted(rulesdsl.load("replay").seasons) == sorted(OLD + NEW)
    for season in OLD + NEW:
        play = rulesdsl.load("replay", season=season).roll(
            "column_6", {"LF": {"defense": 3}}, args={"number": 42}, dice=[6]
        )
        assert play.result == ("single" if season in OLD else "see_chart_book")


def test_naming_a_season():
    assert rulesdsl.load("replay", season=1927).season == "1927(1)"
    with pytest.raises(CheckError, match=r"1961\(1\) or 1961\(2\)"):
        rulesdsl.load("replay", season="1961")
    with pytest.raises(CheckError, match="no season `1999`"):
        rulesdsl.load("replay", season="1999")


def test_only_column_6_needs_a_season():
    rules = rulesdsl.load("replay")
    assert rules.roll("umpire", args={"number": 20}, dice=[1]).result == "single"
    with pytest.raises(RulesError, match="choose a season"):
        rules.roll("column_6", args={"number": 44})


def test_every_number_of_column_6(replay):
    flies = {"LF": (42, 46, 7, "7-5-4"), "CF": (47, 51, 8, "8-2-6"), "RF": (52, 56, 9, "9-6")}
    for fielder, (low, high, catch, relay) in flies.items():
        for number, defense, die in product(range(low, high + 1), range(1, 6), D6):
            for on, hit, out in (
                ("FT", "BF- R:T", "F-T"),
                ("FST", f"--F R:T R:S B>{relay}", "FST"),
            ):
                after = f"{hit} H1" if die > defense else f"{out} B>{catch}"
                state = scene(on, **{fielder: {"defense": defense}})
                assert_plays(replay, "column_6", state, [die], after, number=number)
    for number in (*range(1, 42), *range(57, 100)):
        play = assert_plays(replay, "column_6", scene("F"), [], "F--", number=number)
        assert play.result == "see_chart_book"


def test_looping_fly_runs_count_with_two_out(replay):
    state = scene("ST", 2, LF={"defense": 1})
    assert_plays(replay, "column_6", state, [2], "--- H1 R:T R:S B>7-5-4", number=42)


@pytest.mark.parametrize(("number", "safe_on"), [(20, (1, 6)), (21, (2, 3, 4, 5))])
def test_every_face_of_the_umpire(replay, number, safe_on):
    for die, (on, safe, out) in product(
        D6, [("FT", "BFT", "-FT"), ("S", "BS-", "-S-"), ("FST", "BFS R:T", "-FS R:T")]
    ):
        after = f"{safe} H1" if die in safe_on else f"{out} B>"
        assert_plays(replay, "umpire", scene(on), [die], after, number=number)


@pytest.mark.parametrize(
    ("fielder", "man", "feed", "relay"),
    [
        ("1B", "SS", "3-6", "6-3"),
        ("2B", "SS", "4-6", "6-3"),
        ("SS", "2B", "6-4", "4-3"),
        ("3B", "2B", "5-4", "4-3"),
    ],
)
def test_every_cell_of_the_pivot(replay, fielder, man, feed, relay):
    for number, defense, die in product((6, 7), range(1, 6), D6):
        after = (
            f"--T F>{feed} B>{relay}" if die <= PIVOT[number][defense - 1] else f"B-T F>{feed} FC"
        )
        state = scene("FT", **{man: {"defense": defense}})
        assert_plays(replay, "pivot", state, [die], after, number=number, fielder=fielder)


@pytest.mark.parametrize(
    ("outs", "die", "runs", "outs_after"),
    [(0, 1, 1, 2), (1, 1, 0, 3), (1, 6, 1, 2), (2, 1, 0, 3), (2, 6, 0, 3)],
)
def test_the_pivot_with_the_bases_loaded(replay, outs, die, runs, outs_after):
    state = scene("FST", outs, SS={"defense": 3})
    after = replay.roll("pivot", state, args={"number": 6, "fielder": "2B"}, dice=[die]).state
    assert (after["runs"], after["outs"], after["batter"]) == (runs, outs_after, None)


@pytest.mark.parametrize("rating", ["arm", "defense"])
def test_every_cell_of_the_coach(replay, rating):
    for speed, arm, die in product(range(1, 6), range(1, 6), D6):
        cell = COACH[speed][5 - arm]
        state = scene(
            "S", S={"speed": speed}, B={"speed": 1}, LF={"defense": 5, "error": 6, rating: arm}
        )
        if cell == "X":
            dice, after = [], "B-- H1 R:S"
        elif die < int(cell):
            dice, after = [die], "B-- H1 R:S"
        elif die > int(cell):
            dice, after = [die, 1], "-B- H1 S>"
        else:
            dice, after = [die, 6, 1], "-B- H1 R:S"
        assert_plays(replay, "third_base_coach", state, dice, after, fielder="LF")


@pytest.mark.parametrize(
    ("outs", "fielder", "dice", "after"),
    [
        (0, {}, [4, 2], "-BF S>"),
        (0, {}, [4, 3], "BF- S>"),
        (2, {}, [4], "BF- S>"),
        (0, {}, [3, 4], "-BF E:LF R:S"),
        (0, {}, [3, 3, 6], "B-- R:S F>"),
        (2, {}, [3, 3, 6], "B-- R:S F>"),
        (0, {}, [3, 3, 2], "-BF R:S"),
        (0, {}, [3, 3, 5], "BF- R:S"),
        (0, {"error": 5}, [3, 5, 5], "BF- R:S"),
        (0, {"error": 5}, [3, 6], "-BF E:LF R:S"),
        (0, {"error": 54}, [3, 54, 5], "BF- R:S"),
        (0, {"error": 54}, [3, 55], "-BF E:LF R:S"),
    ],
)
def test_the_coach_and_the_trailers(replay, outs, fielder, dice, after):
    speeds = {"S": {"speed": 1}, "F": {"speed": 2}, "B": {"speed": 5}}
    state = scene("FS", outs, LF={"defense": 3, **fielder}, **speeds)
    assert_plays(replay, "third_base_coach", state, dice, f"{after} H1", fielder="LF")


def test_an_error_brings_the_lead_runner_home_too(replay):
    state = scene("F", F={"speed": 1}, LF={"defense": 3})
    assert_plays(replay, "third_base_coach", state, [3, 4], "-B- H1 E:LF R:F", fielder="LF")
    assert_plays(replay, "third_base_coach", state, [1], "-B- H2 R:F", fielder="LF", hit="double")


def test_the_coach_against_icepool(replay):
    d6 = icepool.d6

    def trailer(die):
        return "batter on second" if die <= 2 else "batter on first"

    cut_off = d6.map(lambda die: "batter out" if die == 6 else trailer(die))
    close = (10 * d6 + d6).map(lambda roll: "batter on second" if roll > 45 else cut_off)
    expected = d6.map(
        lambda die: "batter on first" if die < 4 else close if die == 4 else d6.map(trailer)
    )
    state = scene("S", S={"speed": 3}, B={"speed": 2}, LF={"arm": 4, "error": 45})
    found = dict.fromkeys(expected.outcomes(), Fraction())
    for outcome in replay.odds("third_base_coach", state, args={"fielder": "LF"}):
        base = next((base for base in ("first", "second") if outcome.state.get(base)), None)
        found[f"batter on {base}" if base else "batter out"] += outcome.probability
    assert found == {name: expected.probability(name) for name in expected.outcomes()}


@pytest.mark.parametrize(("event", "outs"), [("baserunner", 1), ("inning_end", 3)])
def test_relievers(replay, event, outs):
    for relief, bonus, workload in product((0, 4), (0, 1, 3), range(12)):
        pitcher = {"relief": relief, "workload": workload} | (
            {"bonus_innings": bonus} if bonus else {}
        )
        play = replay.roll("reliever", {"outs": outs, "P": pitcher}, args={"event": event}, dice=[])
        tired = workload >= relief + 2 * bonus
        assert play.state["P"] == pitcher | ({"grades": "B"} if tired else {})
        assert (play.result == "no_change") != tired


@pytest.mark.parametrize(
    ("chart", "state", "args"),
    [
        ("pivot", scene("S"), {"number": 6, "fielder": "SS"}),
        ("pivot", scene("F"), {"number": 6, "fielder": "LF"}),
        ("third_base_coach", scene("T"), {"fielder": "LF"}),
        ("third_base_coach", scene("S"), {"fielder": "LF", "hit": "double"}),
        ("column_6", scene("", 3), {"number": 1}),
    ],
)
def test_refused_before_any_roll(replay, chart, state, args):
    with pytest.raises(IllegalPlay):
        replay.roll(chart, state, args=args, dice=[])
