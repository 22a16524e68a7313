"""The cache of parsed files saves time and changes no answer."""

import subprocess
import sys

from scenes import ROOT

import rulesdsl
from rulesdsl.loading.card_files import conventions_of, read_sheets
from rulesdsl.loading.kept_cards import roster_of
from rulesdsl.loading.ruleset import linked
from rulesdsl.sheets.rosters import Roster


def test_the_cache_is_never_stale_and_survives_damage(write, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESDSL_CACHE", str(tmp_path / "cache"))
    for word in ("one", "two", "one"):
        assert rulesdsl.load(write("a.rules", f"chart c\n  result {word}\n")).roll().result == word
    entries = list((tmp_path / "cache").iterdir())
    assert len(entries) == 2
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"one", b"bad"))
    assert rulesdsl.load("a.rules").roll().result == "one"
    monkeypatch.setenv("RULESDSL_CACHE", write("not-a-folder", ""))
    assert rulesdsl.load("a.rules").roll().result == "one"


def test_a_second_run_imports_no_reader(write, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESDSL_CACHE", str(tmp_path / "cache"))
    write("league.yaml", "game: replay\nlayers: [mine.rules]\n")
    write("mine.rules", "layer mine for replay\n")
    code = (
        "import sys, rulesdsl; rulesdsl.load(sys.argv[1])\n"
        "print(sorted({'chardet', 'jsonschema', 'lark', 'yaml'} & set(sys.modules)))"
    )

    def imported(rules):
        return subprocess.check_output([sys.executable, "-c", code, rules], text=True)

    assert imported("league.yaml") == "['chardet', 'jsonschema', 'lark', 'yaml']\n"
    assert imported("league.yaml") == "[]\n"
    assert imported("mine.rules") == "[]\n"


def test_a_file_with_a_fault_has_it_every_time(write):
    write("league.yaml", "game: replay\nlayer: []\n")
    write("mixed.rules", 'chart c\n  "é"\n'.encode() + b"# \xe9\n")
    for _ in range(2):
        assert [each.code for each in rulesdsl.check(".")] == ["schema", "encoding"]


def test_kept_cards_are_the_cards_and_follow_the_sheet_and_the_ratings(write, house):
    text = (ROOT / "rules/statis-pro/cards/1985.csv").read_text()
    text = "".join(text.splitlines(keepends=True)[:80])

    def players(rules, read):
        sheets = read_sheets(["cards.csv"])
        game = linked(rules).assembly.choice.game
        roster = read(sheets, linked(rules).program.ratings, conventions_of(game))
        return [each._replace(span=(each.span.place, each.span.text)) for each in roster.players]

    plain, wider = house(""), house("rating plays: 0-999 = 0\n")
    for sheet in (text, text.replace("Hubbard", "Cupboard")):
        write("cards.csv", sheet)
        for rules in (plain, wider, plain):
            assert players(rules, roster_of) == players(rules, Roster)
