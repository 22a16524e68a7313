"""The manual's rules pass `check` and `test`, and its commands print what it shows."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from manual import PAGES, blocks
from scenes import ROOT

import rulesdsl
from rulesdsl import limits
from rulesdsl.baseball.vocabulary import BASEBALL


def text_of(page):
    return (ROOT / "docs" / page).read_text()


@pytest.mark.parametrize("page", [p for p in PAGES if p.name != "codes.md"], ids=lambda p: p.name)
def test_a_page(cli, write, tmp_path, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
    for language, name, text in blocks(page.read_text()):
        if language == "rules":
            name = write(name or "snippet.rules", text)
            assert rulesdsl.check(name) == [], text
            assert rulesdsl.run_tests(name).passed, text
        elif name:
            write(name, text)
        elif language == "python":
            exec(text, {})
        for command in re.split(r"(?m)^\$ ", text)[1:] if language == "console" else ():
            line, *shown = command.splitlines()
            output = cli(*shlex.split(line)[1:]).output
            assert [each for each in shown if each not in output] == [], output


def test_the_readme_quotes_the_real_chart_and_ci_runs_its_test_command():
    shown = {block.language: block.text for block in blocks(PAGES[0].read_text())}
    chart = (ROOT / "rules/statis-pro/steals.rules").read_text().splitlines()
    assert set(shown["text"].splitlines()) <= set(chart)
    assert shown["sh"].splitlines()[1].split(" && ")[-1] in (ROOT / ".ci/run").read_text()


def test_the_reference_pages_are_whole():
    words = [*BASEBALL.verbs, *BASEBALL.queries, *BASEBALL.events, *BASEBALL.kinds]
    assert [word for word in words if f"`{word}" not in text_of("baseball.md")] == []
    assert [name for name in rulesdsl.__all__ if name not in text_of("python.md")] == []
    numbers = [value for name, value in vars(limits).items() if name.isupper()]
    assert [number for number in numbers if f"{number:,}" not in text_of("limits.md")] == []


def test_every_judgement_call_is_listed_and_can_be_replaced():
    rules = "".join(path.read_text() for path in (ROOT / "rules").rglob("*.rules"))
    calls = re.findall(r"# Judgement call: .*\nrule (\w+)", rules)
    replaced = "".join(path.read_text() for path in (ROOT / "examples/other-calls").iterdir())
    assert sorted(calls) == sorted(re.findall(r"(?m)^\| `(\w+)`", text_of("rulings.md")))
    assert sorted(calls) == sorted(re.findall(r"(?m)^replace (\w+)", replaced))


def test_the_example_script_and_states(cli):
    output = subprocess.check_output([sys.executable, ROOT / "examples/embed.py"], text=True)
    assert "Chance of an out: 5/32" in output
    states = ROOT / "examples/states"
    cli("odds", "statis-pro", "hit_and_run", "--state", states / "late-and-close.yaml")
    cli(
        "odds",
        "replay",
        "third_base_coach",
        "fielder=LF",
        "--state",
        states / "runner-on-second.yaml",
    )
