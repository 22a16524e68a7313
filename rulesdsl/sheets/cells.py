"""What every format is read into, and the tidying of one cell's text."""

from __future__ import annotations

import html
import re
from typing import NamedTuple

from rulesdsl.diagnostics import Source, Span

_TAG = re.compile(
    r"(?i)</?(b|i|u|s|em|strong|span|sup|sub|font|code|a|p|div|br|ul|ol|li|center|h\d)\b[^<>]*>"
    r"|\[/?(b|i|u|code|size|color)(=[^\[\]]*)?\]"
)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=[^\s*])(.{1,500}?)(?<=[^\s*])\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")
_GARBLED = re.compile("[ÂÃâ][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|‚Ä|√[©°≠≥∫±º∂§]")


class SheetCell(NamedTuple):
    text: str
    span: Span


class SheetRow(NamedTuple):
    """A row of cells. One that is a `heading` is known to head a table, as in Markdown."""

    cells: list[SheetCell]
    span: Span
    heading: bool = False

    @property
    def filled(self) -> list[SheetCell]:
        return [cell for cell in self.cells if cell.text]

    def at(self, index: int) -> SheetCell:
        return self.cells[index] if index < len(self.cells) else SheetCell("", self.span)


class SheetPage(NamedTuple):
    """A text file or a worksheet. In `loose` text a row may wrap. A `ragged` page leaves out the
    empty cells that end a row. `dice` are those that the file itself names."""

    source: Source
    name: str
    lines: list[SheetRow]
    loose: bool = False
    dice: str = ""
    ragged: bool = False


def unmarked(text: str) -> str:
    """Text without its HTML, forum and Markdown markup."""
    # What was escaped is hidden among the private-use characters until the markup is gone.
    hidden = _ESCAPED.sub(lambda match: chr(0xE000 + ord(match[1])), text)
    hidden = _TAG.sub(lambda match: " " * (match[1] in ("br", "p", "div", "li")), hidden)
    hidden = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", hidden))
    shown = re.sub("[\ue021-\ue07e]", lambda match: chr(ord(match[0]) - 0xE000), hidden)
    return " ".join(html.unescape(shown).split())


def ungarbled(text: str) -> str:
    """UTF-8 that was once read as Windows-1252 or Mac Roman, put right."""
    for encoding in ("cp1252", "latin-1", "mac-roman") if _GARBLED.search(text) else ():
        try:
            return text.encode(encoding).decode()
        except UnicodeError:
            continue
    return text
