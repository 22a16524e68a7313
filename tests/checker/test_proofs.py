"""Proofs of rules that a program has to write, and the commands that show faults."""

import shlex
from pathlib import Path

import pytest

import rulesdsl

LAYER = "layer mine for statis-pro\n"


@pytest.mark.parametrize(
    "name",
    [
        "endless",
        "none",
        "texts",
        "putouts",
        "layer-with-own-dice",
        "one-rating-only",
        "one-season-only",
        "seasonal-layer",
    ],
)
def test_each_fault_s_command_shows_it(cli, monkeypatch, name):
    monkeypatch.chdir(Path(__file__).parent / "rules")
    faults = rulesdsl.check(f"{name}.rules")
    assert faults
    for each in faults:
        assert f"[{each.code}]" in cli(*shlex.split(each.command)[1:], status=2).stderr


def test_a_value_built_on_itself_many_times_over(write):
    lines = [f"  let a{i + 1} = a{i} at most a{i}" for i in range(40)]
    lines += [f"  let a{i + 1} = a{i} + 0" for i in range(40, 1500)]
    name = write(
        "c.rules",
        "\n".join(["chart c", "  let a0 = roll d6", *lines, "  if a1500 is 1: result one\n"]),
    )
    assert rulesdsl.check(name) == []
    odds = {each.result: str(each.probability) for each in rulesdsl.load(name).odds()}
    assert odds == {"no_change": "5/6", "one": "1/6"}


def test_a_command_that_cannot_tell_two_names_apart_says_so(write):
    text = f'{LAYER}state rain: yes or no = no\nrule look\n  ask rain "Wet?" = no\n'
    text += "  if rain: result wet\nchart c\n  look\n"
    text += "  if rain and result is not wet: advance(third)\n"
    (found,) = rulesdsl.check(write("mine.rules", text))
    assert found.code == "nobody" and "`rain` names two things" in found.help


def test_a_hook_on_the_roll_of_every_plate_appearance_is_proved(write):
    hook = "on roll pb_draw in plate_appearance\n  if die is 4-12: set die = die - 2\n"
    assert rulesdsl.check(write("mine.rules", f"{LAYER}  needs full-game\n{hook}")) == []


def test_what_is_too_wide_is_laid_to_the_line_of_the_house_rule(write):
    text = f'{LAYER}after triple\n  "Wow"\n  if roll d5000 is above roll d5000: "Wow"\n'
    (found,) = rulesdsl.check(write("mine.rules", text))
    assert (found.code, found.file, found.line) == ("not-proved", "mine.rules", 4)


def test_flags_that_nothing_reads_make_no_states(write):
    flags = [f"flag{number}" for number in range(40)]
    steps = "".join(f"  if roll d2 is 1: set {flag} = yes\n" for flag in flags)
    text = f"state {', '.join(flags)}: yes or no = no\nchart c\n{steps}"
    assert rulesdsl.check(write("c.rules", text)) == []


def test_a_fault_at_the_end_of_a_long_chain_comes_with_its_dice(write, cli):
    step = "rule step\n  if roll d6 is 6: set n = n + 1\n"
    text = f"state n: 0-11 = 0\n{step}chart c\n  set n = 0\n" + "  step\n" * 12
    (found,) = rulesdsl.check(write("c.rules", text))
    assert found.command.endswith("--dice=" + ",".join("6" * 12))
    assert "[out-of-range]" in cli(*shlex.split(found.command)[1:], status=2).stderr


def test_a_counter_that_goes_both_ways_has_only_as_many_states_as_values(write):
    text = "state rope: 0-20 = 0\nrule tug\n  roll d6\n"
    text += "    1-3  set rope = rope + 1 at most 20\n    4-5  set rope = rope - 1 at least 0\n"
    text += "    6  set rope = 0\nchart c\n" + "  tug\n" * 40
    assert rulesdsl.check(write("c.rules", text)) == []


PITCH_COUNT = """\
  needs full-game
rating pitches: 0-120 = 0
on roll d88 in plate_appearance
  set P.pitches = P.pitches + roll d6 at most 120
on walk
  set P.pitches = P.pitches + 4
"""


def test_a_wide_counter_in_a_whole_game_is_settled_and_its_slip_found(write):
    (found,) = rulesdsl.check(write("mine.rules", LAYER + PITCH_COUNT))
    assert (found.code, found.line) == ("out-of-range", 7)


def test_a_fault_that_only_a_guess_shows_is_not_reported(write):
    """Nine steps of at most 1 cannot take 0-90 past 99, though they could take any 0-99."""
    text = "state n: 0-99 = 0\nrule step\n  if roll d2 is 1: set n = n + 1\n"
    text += "chart c\n  needs n is 0-90\n" + "  step\n" * 9
    assert rulesdsl.check(write("c.rules", text)) == []
    (found,) = rulesdsl.check(write("c.rules", text + "  step\n"))
    assert "n=90 --dice=1,1,1,1,1,1,1,1,1,1" in found.command
