import json
import os
import subprocess
import sys

import jsonschema
import pytest
from scenes import ROOT

STEAL = ("roll", "statis-pro", "steal_second")


def valid(result, schema):
    data = json.loads(result.stdout)
    jsonschema.validate(data, json.loads((ROOT / f"schemas/{schema}.schema.json").read_text()))
    return data


def test_roll_tells_the_play(cli):
    result = cli(
        *STEAL, "first=Cole", "FIRST.SP=b", "c.arm=ta", "outs=1", "--dice", "62,11", "--explain"
    )
    assert "Cole steals second. Error on the catcher. Cole goes to third." in result.stdout
    assert "Cole on third. 1 out. 0 runs." in result.stdout
    lines = (ROOT / "rules/statis-pro/steals.rules").read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if text.strip().startswith("62"))
    assert f"steals.rules:{line})" in result.stdout
    assert "before using 11" in result.stderr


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


def test_odds(cli):
    words = ("odds", "statis-pro", "steal_second", "first.sp=A", "C.arm=TA")
    assert {"31/64", "5/32"} <= {
        o["probability"] for o in valid(cli(*words, "--json"), "odds")["outcomes"]
    }
    text = cli(*words).stdout
    assert "33/64  51.6%" in text
    assert "out 20.3%" in text


def test_odds_by(cli):
    text = cli("odds", "statis-pro", "steal_second", "--by", "first.sp,C.arm", "--of", "out").stdout
    # 13, 10 and 6 faces of 64, whatever the runner.
    assert [line.split()[1:] for line in text.splitlines()[2:7]] == [["20.3%", "15.6%", "9.4%"]] * 5
    data = json.loads(
        cli("odds", "statis-pro", "bunt_for_hit", "--by", "batter.obr", "--json").stdout
    )
    assert [bool(cell["outcomes"]) for cell in data["cells"]] == [True, True, False, False, False]


def test_list_and_show(cli):
    assert "statis-pro" in cli("list").stdout
    assert all(
        word in cli("list", "replay").stdout for word in ("column_6", "relievers", "1961(2)")
    )
    shown = cli("show", "replay", "column_6", "--season", "1955").stdout
    assert "looping_fly(CF, relay 8-2-6)  # old-seasons" in shown
    assert "see_chart_book" in shown.split("Results:")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((*STEAL, "first.sp=Q"), "give it A, B, C, D or E"),
        ((*STEAL, "first=yes", "--dice", "16"), "add first.sp=A"),
        ((*STEAL, "first=yes", "--dice", "19"), "last digit is 1 to 8"),
        ((*STEAL,), "there is no runner on first"),
        ((*STEAL, "first.sp", "B"), "KEY=VALUE"),
        ((*STEAL, "outs.sp=B"), "has no ratings"),
        ((*STEAL, "--state", "nowhere.yaml"), "cannot read nowhere.yaml"),
        ((*STEAL, "--with", "second-editon"), "did you mean `second-edition`"),
        (("roll", "statis-pro", "left_right"), "--with left-right"),
        (("roll", "statis"), "did you mean `statis-pro`"),
        (("roll", "statis-pro"), "name a chart"),
        (("odds", "statis-pro", "triple", "--by", "first.spd"), "did you mean `first.sp`"),
        (("rol",), "did you mean `roll`"),
        (("check", "nowhere"), "no file or folder"),
        (("test", ROOT / ".ci"), "there are no rules"),
        (("fmt", "--check", ROOT / ".ci"), "no .rules files"),
        (("odds", "statis-pro", "triple", "--of", "out"), "goes with --by"),
        (("diff", "replay", "--seed", "1"), "go with --games"),
        (("game", "statis-pro", "SLN", "KCA", "margin=9"), "no setting `margin`"),
        (("diff", "replay"), "nothing to compare"),
    ],
)
def test_bad_input_is_status_2(cli, words, message):
    result = cli(*words, status=2)
    assert message in result.stderr
    assert not result.stdout


def test_misspelt_keys_are_warned_of(cli):
    result = cli(*STEAL, "first.spp=A", "out=1", "mood=fine", "--dice", "11")
    assert "did you mean first.sp?" in result.stderr
    assert "did you mean outs?" in result.stderr
    assert "mood" not in result.stderr


def test_a_bad_state_file_names_its_line(cli, write):
    result = cli(*STEAL, "--state", write("s.yaml", "outs: 1\nfirst:\n  sp: Z\n"), status=2)
    assert "s.yaml:3:3" in result.stderr
    assert "A, B, C, D or E" in result.stderr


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


def test_a_second_run_imports_no_parser():
    code = (
        "import sys, rulesdsl; rulesdsl.load('replay')\n"
        "print(sorted({'lark', 'jsonschema', 'jsonschema_rs', 'yaml'} & set(sys.modules)))"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2)]
    assert outputs[1] == "[]\n"
