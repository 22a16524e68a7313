"""Writing a site: what goes into it, and what is left alone."""

import gzip
import html
import json
import re
import subprocess
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest

import rulesdsl
from rulesdsl.workbench import bundles

_program = cache(bundles.program)


@pytest.fixture(autouse=True)
def packed_once(monkeypatch):
    monkeypatch.setattr(bundles, "program", _program)


def unpacked(path):
    index, _, data = gzip.decompress(path.read_bytes()).partition(b"\n")
    files, start = {}, 0
    for name, size in json.loads(index):
        files[name], start = data[start : start + size], start + size
    return files


def settings():
    return json.loads(
        html.unescape(re.search('data-site="(.*?)"', Path("site/index.html").read_text())[1])
    )


def everything():
    return {path: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


def test_only_the_files_that_the_rules_use_are_published(cli, write, tmp_path):
    write("club/league/league.yaml", "game: replay\nlayers: [../house/a.rules, wind.txt]\n")
    write("club/house/a.rules", "layer a for replay\n  needs b\n")
    write("club/house/b.rules", "layer b for replay\n")
    write("club/league/wind.txt", "d4\tWind\n1-4\tCalm\n")
    write("club/house/secret.rules", "layer secret for replay\n")
    write("club/league/dues.csv", "Name,Owes\nAl,5\n")
    cli("site", "club/league", "-o", "site", "--with", "relievers", "--season", "1955")
    files = unpacked(next(Path("site").glob("league-*/*")))
    assert {name for name in files if not name.startswith("cache/")} == {
        "league/house/a.rules",
        "league/house/b.rules",
        "league/league/league.yaml",
        "league/league/wind.txt",
    }
    assert sum(b"layer b for replay" in files[e] for e in files if e.startswith("cache/")) == 1
    wanted = {"rules": "league/league.yaml", "season": "1955", "layers": ["relievers"]}
    assert settings()["choice"] == wanted
    assert not any(
        str(tmp_path).encode() in data for data in (*files.values(), *everything().values())
    )


def test_a_folder_of_cards_gives_up_only_cards(cli, write):
    write("mine/game.rules", "game mine\nuses baseball\nrating sp: A > B\nchart c\n  walk\n")
    write("mine/cards/1990.csv", "name,sp\nAl,A\n")
    write("mine/cards/dues.txt", "Al owes 5")
    assert cli("site", "mine", "-o", "site").output.count("\n  mine/") == 2
    files = unpacked(next(Path("site").glob("league-*/*")))
    assert [e for e in files if e.startswith("league/")] == [
        "league/cards/1990.csv",
        "league/game.rules",
    ]
    write("mine/cards/dues.csv", "Member,Owes\nAl,5\n")
    write("mine/league.yaml", "game: .\ncards: cards\n")
    assert "dues.csv" in cli("site", "mine/league.yaml", "-o", "other", status=2).stderr


@pytest.mark.parametrize(
    ("words", "choice"),
    [
        ("replay --with house", {"rules": "replay", "layers": ["./"]}),
        ("house", {"rules": "./", "layers": []}),
        ("house/deep/a.rules", {"rules": "a.rules", "layers": []}),
        ("replay --with wind.csv", {"rules": "replay", "layers": ["wind.csv"]}),
        ("wind.csv", {"rules": "wind.csv", "layers": []}),
    ],
)
def test_any_rules_can_be_published(cli, write, words, choice):
    write("house/deep/a.rules", "layer a for replay\n")
    write("wind.csv", "d4,Wind\n1-4,Calm\n")
    cli("site", *words.split(), "-o", "site")
    assert settings()["choice"] == choice | {"season": ""}


def test_writing_again_touches_only_its_own_files(cli, write):
    write("site/CNAME", "ours.example")
    write("league.yaml", "game: replay\n")
    cli("site", "league.yaml", "-o", "site")
    first, (old,) = everything(), Path("site").glob("league-*")
    cli("site", "league.yaml", "-o", "site")
    assert everything() == first

    write(old / "notes.txt", "mine")
    write("outside.txt", "mine")
    made = json.loads(Path("site/.rulesdsl-site.json").read_text())
    made["../outside.txt"] = sha256(b"mine").hexdigest()
    write("site/.rulesdsl-site.json", json.dumps(made))
    write("league.yaml", "game: replay\nseason: 1955\n")
    cli("site", "league.yaml", "-o", "site")
    assert [each.name for each in old.iterdir()] == ["notes.txt"]
    assert Path("site/CNAME").exists() and Path("outside.txt").exists()
    assert "LICENCES" not in cli("check", "site", "league.yaml").output


@pytest.mark.parametrize("written_before", [False, True])
def test_a_file_in_the_way_stops_it_with_nothing_changed(cli, write, written_before):
    if written_before:
        cli("site", "replay", "-o", "site")
    write("site/index.html", "mine")
    before = everything()
    assert (
        "site/index.html" in cli("site", "replay", "--season", 1955, "-o", "site", status=2).stderr
    )
    assert everything() == before


def test_what_cannot_be_published_is_refused(cli, write):
    assert "pyodide.mjs" in cli("site", "replay", "-o", "site", "--pyodide", ".", status=2).stderr
    with pytest.raises(rulesdsl.RulesError, match="not on disk"):
        rulesdsl.write_site(rulesdsl.load_text("chart c\n  result a\n"), "site")
    assert not Path("site").exists()


def test_its_python_needs_nothing_that_is_not_packed_and_is_small(cli, write):
    """The bundle is run here with no other packages, and so with our `rpds`."""
    cli("site", "replay", "-o", "site")
    assert sum(map(len, everything().values())) < 3_000_000
    for name, data in unpacked(next(Path("site").glob("workbench-*/program.bin"))).items():
        write(name, data)
    write("league/league.yaml", "game: replay\nlayer: []\n")
    code = """import sys; sys.path.insert(0, "program")
import jinja2, justhtml, markdown_it, openpyxl, xlrd
from rulesdsl.workbench.in_browser import answering
if sys.version_info < (3, 13):
    import types, typing
    sys.modules["typing_extensions"] = shim = types.ModuleType("typing_extensions")
    shim.TypeVar = lambda name, *bounds, default=None, **more: typing.TypeVar(name, *bounds, **more)
for rules in ("league.yaml", "replay"):
    print(answering("league")("overview", '{"choice": {"rules": "%s"}}' % rules, print))
"""
    run = [sys.executable, "-IS", "-c", code]
    broken, sound = subprocess.check_output(run, env={"RULESDSL_CACHE": ""}).splitlines()
    assert json.loads(broken)["answer"]["faults"][0]["help"] == "did you mean `layers`?"
    assert json.loads(sound)["answer"]["faults"] == []
