"""What a league's CI relies on: faults on its own lines, its cards, its hooks and its files."""

import json
import os
import re
import subprocess
import sys
import unicodedata

import pytest
import yaml
from scenes import ROOT

import rulesdsl
from rulesdsl.sheets import SUFFIXES

LAYER = "layer mine for statis-pro\n"
ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
CARDS = "name,batting K,batting ROE,batting Out\nCole,11-18,21,22-88\n"
NEW_RESULT = (
    f"{LAYER}  needs full-game\namend batting: ROE or Out\namend batter_card\n  ROE  walk\n"
)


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


def test_sarif_help_needs_no_other_page(cli, write):
    data = json.loads(
        cli("check", write("c.rules", 'chart c\n  "x"\n'), "--format", "sarif").stdout
    )
    for rule in data["runs"][0]["tool"]["driver"]["rules"]:
        assert ".md" not in rule["help"]["text"]
        assert len(rule["help"]["text"]) > len(rule["shortDescription"]["text"]) + 10


def test_cards_are_checked_under_the_league_s_layers(cli, write):
    write("cards/ours.csv", CARDS)
    assert "has no row for 21" in cli("check", "cards", status=1).stdout
    write("mine.rules", NEW_RESULT)
    cli("check", "--strict", "cards/ours.csv", "--with", "mine.rules")
    cli("check", "--strict", "cards", "--with", "mine.rules")
    write("league.yaml", "game: statis-pro\nlayers: [mine.rules]\n")
    cli("check", "--strict", ".")
    cli("check", "--strict", "cards/ours.csv")
    write("league.yaml", "game: statis-pro\n")
    assert "has no row for 21" in cli("check", ".", status=1).stdout


def test_the_pre_commit_hook_runs_for_all_that_check_reads():
    hook = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]
    suffixes = [*SUFFIXES, ".rules", ".yaml", ".yml", ".CSV"]
    assert [each for each in suffixes if not re.search(hook["files"], f"a{each}")] == []


def test_the_workflow_s_actions_run_on_node_24():
    text = (ROOT / "rulesdsl/authoring/workflow.yml").read_text()
    versions = {name: int(n) for name, n in re.findall(r"actions/([\w-]+)@v(\d+)", text)}
    assert versions.keys() == {"checkout", "setup-python"}
    assert versions["checkout"] >= 5 and versions["setup-python"] >= 6


@pytest.mark.parametrize("stray", [b"# \xe9", b"# \x81"])
def test_fmt_leaves_alone_a_file_that_it_cannot_be_sure_of(cli, write, tmp_path, stray):
    data = 'chart c\n      "café"\n'.encode() + stray
    assert "a.rules:3" in cli("fmt", write("a.rules", data), status=2).stderr
    assert (tmp_path / "a.rules").read_bytes() == data
    assert [each.code for each in rulesdsl.check("a.rules")] == ["encoding"]


def test_fmt_changes_no_character_of_a_quotation_or_comment(cli, write, tmp_path):
    words = unicodedata.normalize("NFD", "café") + " co\u00adop\u200b!"
    cli("fmt", write("a.rules", f'chart c\n      "{words}"    # {words}\n'))
    assert (tmp_path / "a.rules").read_text("utf-8") == f'chart c\n  "{words}"  # {words}\n'
    cli("fmt", "--check", "a.rules")


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the locale limit file names")
def test_a_file_name_that_the_locale_cannot_spell(write):
    write("league.yaml", "game: statis-pro\nlayers: [ré gle.rules]\n")
    command = [sys.executable, "-m", "rulesdsl", "check", "league.yaml"]
    done = subprocess.run(command, env=os.environ | ASCII_ONLY, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert "league.yaml:2" in done.stdout and "PYTHONUTF8=1" in done.stdout


def test_yaml_merges_a_list_of_mappings(cli, write):
    text = (
        "first: &a {sp: A, name: Al}\nthird: &b {sp: E, obr: B}\nbatter: {<<: [*a, *b], name: Bo}\n"
    )
    play = cli(
        "roll",
        "statis-pro",
        "bunt_for_hit",
        "third=no",
        "--state",
        write("s.yaml", text),
        "--dice",
        88,
        "--json",
    )
    batter = json.loads(play.stdout)["state"]["batter"]
    assert batter == {"name": "Bo", "sp": "A", "obr": "B", "bunted": True}
    write("league.yaml", "game: replay\n<<: [{season: 1955}]\n")
    assert rulesdsl.load("league.yaml").season == "1955"
    write("league.yaml", "game: replay\n<<: 1955\n")
    assert "only mappings" in cli("list", "league.yaml", status=2).stderr


@pytest.mark.parametrize("place", [0, 7, 30])
def test_the_cause_is_found_among_many_declarations(write, place):
    hooks = [f'before balk\n  "b{number}"\n' for number in range(30)]
    hooks.insert(place, "before stolen(runner)\n  out(runner)\n")
    found = rulesdsl.check(write("mine.rules", LAYER + "".join(hooks)))
    assert {each.line for each in found if "already out" in each.message} == {2 + 2 * place}


def test_an_older_manifest_does_not_hide_a_fault_in_the_cards(write):
    write("cards.csv", "name,grit,batting K,batting Out\nCole,hgih,11-18,21-88\n")
    write("mine.rules", f"{LAYER}rating grit: high > low\n")
    write("now.yaml", "game: statis-pro\nlayers: [mine.rules]\n")
    write("before.yaml", "game: statis-pro\n")
    assert [(each.file, each.code) for each in rulesdsl.check(".")] == [
        ("cards.csv", "unknown-value")
    ]


def test_teams_that_lack_a_rating_are_warned_of(write):
    write("cards.csv", (ROOT / "tests/released/cards.csv").read_bytes())
    rule = "before triple\n  if batter.grit is low: hold\n"
    write("mine.rules", f"{LAYER}rating grit: high > low\n{rule}")
    (found,) = rulesdsl.check("cards.csv", layers=["mine.rules"])
    assert (found.severity, found.file) == ("warning", "cards.csv") and "grit" in found.message
    write("mine.rules", f"{LAYER}rating grit: high > low = low\n{rule}")
    assert rulesdsl.check("cards.csv", layers=["mine.rules"]) == []


@pytest.mark.parametrize(
    ("words", "encoding"), [("Díaz", "mac-roman"), ("Иван", "cp1251"), ("café", "cp1252")]
)
def test_fmt_keeps_an_8_bit_encoding(cli, write, tmp_path, words, encoding):
    cli("fmt", write("a.rules", f'chart c\n      "{words}"\n'.encode(encoding)))
    assert (tmp_path / "a.rules").read_text(encoding) == f'chart c\n  "{words}"\n'


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the locale limit file names")
def test_accents_in_a_path_outlast_that_locale(write, tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "rulesdsl", *words]
        return subprocess.run(command, env=os.environ | ASCII_ONLY, capture_output=True).stdout

    write("cassé.rules", "chart c\n  oops\n")
    assert b'"cass%C3%A9.rules"' in run("check", "cassé.rules", "--format", "sarif")
    assert "file=cassé.rules".encode() in run("check", "cassé.rules", "--format", "github")
    run("new", "Montréal")
    assert "name: Montréal" in (tmp_path / "Montréal/league.yaml").read_text("utf-8")
