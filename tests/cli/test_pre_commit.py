"""The pre-commit hooks that a league can install."""

import re

import yaml
from scenes import ROOT

from rulesdsl.sheets import SUFFIXES


def test_the_pre_commit_hooks_run(cli, write):
    write("mine.rules", 'chart c\n  "fine"\n')
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        files = ["mine.rules"] * hook.get("pass_filenames", True)
        assert re.search(hook["files"], "mine.rules")
        cli(*hook["entry"].split()[1:], *files)


def test_the_pre_commit_hook_runs_for_all_that_check_reads():
    hook = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]
    suffixes = [*SUFFIXES, ".rules", ".yaml", ".yml", ".CSV"]
    assert [each for each in suffixes if not re.search(hook["files"], f"a{each}")] == []
