"""File names with accents, under a locale that has only ASCII."""

import os
import subprocess
import sys

import pytest

ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the locale limit file names")
def test_a_file_name_that_the_locale_cannot_spell(write):
    write("league.yaml", "game: statis-pro\nlayers: [ré gle.rules]\n")
    command = [sys.executable, "-m", "rulesdsl", "check", "league.yaml"]
    done = subprocess.run(command, env=os.environ | ASCII_ONLY, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert "league.yaml:2" in done.stdout and "PYTHONUTF8=1" in done.stdout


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
