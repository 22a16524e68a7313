"""What a generated game can read: each part's declarations, every value that it can have, and
the ways to write about it. In a template ME and YOU are two players who are always there."""

from itertools import product
from typing import NamedTuple

ABSENT = "not given"


class Part(NamedTuple):
    declares: str
    values: dict
    tests: str
    steps: str = ""
    numbers: str = ""
    # A line to read rows by, then the keys of its rows.
    rows: tuple = ()
    baseball: bool = False


def choices(text):
    return [each.strip() for each in text.split(" / ") if each.strip()]


# Texts and putouts have no end of values. These hold each that the templates name, in either
# case, and enough others for any two to be the same or different.
ENDLESS = {"park", "ME.home", "ME.name", "YOU.name", "YOU.feed", "by", "word"}

PARTS = {
    "sp": Part(
        "rating sp: A > B\n"
        "table reach by sp on d3\n  | A | 1-2 |\n  | otherwise | none |\n"
        'table cost by sp, side "Costs"\n  | | left | right |\n  | A | 0 | 1 |\n'
        "  | otherwise | 2 | 1 |",
        {"ME.sp": ["A", "B"]},
        "ME.sp is A / ME.sp is A or better / ME.sp is B or worse / ME.sp + 1 is A"
        " / roll d3 is in reach(ME.sp) / roll d3 is in reach(ME.sp) + 1 / ME.sp is not A or B",
        "set ME.sp = ME.sp + 1 / set ME.sp = B / set ME.sp = ME.sp - 1",
        "cost(ME.sp, left) / cost(ME.sp, if roll d2 is 1: left  else: right)",
        ("read ME.sp", "A", "otherwise"),
    ),
    "arm": Part(
        "rating arm: 1-2 = none",
        {"YOU.arm": [1, 2, None]},
        "YOU.arm is none / YOU.arm is 1 or none / YOU.arm is not none and roll d3 is above YOU.arm"
        " / roll d2 is YOU.arm / YOU.arm is 2 or more",
        "set YOU.arm = none / set YOU.arm = roll d2",
        "(if YOU.arm is none: 0  else: YOU.arm) / (if YOU.arm is 1: 0  else: YOU.arm)",
        ("read YOU.arm", "1", "2, none"),
    ),
    "tries": Part(
        "state tries: 0-2 = 1",
        {"tries": [0, 1, 2]},
        "tries is 0 / tries is 1-2 / tries is 1 or less / roll d2 is tries",
        "set tries = tries - 1 at least 0 / set tries = roll d2 / set tries = 1"
        " / set tries = tries + 1 at most 2 / set tries = tries * 2",
        "tries",
        ("read tries", "0", "1 to 2"),
    ),
    "wet": Part(
        "state wet: yes or no = no",
        {"wet": [False, True]},
        "wet / wet is no",
        "set wet = yes / set wet = not wet / set wet = roll d2 is 1",
    ),
    "texts": Part(
        'state park: text = none\nrating home: text = "x"',
        {"park": [None, "x", "p"], "ME.home": ["X", "P", "q"]},
        'park is none / park is "X" / ME.home is not "x" / park is ME.home'
        ' / park is not none or "x" and ME.home is not "x" and park is not ME.home',
        'set park = ME.home / set park = none / set ME.home = "x" / set ME.home = park',
        rows=("read park", '"x"', "otherwise"),
    ),
    "names": Part(
        "",
        {"ME.name": ["", "Al", "Bo"], "YOU.name": ["", "al", "Bo", "Cy"]},
        'ME.name is YOU.name / ME.name is "Al" / YOU.name is not "AL" or ""'
        ' / ME.name is not YOU.name and ME.name is not "Al" or "" and YOU.name is not "Al" or ""',
    ),
    "card": Part(
        "card bat on d2: hot, cold",
        {"ME.bat": ["hot 1-2", "cold 1-2", "hot 1, cold 2", "cold 1, hot 2"]},
        "ME.bat(1) is hot / ME.bat(2) is hot / ME.bat(roll d2) is cold / ME.bat(roll d3) is none"
        " / ME.bat(1) is ME.bat(2) and ME.bat(roll d2) is not ME.bat(1)",
        rows=("read ME.bat(roll d2)", "hot", "cold"),
    ),
    "feed": Part(
        "rating feed: putout",
        {"YOU.feed": ["6-4", "SS", "5-3", None]},
        "YOU.feed is 6-4 / YOU.feed is not SS / YOU.feed is none / YOU.feed is not 6-4 or SS",
        "set YOU.feed = 6-4 / out(batter, by YOU.feed)",
        rows=("read YOU.feed", "6-4", "otherwise"),
        baseball=True,
    ),
    # Read of whichever man is at hand, so that every runner has one.
    "legs": Part(
        "rating legs: fast > slow",
        {f"{who}.legs": ["fast", "slow"] for who in ("batter", "first", "second", "third", "P")},
        "MAN.legs is fast / P.legs is slow / second is occupied and second.legs is above P.legs"
        " / lead is not none and lead.legs is batter.legs",
        "set MAN.legs = slow / set P.legs = fast",
        baseball=True,
    ),
    "clock": Part(
        "",
        {"inning": [1, 2], "runs": [0, 1]},
        "inning is 1 / runs is above 0",
        baseball=True,
    ),
}

