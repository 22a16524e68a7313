"""Spacing for the printer: columns lined up, descriptions lined up, long lines broken."""

from __future__ import annotations

from collections import defaultdict

from rulesdsl.diagnostics import Span

WIDTH = 100
INDENT = "  "
# A space where a line may be broken. No rules file holds this character.
BREAK = "\0"
# Parts a value's `if` and `else`, which stack if they do not fit on one line.
STACK = "\0\0"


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
        if "else" in self.text.split() or "else:" in self.text.split():
            self.text += " " + description
        else:
            self.description = description


def lay_out(lines: list[PrintedLine]) -> list[str]:
    """The text of each draft."""
    texts = {}
    blocks: dict[object, list[PrintedLine]] = defaultdict(list)
    for printed in lines:
        if printed.block:
            blocks[printed.block].append(printed)
        else:
            texts[printed] = _wrap(f"{printed.text}  {printed.description}".rstrip(), printed.depth)
    for rows in blocks.values():
        texts.update(zip(rows, _line_up(rows), strict=True))
    return [texts[printed] for printed in lines]


def _wrap(text: str, depth: int) -> str:
    if STACK in text:
        head, *arms = text.replace(STACK, "\n").replace(BREAK, " ").split("\n")
        flat = f"{INDENT * depth}{head} {'  '.join(arms)}"
        return flat if len(flat) <= WIDTH else f"\n{INDENT}".join([head, *arms])
    first, *pieces = text.split(BREAK)
    lines = [INDENT * depth + first]
    for piece in pieces:
        if len(lines[-1]) + 1 + len(piece.partition('"')[0]) > WIDTH:
            lines.append(INDENT * (depth + 2) + piece)
        else:
            lines[-1] += " " + piece
    return "\n".join(lines)


def _line_up(rows: list[PrintedLine]) -> list[str]:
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
    starts = [
        INDENT * row.depth + key.ljust(width) + row.text.replace(BREAK, " ")
        for row, key in zip(rows, keys, strict=True)
    ]
    # A very long row would push every description far to the right, so it keeps its own spacing.
    described = [len(start) for row, start in zip(rows, starts, strict=True) if row.description]
    column = max((length for length in described if length <= min(described) + 40), default=0)
    return [
        f"{start:<{column}}  {row.description}".rstrip()
        for row, start in zip(rows, starts, strict=True)
    ]
