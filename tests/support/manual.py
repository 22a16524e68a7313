"""The fenced blocks of the docs, for tests to run."""

import re
from typing import NamedTuple

from scenes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Block(NamedTuple):
    language: str
    name: str
    text: str


def blocks(text):
    return [Block(*each) for each in re.findall(r"(?ms)^```(\w+) ?([^\n]*)\n(.*?)^```", text)]
