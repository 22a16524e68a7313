"""Wrong usage and bad input give a message, status 2, and nothing on standard output."""

import pytest

STEAL = "roll sandlot.rules steal"
COMMANDS = {
    "situations": [
        f"{STEAL} first.sp=Q",
        f"{STEAL} first=yes --dice 3",
        f"{STEAL}",
        f"{STEAL} first.sp B",
        f"{STEAL} outs.sp=B",
        f"{STEAL} --state nowhere.yaml",
        f"{STEAL} --state bad-state.yaml",
        "roll digits.rules --dice 19",
        "odds statis-pro triple --by first.spd",
        "game statis-pro SLN KCA margin=9",
    ],
    "names": [
        "rol",
        "roll statis",
        "roll statis-pro",
        "roll statis-pro left_right",
        "roll statis-pro steal_second --with second-editon",
        "game statis-pro SLN KCX",
        "game replay A B",
        "check nowhere",
    ],
    "options": [
        "odds statis-pro triple --of out",
        "diff replay --seed 1",
        "diff replay",
    ],
}


def assert_only_messages(text):
    assert [line for line in text.splitlines() if line and line[0] not in "$!"] == []


@pytest.mark.parametrize("subject", COMMANDS)
def test_bad_input(samples, transcript, snapshot, subject):
    text = transcript(*COMMANDS[subject], status=2)
    assert_only_messages(text)
    snapshot(text, f"snapshots/usage-{subject}.txt")


def test_a_folder_with_no_rules(write, transcript, snapshot):
    write("notes/rota", "Al brings the dice.\n")
    text = transcript("test notes", "fmt --check notes", status=2)
    assert_only_messages(text)
    snapshot(text, "snapshots/usage-no-rules.txt")
