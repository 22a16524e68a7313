"""Spacing for the printer: columns lined up, descriptions lined up, long lines broken.

The printer gives each line as text with marks in it. A break that the author made is kept. Past
that, a line that is too long is broken at the loosest place that the printer offers, and it offers
none within a call. A row is broken only by its author, since it should read like the printed one.
"""

from __future__ import annotations

import re
from collections import defaultdict

from rulesdsl.diagnostics import Span

WIDTH = 100
INDENT = "  "
# Each mark starts with a character that no rules file holds, and stands for a space.
MAY_BREAK = "\0b"
AUTHORS_BREAK = "\0a"
# Comes before each `if` and `else` of a rule's value. They share one line, or have one each.
ARM = "\0i"


class PrintedLine:
    """A line before it is spaced. Rows of one `block` line up with each other."""

    def __init__(self, depth: int, span: Span, text: str) -> None:
        self.depth = depth
        self.span = span
        self.end_line = span.end_line
        self.text = text
        self.description = ""
        self.block: object = None
        self.barred = False
        self.cells: list[str] = []

    def add(self, separator: str, text: str) -> None:
        if self.description:
            self.text, self.description = f"{self.text} {self.description}", ""
        self.text += separator + text if self.text else text

    def describe(self, description: str) -> None:
        """Words after an `else` belong to that branch alone, so they stay close to it."""
        if "else" in self.text.split() or "else:" in self.text.split():
            self.text += " " + description
        else:
            self.description = description


def without_authors_breaks(text: str) -> str:
    text = text.replace(f"({AUTHORS_BREAK}", "(").replace(f"{AUTHORS_BREAK}{ARM}", ARM)
    return text.replace(AUTHORS_BREAK, " ")


def unbroken(text: str) -> str:
    return without_authors_breaks(text).replace(MAY_BREAK, " ")


def lay_out(lines: list[PrintedLine]) -> list[str]:
    """The text of each line, which has newlines in it where it is broken."""
    texts = {}
    blocks: dict[object, list[PrintedLine]] = defaultdict(list)
    for line in lines:
        if line.block:
            blocks[line.block].append(line)
        elif ARM in line.text:
            texts[line] = _stacked(line.text)
        else:
            texts[line] = _wrapped(f"{line.text}  {line.description}".rstrip(), line.depth)
    for rows in blocks.values():
        texts.update(zip(rows, _lined_up(rows), strict=True))
    return [texts[line] for line in lines]


def _stacked(text: str) -> str:
    parts = text.replace(MAY_BREAK, " ").split(ARM)
    head, *arms = (part.removesuffix(AUTHORS_BREAK) for part in parts)
    flat = f"{head} {'  '.join(arms)}"
    if len(flat) <= WIDTH and AUTHORS_BREAK not in text:
        return flat
    return f"\n{INDENT}".join([head, *arms]).replace(AUTHORS_BREAK, f"\n{INDENT * 3}")


def _wrapped(text: str, depth: int) -> str:
    lines: list[str] = []
    for stretch in text.split(AUTHORS_BREAK):
        pieces = stretch.split(MAY_BREAK)
        while pieces:
            indent = INDENT * (depth + 2 if lines else depth)
            count = _pieces_to_take(pieces, WIDTH - len(indent))
            lines.append(indent + " ".join(pieces[:count]))
            del pieces[:count]
    return "\n".join(lines)


def _pieces_to_take(pieces: list[str], room: int) -> int:
    """How many pieces go on the next line. Words in quotes may run past the margin."""
    used = len(pieces[0])
    for count, piece in enumerate(pieces[1:], 1):
        if used + 1 + len(piece.partition('"')[0]) > room:
            return min(range(count, 0, -1), key=lambda end: _tightness(" ".join(pieces[:end])))
        used += 1 + len(piece)
    return len(pieces)


def _tightness(before: str) -> tuple[int, bool]:
    """How bad a break after this text would be: the brackets left open, then an `and` cut."""
    code = re.sub(r'"(\\.|[^"\\])*"', "", before)
    return code.count("(") - code.count(")"), code.endswith(" and")


def _lined_up(rows: list[PrintedLine]) -> list[str]:
    widths: dict[int, int] = defaultdict(int)
    for row in rows:
        for index, cell in enumerate(row.cells if row.barred else ()):
            widths[index] = max(widths[index], len(cell))
    keys = [
        "| " + "".join(f"{cell:<{widths[index]}} | " for index, cell in enumerate(row.cells))
        if row.barred
        else row.cells[0] + "  "
        for row in rows
    ]
    width = max(map(len, keys))
    starts = []
    for row, key in zip(rows, keys, strict=True):
        margin = INDENT * row.depth
        text = row.text.replace(AUTHORS_BREAK, f"\n{margin}{' ' * width}{INDENT}")
        starts.append(margin + key.ljust(width) + text.replace(MAY_BREAK, " "))
    lengths = [len(start.rpartition("\n")[2]) for start in starts]
    # A very long row would push every description far to the right, so it keeps its own spacing.
    described = [length for row, length in zip(rows, lengths, strict=True) if row.description]
    column = max((length for length in described if length <= min(described) + 40), default=0)
    return [
        f"{start}{' ' * (column - length)}  {row.description}".rstrip()
        for row, start, length in zip(rows, starts, lengths, strict=True)
    ]
