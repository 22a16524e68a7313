"""`rulesdsl odds`, for one situation and across ratings."""

import json

from published import valid
from scenes import ROOT


def test_odds(cli):
    words = ("odds", "statis-pro", "steal_second", "first.sp=A", "C.arm=TA")
    assert {"31/64", "5/32"} <= {
        o["probability"] for o in valid(cli(*words, "--json"), "odds")["outcomes"]
    }


def test_odds_as_text(samples, transcript, snapshot):
    text = transcript(
        "odds statis-pro steal_second first.sp=A C.arm=TA",
        "odds sandlot.rules fly fielder=LF third.sp=A LF.arm=strong",
    )
    snapshot(text, "snapshots/odds.txt")


def test_odds_by_as_text(samples, transcript, snapshot):
    text = transcript(
        "odds sandlot.rules steal --by first.sp C.arm=strong",
        "odds sandlot.rules steal --by first.sp,C.arm --of stolen_base",
        "odds statis-pro bunt_for_hit --by batter.obr",
    )
    snapshot(text, "snapshots/odds-by.txt")


def test_odds_by(cli):
    text = cli("odds", "statis-pro", "steal_second", "--by", "first.sp,C.arm", "--of", "out").stdout
    # 13, 10 and 6 faces of 64, whatever the runner.
    assert [line.split()[1:] for line in text.splitlines()[2:7]] == [["20.3%", "15.6%", "9.4%"]] * 5
    data = json.loads(
        cli("odds", "statis-pro", "bunt_for_hit", "--by", "batter.obr", "--json").stdout
    )
    assert [bool(cell["outcomes"]) for cell in data["cells"]] == [True, True, False, False, False]


def test_odds_show_the_values_that_change(write, transcript, snapshot):
    write("gridiron.rules", (ROOT / "examples/gridiron.rules").read_text())
    text = transcript(
        "odds gridiron.rules rush back.power=d4",
        "odds gridiron.rules drive to_goal=12",
        "roll gridiron.rules rush --dice 4",
    )
    snapshot(text, "snapshots/odds-values.txt")
