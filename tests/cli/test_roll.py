"""`rulesdsl roll`: the situation that it takes, and how it tells the play."""

import os
import subprocess
import sys

import pytest
from published import valid
from scenes import ROOT

STEAL = ("roll", "statis-pro", "steal_second")


def test_roll_tells_the_play(samples, transcript, snapshot):
    text = transcript(
        "roll statis-pro steal_second first=Cole FIRST.SP=b c.arm=ta outs=1 --dice 62,11",
        "roll sandlot.rules steal first=Cole third=Ward --dice 6,1 --explain",
        "roll sandlot.rules steal first=Cole first.sp=B --with jumpy --dice 5 --explain",
        "roll sandlot.rules fly fielder=LF third=Cole third.sp=C LF.arm=strong --dice 3 --explain",
    )
    snapshot(text, "snapshots/roll.txt")


def test_explain_gives_the_line_of_a_shipped_row(cli):
    lines = (ROOT / "rules/statis-pro/steals.rules").read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if text.strip().startswith("62"))
    assert f"steals.rules:{line})" in cli(*STEAL, "first=Cole", "--dice=62", "--explain").stdout


def test_misspelt_keys_are_warned_of(transcript, snapshot):
    text = transcript("roll statis-pro steal_second first.spp=A out=1 mood=fine --dice 11")
    snapshot(text, "snapshots/roll-misspelt-keys.txt")


def test_plays_chain_through_json(cli):
    first = cli(*STEAL, "first.name=Zoë 🏃", "--dice", "11", "--json")
    valid(first, "play")
    second = cli(
        "roll",
        "statis-pro",
        "steal_third",
        "--state",
        "-",
        "--dice=62",
        "--json",
        input=first.stdout,
    )
    assert {"type": "run", "player": "Zoë 🏃"} in valid(second, "play")["events"]


def test_users_text_cannot_command_the_terminal(cli):
    assert "\x1b" not in cli(*STEAL, "first=\x1b[2J\x1b]0;x\x07", "--dice", "11").stdout


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_for_what_is_missing():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "rulesdsl", *STEAL, "first=Cole", "--dice", "ask"]
    os.write(ours, b"19\n24\nb\n")
    done = subprocess.run(command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, timeout=60)
    prompts = os.read(ours, 4096).decode()
    assert b"Cole steals second" in done.stdout
    assert prompts.count("roll d88 (11-88)") == 2
    assert "first.sp (A, B, C, D or E)" in prompts
