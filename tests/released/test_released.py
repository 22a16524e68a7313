"""What users stored with an earlier release still opens, and gives the answers that it gave."""

import json
import shlex

import pytest
from scenes import ROOT

FOLDER = ROOT / "tests/released"
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


def as_far_as(old, new):
    """The new answer, without the keys that have been added since the old one."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


@pytest.mark.parametrize("command", ANSWERS)
def test_the_answer_stands(cli, monkeypatch, command):
    monkeypatch.chdir(FOLDER)
    answer = json.loads(cli(*shlex.split(command)).stdout)
    assert as_far_as(ANSWERS[command], answer) == ANSWERS[command]


def test_its_rules_still_pass_their_tests_and_are_still_laid_out(cli):
    assert cli("test", FOLDER).stdout.endswith(" passed, 0 failed\n")
    cli("fmt", "--check", FOLDER)
