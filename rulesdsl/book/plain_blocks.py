"""The book as plain blocks of text and cells, for the formats that cannot nest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rulesdsl.book.elements import Grid, GridRow, Section


class Text(NamedTuple):
    """A paragraph; or with a `depth`, a step in a list."""

    text: str
    depth: int | None = None


def _marked(text: str, marks: Sequence[str]) -> str:
    return f"{text} [{', '.join(marks)}]" if marks else text


def blocks(section: Section, titles: Mapping[str, str]) -> Iterator[Text | list[list[str]]]:
    """Paragraphs, steps, and grids as rows of cells. `titles` are the charts', by name."""
    if section.marks:
        yield Text(
            f"{'Marked as' if section.sort == 'layer' else 'With'} {', '.join(section.marks)}."
        )
    for line in section.lines:
        text = line.text or "; ".join(titles[name] for name in line.charts)
        if line.label:
            yield Text(_marked(f"{line.label}: {text}", line.marks), line.depth or None)
        elif text:
            yield Text(_marked(text, line.marks), line.depth or (None if line.grid else 0))
        if line.grid:
            yield _cells(line.grid)


def _words(row: GridRow) -> str:
    """A row's steps in one cell, with braces round those that are set in beneath another."""
    parts, depth = [], 0
    for line in row.lines:
        parts += ["{"] * (line.depth - depth) + ["}"] * (depth - line.depth) + [line.text]
        depth = line.depth
    return " ".join(filter(None, [*parts, *["}"] * depth, row.description]))


def _chances(row: GridRow) -> str:
    chances = [cell.chance for cell in row.cells]
    return " / ".join(each or "0%" for each in chances) if any(chances) else ""


def _cells(grid: Grid) -> list[list[str]]:
    cells = [[cell.text for cell in row.cells] for row in grid.rows]
    if grid.table:
        marks = [[cell.mark for cell in row.cells if cell.mark] for row in grid.rows]
        extras = {}
    else:
        marks = [[*row.marks, *(m for line in row.lines for m in line.marks)] for row in grid.rows]
        cells = [[*each, _words(row)] for each, row in zip(cells, grid.rows, strict=True)]
        extras = {"Chance": list(map(_chances, grid.rows))}
    extras["Changed by"] = [", ".join(dict.fromkeys(each)) for each in marks]
    extras = {head: column for head, column in extras.items() if any(column)}
    heads = [*grid.heads, *([] if grid.table else ["Result"]), *extras]
    return [
        heads,
        *([*row, *(c[index] for c in extras.values())] for index, row in enumerate(cells)),
    ]
