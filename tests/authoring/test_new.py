"""What `new` writes is sound, and overwrites nothing."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from scenes import ROOT

import rulesdsl


def assert_sound(cli):
    cli("check", "--strict", ".")
    assert cli("test", ".").stdout.endswith(" passed, 0 failed\n")
    cli("fmt", "--check", ".")


@pytest.mark.parametrize(
    "words",
    [
        ("mine", "--for", "statis-pro"),
        ("My Rule.rules", "--for", "replay"),
        ("mine", "--for", "replay", "--chart", "column_6", "--season", "1955"),
        ("mine", "--chart", "clutch_batting", "--with", "second-edition"),
        ("no: 1",),
        ("sunday", "--league", "--for", "replay", "--season", "1961(2)"),
    ],
)
def test_what_new_writes_is_sound_and_nothing_is_overwritten(cli, write, tmp_path, words):
    cli("new", *words)
    assert_sound(cli)
    assert not cli("test", ".").stdout.startswith("0 passed")
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert "already there" in cli("new", *words, status=2).stderr
    assert files == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize("game", ["statis-pro", "replay"])
def test_every_chart_printed_as_source_plays_as_before(cli, write, game):
    rules = rulesdsl.load(game)
    names = {name for chart, info in rules.charts.items() for name in (chart, *info.uses)}
    text = "\n".join(cli("show", game, name, "--amend").stdout for name in sorted(names))
    after = rulesdsl.load(write("all.rules", f"layer all for {game}\n\n{text}"))
    changes = rulesdsl.diff(rules, after, given={"outs": 2, "fielder": "LF", "third": "no"})
    assert [change.chart for change in changes if change.status != "unsure"] == []


def every_chart():
    every = ["full-game", "second-edition", "fly-advance", "left-right"]
    for game, layers, season in (("statis-pro", every, None), ("replay", ["relievers"], "1955")):
        for name, info in rulesdsl.load(game, layers=layers, season=season).charts.items():
            words = ["--for", game, "--chart", name, *(["--season", season] if season else [])]
            yield pytest.param(words + (["--with", info.layer] if info.layer else []), id=name)


@pytest.mark.parametrize("words", list(every_chart()))
def test_every_chart_s_starter_is_sound(cli, write, tmp_path, words):
    """To prove a starter for whole games is to prove all of that layer, which is done for two."""
    cli("new", "mine", *words)
    if "full-game" in words and not {"plate_appearance", "turn_at_bat"} & set(words):
        assert rulesdsl.load("mine.rules").warnings == ()
        cli("test", "mine.rules")
        cli("fmt", "--check", "mine.rules")
    else:
        assert_sound(cli)
    assert "in words" not in (tmp_path / "mine.rules").read_text()


TOSS = "layer mine for statis-pro\nchart toss\n  roll d6\n    1-6  hold\n"


def test_a_starter_needs_the_house_rule_that_it_comes_from(cli, write):
    cli(
        "new", "next", "--for", "statis-pro", "--chart", "toss", "--with", write("mine.rules", TOSS)
    )
    cli("check", "--strict", "next.rules")
    cli("test", "next.rules")


def test_a_league_starts_with_the_layers_and_chart_given(cli, write, tmp_path):
    layers = ["--with", "fly-advance", "--with", write("mine.rules", TOSS)]
    cli("new", "ours", "--league", "--chart", "steal_second", *layers)
    on = {name for name, layer in rulesdsl.load("ours").layers.items() if layer.on}
    assert on == {"fly-advance", "mine", "house"}
    assert "amend steal_second" in (tmp_path / "ours/house.rules").read_text()


def test_the_workflow_s_actions_run_on_node_24():
    text = (ROOT / "rulesdsl/authoring/workflow.yml").read_text()
    versions = {name: int(n) for name, n in re.findall(r"actions/([\w-]+)@v(\d+)", text)}
    assert versions.keys() == {"checkout", "setup-python", "upload-pages-artifact", "deploy-pages"}
    assert min(versions.values()) >= 5 and versions["setup-python"] >= 6


def test_the_workflow_sums_up_a_pull_request(cli, write, monkeypatch):
    """Replay has no whole games, so this is also the way on which `--worth` fails."""
    cli("new", "ours", "--league", "--for", "replay")
    monkeypatch.chdir("ours")
    shutil.copytree(".", ".before")
    Path("house.rules").write_text("layer house for replay\nafter umpire\n  error(P)\n")
    steps = yaml.safe_load(Path(".github/workflows/rules.yml").read_text())["jobs"]["check"][
        "steps"
    ]
    script = f'rulesdsl() {{ "{sys.executable}" -m rulesdsl "$@"; }}\n{steps[-1]["run"]}'
    subprocess.run(
        ["bash", "-ec", script], env=os.environ | {"GITHUB_STEP_SUMMARY": "s"}, check=True
    )
    assert "after umpire" in Path("s").read_text().partition("### What differs")[2]


def test_a_league_started_from_a_house_rule_keeps_it(cli, write):
    write("wild.rules", "layer wild for statis-pro\namend steal_second\n  88  balk\n")
    cli("new", "sunday", "--league", "--for", "wild.rules", "--chart", "triple")
    layers = rulesdsl.load("sunday").layers
    assert layers["wild"].on and layers["house"].on
