"""The book as plain blocks of text and cells, for the formats that cannot nest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.book.contents import Grid, Line, Row, Section
from rulesdsl.book.prose import sentence


class Text(NamedTuple):
    text: str
    depth: int | None = None


def _marked(text: str, marks: Sequence[str]) -> str:
    return text + f" [{', '.join(marks)}]" * bool(marks)


def blocks(section: Section) -> Iterator[Text | list[list[str]]]:
    """Paragraphs, steps (which have a depth), and grids as rows of cells."""
    if section.marks:
        yield Text(f"From {', '.join(section.marks)}.")
    if section.choices:
        yield Text(sentence(f"Choose: {'; '.join(section.choices)}"))
    if section.needs:
        yield Text(sentence(f"Conditions: {'; '.join(section.needs)}"))
    yield from _lines(section.lines, 0)
    yield from (Text(f"Note: {note}") for note in section.notes)


def _lines(lines: Sequence[Line], depth: int) -> Iterator[Text | list[list[str]]]:
    for line in lines:
        if line.text:
            yield Text(_marked(line.text, line.marks), None if line.grid else depth)
        if line.grid:
            yield _cells(line.grid)
        yield from _lines(line.lines, depth + 1)


def _words(row: Row) -> str:
    """A row's steps in one cell. A roll within it is told as a list."""
    parts = [row.text, row.description]
    for block in _lines(row.lines, 0):
        if isinstance(block, Text):
            parts.append(block.text)
        else:
            parts += [f"({' / '.join(filter(None, cells))})" for cells in block]
    return " ".join(filter(None, parts))


def _chances(row: Row) -> str:
    chances = [cell.chance for cell in row.cells]
    return " / ".join(each or "0%" for each in chances) if any(chances) else ""


def _cells(grid: Grid) -> list[list[str]]:
    if grid.table:
        cells = [[cell.text for cell in row.cells] for row in grid.rows]
        extras = {
            "Changed by": [
                ", ".join(dict.fromkeys(c.mark for c in row.cells if c.mark)) for row in grid.rows
            ]
        }
    else:
        cells = [[*(cell.text for cell in row.cells), _words(row)] for row in grid.rows]
        extras = {
            "Chance": list(map(_chances, grid.rows)),
            "Changed by": [", ".join(row.marks) for row in grid.rows],
        }
    extras = {head: column for head, column in extras.items() if any(column)}
    heads = [*grid.heads, *["Result"] * (not grid.table), *extras]
    return [
        heads,
        *(
            [*row, *(column[index] for column in extras.values())]
            for index, row in enumerate(cells)
        ),
    ]
