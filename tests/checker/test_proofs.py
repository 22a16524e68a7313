"""Proofs of rules that a program has to write, and the commands that show faults."""

import shlex
from pathlib import Path

import pytest

import rulesdsl

LAYER = "layer mine for statis-pro\n"


@pytest.mark.parametrize(
    "name",
    [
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
