"""What a book is made of, before it is written out as HTML or Markdown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

# The most columns of rolls that leave room for the results on Letter or A4 paper.
_MOST_COLUMNS = 7


class Cell(NamedTuple):
    text: str
    chance: str = ""
    mark: str = ""


class Row(NamedTuple):
    """`text` is what happens and `description` the row's own words. `lines` are further steps.
    `line` is the row's (file, line), as a play's trace gives it."""

    cells: list[Cell]
    text: str = ""
    description: str = ""
    marks: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    line: tuple[str, int] | None = None


class Grid(NamedTuple):
    """Rows under `heads`. In a `table` the cells are the values, and the first is the row's
    name."""

    heads: list[str]
    rows: list[Row]
    table: bool = False

    def pieces(self) -> Iterator[Grid]:
        """The grid in even parts that each fit across a page, without their empty rows."""
        kept = int(self.table)
        columns = len(self.heads) - kept
        parts = -(-columns // _MOST_COLUMNS)
        for part in range(parts):
            span = slice(kept + columns * part // parts, kept + columns * (part + 1) // parts)
            rows = [
                row._replace(cells=row.cells[:kept] + row.cells[span])
                for row in self.rows
                if parts == 1 or any(cell.text for cell in row.cells[span])
            ]
            yield Grid(self.heads[:kept] + self.heads[span], rows, self.table)


class Line(NamedTuple):
    """A step in words, and the steps or grid under it."""

    text: str
    lines: tuple[Line, ...] = ()
    grid: Grid | None = None
    marks: tuple[str, ...] = ()


class Section(NamedTuple):
    """`sort` is chart, or for what a chart cites rule, value or table; or hook."""

    name: str
    title: str
    sort: str
    marks: tuple[str, ...]
    choices: list[str]
    needs: list[str]
    lines: tuple[Line, ...]
    notes: list[str]


class Book(NamedTuple):
    """`dice` says how to roll each that the rules declare."""

    title: str
    season: str | None
    layers: dict[str, str]
    dice: dict[str, str]
    sections: list[Section]
