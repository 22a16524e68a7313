"""What a book is made of, before it is written out as HTML or Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.diagnostics import Span

# The most columns of rolls that leave room for the results on Letter or A4 paper.
_MOST_COLUMNS = 7


class GridCell(NamedTuple):
    """Some rolls with their chance, or a table's value with the layer that changed it."""

    text: str
    chance: str = ""
    mark: str = ""


class GridRow(NamedTuple):
    """One row of a printed grid.

    `lines`, which hold no grid, are what happens, and `description` the row's own words. `place` is
    its (file, line), as a play's trace gives it. Here and below, `marks` name the layers that
    changed a thing.
    """

    cells: list[GridCell]
    lines: tuple[Line, ...] = ()
    description: str = ""
    marks: tuple[str, ...] = ()
    place: tuple[str, int] | None = None

    @property
    def simple(self) -> bool:
        """Whether it reads as one paragraph."""
        return not any(line.depth for line in self.lines)


class Grid(NamedTuple):
    """Rows under `heads`. In a `table` the cells are the values, and the first is the row's
    name. `written` is where the table, or the `roll` or `read`, stands."""

    heads: list[str]
    rows: list[GridRow]
    table: bool = False
    written: Span | None = None

    @property
    def wide(self) -> bool:
        return len(self.heads) > 5 + self.table

    @property
    def parts(self) -> list[slice]:
        """The columns of each piece, leaving aside a table's first."""
        kept = int(self.table)
        columns = len(self.heads) - kept
        parts = -(-columns // _MOST_COLUMNS)
        return [slice(*(kept + columns * e // parts for e in (i, i + 1))) for i in range(parts)]

    def pieces(self) -> Iterator[Grid]:
        """The grid in even parts that each fit across a page, without their empty rows."""
        kept, parts = int(self.table), self.parts
        for span in parts:
            rows = [
                row._replace(cells=row.cells[:kept] + row.cells[span])
                for row in self.rows
                if len(parts) == 1 or any(cell.text for cell in row.cells[span])
            ]
            yield Grid(self.heads[:kept] + self.heads[span], rows, self.table)


class Line(NamedTuple):
    """Words, a grid, or both. It belongs under the nearest line above that has less `depth`.

    A `label` such as Conditions sets it apart from the steps. `charts` are listed after it, by
    name, and `declares` is as for a section.
    """

    text: str
    depth: int = 0
    marks: tuple[str, ...] = ()
    grid: Grid | None = None
    label: str = ""
    charts: tuple[str, ...] = ()
    declares: tuple[str, ...] = ()


class Section(NamedTuple):
    """A heading and the lines under it.

    `sort` is `chapter`, `layer` or `chart`; or for what stands under one of those, `rule` or
    `table`. `declares` has `layer:line` for each declaration that it sets out, and `name` is that
    of the chart or rule whose own place in the book this is.
    """

    title: str
    sort: str
    lines: tuple[Line, ...] = ()
    marks: tuple[str, ...] = ()
    declares: tuple[str, ...] = ()
    name: str = ""


class Book(NamedTuple):
    """The whole book. `changes` is empty with no layer on; `key` tells how to read the rest. The
    strategy `card` comes last."""

    title: str
    subtitle: str
    changes: list[Section]
    key: list[Section]
    sections: list[Section]
    card: Sequence[Section] = ()

    @property
    def titles(self) -> dict[str, str]:
        return {each.name: each.title for each in self.sections if each.name}
