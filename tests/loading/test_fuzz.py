"""Damaged files raise only our own errors."""

import contextlib
import random
import re

import pytest
from agreement.generator import Writer
from click.testing import CliRunner
from scenes import ROOT

import rulesdsl
from rulesdsl import RulesError
from rulesdsl.cli import main

SAMPLES = [path.read_text() for path in sorted((ROOT / "examples").rglob("*.rules"))]
YAML = [path.read_text() for path in sorted((ROOT / "examples").rglob("*.yaml"))]
JUNK = [
    *'|":;,()[]{}&*!#=>-\\\t\n',
    "\n  ",
    "0",
    "00",
    "-1",
    "1e9",
    "none",
    "otherwise",
    "é",
    "²",
    "<<",
    '""',
]


def damaged(rng, samples):
    pieces = re.findall(r"\w+|\s+|.", rng.choice(samples))
    pool = re.findall(r"\w+|.", rng.choice(samples)) + JUNK
    for _ in range(rng.randint(1, 3)):
        index = rng.randrange(len(pieces))
        pieces[index : index + rng.choice((0, 1, 1, 3))] = rng.sample(pool, rng.choice((0, 1, 1)))
    return "".join(pieces)


@pytest.mark.parametrize("seed", range(2))
def test_rules(write, seed):
    rng, refused = random.Random(seed), 0
    samples = SAMPLES + [Writer(rng).rules() for _ in range(10)]
    for _ in range(60):
        text = damaged(rng, samples)
        try:
            rules = rulesdsl.load(write("fuzz.rules", text))
        except RulesError as error:
            refused += 1
            assert all(each.line and each.file and str(each) for each in error.diagnostics), text
            continue
        rulesdsl.run_tests("fuzz.rules")
        for chart in list(rules.charts)[-2:]:
            assert rules.source(chart)
            with contextlib.suppress(RulesError):
                rules.roll(
                    chart, {"first": {}}, seed=1, ask=lambda question: (*question.choices, "x")[0]
                )
    assert 0 < refused < 120


@pytest.mark.parametrize("seed", range(2))
def test_manifests_and_states(write, seed):
    rng, statuses = random.Random(seed), set()
    for _ in range(100):
        name = write("fuzz.yaml", damaged(rng, YAML))
        for words in (["list", name], ["roll", "replay", "umpire", "number=20", "--state", name]):
            statuses.add(CliRunner().invoke(main, words, catch_exceptions=False).exit_code)
    assert statuses == {0, 2}
