"""A fault that a layer causes in a shipped file is reported on the layer's line."""

import re

import pytest
from scenes import ROOT

import rulesdsl

LAYER = "layer mine for statis-pro\n"


def test_each_fault_in_a_shipped_file_is_on_the_line_that_caused_it(cli, write):
    text = f"{LAYER}amend obr: E > F\nrating calm: yes or no = no\namend throw: T2 > T1\n"
    write("mine.rules", text)
    found = rulesdsl.check("mine.rules")
    lines = {(each.file, each.line, re.search(r"for (\w+)", each.message)[1]) for each in found}
    assert lines == {("mine.rules", 2, "F"), ("mine.rules", 4, "T1")}
    for form in ("github", "sarif"):
        assert str(ROOT) not in cli("check", "mine.rules", "--format", form, status=1).stdout
    with pytest.raises(rulesdsl.CheckError) as refusal:
        rulesdsl.load("mine.rules")
    assert {each.file for each in refusal.value.diagnostics} == {"mine.rules"}


def test_so_is_one_that_only_a_play_shows(write):
    text = f"{LAYER}replace two_out_bonus = 10\nreplace catcher_to_lead_base = 2-4\n"
    text += "amend going_to\n  | home | first |\n"
    found = [each for each in rulesdsl.check(write("mine.rules", text)) if each.command]
    assert {(each.file, each.line) for each in found} == {("mine.rules", 4)}


@pytest.mark.parametrize("place", [0, 7, 30])
def test_the_cause_is_found_among_many_declarations(write, place):
    hooks = [f'before balk\n  "b{number}"\n' for number in range(30)]
    hooks.insert(place, "before stolen(runner)\n  out(runner)\n")
    found = rulesdsl.check(write("mine.rules", LAYER + "".join(hooks)))
    assert {each.line for each in found if "already out" in each.message} == {2 + 2 * place}
