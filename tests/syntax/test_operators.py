"""A new operator takes one line of one file, as the architecture page says."""

import shutil
import subprocess
import sys

from scenes import ROOT

LINE = 'Operator("rem", "product", operator.mod, "what is left of {} after taking out {}s"),'
RULES = """chart c
  if 1 + roll d6 rem 4 is 2: result two  else: result other

test "1 and 5 leave one"
  play c
  expect chance 2/6 that result is two
"""


def test_one_line_adds_an_operator_to_every_part(write, tmp_path):
    for folder in ("rulesdsl", "schemas"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    table = tmp_path / "rulesdsl/operators.py"
    table.write_text(table.read_text().replace("_OPERATORS = (", f"_OPERATORS = (\n    {LINE}"))
    (tmp_path / "rules").mkdir()
    write("rem.rules", RULES)

    def python(*words):
        return subprocess.check_output([sys.executable, *words], text=True)

    python("-m", "rulesdsl.syntax.tree_schema")
    assert "no faults" in python("-m", "rulesdsl", "check", "rem.rules")
    assert "1 passed" in python("-m", "rulesdsl", "test", "rem.rules")
    assert "0 would change" in python("-m", "rulesdsl", "fmt", "--check", "rem.rules")
    python("-m", "rulesdsl", "export", "rem.rules", "-o", "book.md")
    words = "1 plus (what is left of a roll of d6 after taking out 4s)"
    assert words in (tmp_path / "book.md").read_text()
    coloured = "from rulesdsl.syntax.keywords import *; print('rem' in highlighted_words())"
    assert python("-c", coloured) == "True\n"