# These are for the `Extras` writer alone.
EXTRA_PARTS = {
    "pool": Part(
        "state pool: 0-2 = 1",
        {"pool": [0, 1, 2]},
        "roll pool two is 2 / roll (pool at least 1) two keep lowest is 1 / 2 mod pool is 0"
        " / roll pool coin keep highest is heads or better",
        'set pool = (pool + 1) mod 3 / set pool = roll two / "has" pool "left"',
        "(2/(pool at least 1)) / pool/2 / roll pool two",
        ("roll pool two", "0-1", "otherwise"),
    ),
    "power": Part(
        "rating power: d3 > two",
        {"YOU.power": ["d3", "two"]},
        "roll YOU.power is 2 / roll (YOU.power + 1) is 3",
        'set YOU.power = YOU.power - 1 / YOU.power "die"',
        "roll YOU.power",
    ),
    "ranges": Part(
        "card hand on d3: up, down",
        {"ME.hand": [f"{a} 1, {b} 2, {c} 3" for a, b, c in product(("up", "down"), repeat=3)]},
        "top of ME.hand(up) is 2 / bottom of ME.hand(down) is none / ME.hand(2) is up"
        " / size of ME.hand(up) is 1 / roll d3 is top of ME.hand(1)"
        " / ME.hand(roll d3) with up widened by 1 is down / ME.hand(3) with down moved by -1 is up"
        " / ME.hand(2) with up narrowed by 1 with down moved by 1 is up"
        " / ME.hand(1) is up and top of ME.hand(up) + 1 is 3",
        numbers="size of ME.hand(down) / bottom of ME.hand(3) / top of ME.hand(down)",
    ),
    "mark": Part(
        'rule mark(n: 1-2)\n  "marked"\nrule marked = mark.n is not none',
        {"mark.n": [None, 1, 2]},
        "marked / mark.n is 1 / mark.n is 2 / marked and mark.n is above roll d2",
        "mark(1) / mark(2) / mark(roll d2)",
        "(if marked: mark.n  else: 0)",
    ),
}
EXTRA_TESTS = """roll 2d2kh1 is 1 / roll two exploding up to 1 times is 3 / roll 2 two is 3
 / roll 2 coin keep highest is heads / NUMBER mod 2 is 1 / NUMBER/2 is 0""".replace("\n", "")
EXTRA_VERBS = {
    "add_out": "",
    "stolen(batter)": "base_of(batter) is first",
    "caught(batter)": "base_of(batter) is first",
    "error(C); advance(on_base)": "",
}

# A chart's argument: its declaration, every value, what a call may pass, and tests of it.
# The players depend on the game.
ARGUMENTS = {
    "grade": (
        "grade: A or B or none",
        ["A", "B", None],
        "A / B / none",
        "grade is A / grade is none / grade is not B",
    ),
    "hard": ("hard = no", [False, True], "yes / no / TEST", "hard / not hard"),
    "size": ("size: 1-2", [1, 2], "1 / roll d2 / NUMBER at most 2 at least 1", "size is 2"),
    "side": ("side", ["left", "right"], "left / right", "side is left"),
    "who": ("who: player", None, "ME / YOU", "who is YOU"),
    "word": ("word: text", ["x", "Z"], '"x" / "z"', 'word is "X" / word is not "x"'),
}
BASEBALL_ARGUMENTS = {
    "by": ("by: putout", ["6-3", "C", "4", None], "6-3 / C / none", "by is 6-3 / by is C or none"),
    "runner": ("runner", ["batter", "first", "second", "third"], "MAN", "runner is out"),
    "base": ("base", ["first", "second", "third", "home"], "home", "base_of(MAN) is base"),
    "hit": ("hit", ["single", "double", "triple", "home_run"], "double", "hit is double or better"),
    "where": ("where: outfielder", ["LF", "CF", "RF"], "LF / RF", "where is CF"),
    "fielder": ("fielder", "P C 1B 2B 3B SS LF CF RF".split(), "SS / C", "fielder is SS or LF"),
}

BASEBALL_TESTS = """first is occupied / second is open / third is occupied / outs is 2 / outs is 0
 / runners_on is 0 / runners_on is 2 or more / side_retired / MAN is out / MAN is not blocked
 / lead is none / lead is second / lead_on_base is not none / next_behind(MAN) is batter
 / base_of(MAN) is second / base_of(batter) is none / result is hold or advance""".replace("\n", "")
BASEBALL_NUMBERS = "outs / runners_on / bases_gained(MAN)"

_UP = "batter is not out and base_of(batter) is none"
_THERE = "lead_on_base is not none"
# Each step, with a test that mostly makes it safe.
VERBS = {
    "hold": "",
    "balk": "",
    "wild_pitch; advance(runners)": "",
    "passed_ball": "",
    "error(C)": "",
    "advance(on_base)": "",
    "advance(others, 0)": "",
    "advance(forced)": "",
    "advance(everyone, 2)": "",
    "push(behind(third))": "",
    "push(first, NUMBER at most 2 at least 0)": "first is occupied and first is not out",
    "score(lead_on_base)": _THERE,
    "stolen(lead_on_base)": _THERE,
    "out(lead_on_base, by 6-4)": _THERE,
    "caught(lead_on_base, by C)": _THERE,
    "picked_off(first)": "first is occupied and first is not out",
    "out(MAN)": "base_of(MAN) is not none",
    "out(everyone)": "",
    "out(batter, by 6-3)": _UP,
    "strikeout": _UP,
    "walk": _UP,
    "hit_by_pitch": _UP,
    "hit(single)": _UP,
    "hit(double, LF, runners 3)": _UP,
    "hit(home_run)": _UP,
    "credit(sacrifice); out(batter)": _UP,
    "credit(sacrifice_fly); out(batter, by LF)": _UP,
    "credit(fielders_choice); advance(batter)": _UP,
    "place(P, third)": "third is open",
    "place(BENCH, second)": "second is open",
}
