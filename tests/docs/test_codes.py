"""Each code of fault has a section in the manual, whose example gives that fault."""

import re
import shlex

import pytest
from manual import blocks
from scenes import ROOT

import rulesdsl
from rulesdsl.checker.codes import CODES

SECTIONS = dict(
    re.findall(r"(?ms)^### (\S+)\n(.*?)(?=^##|\Z)", (ROOT / "docs/codes.md").read_text())
)


def test_every_code_has_a_page():
    assert list(SECTIONS) == list(CODES)


@pytest.mark.parametrize("code", SECTIONS)
def test_the_example_of_each_code(cli, write, code):
    expected = []
    for block in blocks(SECTIONS[code]):
        name = write(block.name or "example.rules", block.text)
        lines = enumerate(block.text.splitlines(), 1)
        expected += [(code, name, number) for number, line in lines if "# <--" in line]
    faults = rulesdsl.check(name if code == "no-chart" else ".")
    assert [(each.code, each.file, each.line) for each in faults] == expected
    assert faults[0].help and faults[0].excerpt
    if faults[0].command and code != "idle-result":
        assert cli(*shlex.split(faults[0].command)[1:], status=2).stderr
