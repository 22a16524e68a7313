"""What a table's columns mean: a list, a column a rating, many results, or a grid of safe
ranges."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rulesdsl.diagnostics import fault
from rulesdsl.sheets.cells import SheetCell, SheetRow, unmarked
from rulesdsl.sheets.notation import names_rolls, notation
from rulesdsl.sheets.rolls import Rolls, read_rolls
from rulesdsl.sheets.tables import SheetTable
from rulesdsl.wording import count

_FROM = re.compile(r"(?i)(.*\b)?(from|min|minimum|low|start)\b.*")
_TO = re.compile(r"(?i)(.*\b)?(to|max|maximum|high|end)\b.*")
_REMARK = re.compile(r"(?i)(notes?|description|details?|comments?|remarks?|effects?|text|meaning)?")
_DERIVED = re.compile(r"(?i)chances?|odds|probability|%|faces|weight|changed by")


class ShapeRow(NamedTuple):
    """A row: a cell of rolls for each rating, and its results."""

    rolls: list[SheetCell]
    results: list[SheetCell]


class Shape(NamedTuple):
    """What a table's columns were taken to be.

    `ratings` head the columns of rolls, and `choices` the columns of results, if there are several.
    A `grid` has each row's label as its one result. `dice` is the heading of the rolls.
    """

    entries: list[ShapeRow]
    ratings: Sequence[SheetCell] = ()
    choices: Sequence[SheetCell] = ()
    grid: bool = False
    dice: str = ""
    corner: str = ""
    title: str = ""


class _Column:
    def __init__(self, table: SheetTable, index: int) -> None:
        self.index = index
        cells = (row.at(index) for row in table.rows)
        self.cells = [each if each.text.strip("-–—") else each._replace(text="") for each in cells]
        at = table.heading.at(index) if table.heading else self.cells[0]._replace(text="")
        self.head = at._replace(text=unmarked(at.text))
        self.named = names_rolls(self.head.text)
        self.filled = sum(bool(cell.text) for cell in self.cells)
        self.rolls: list[Rolls] = [r for cell in self.cells if (r := read_rolls(cell.text))]
        self.wide = any(each.wide for each in self.rolls)
        self.is_rolls = bool(self.rolls) and len(self.rolls) >= self.filled * (
            0.5 if self.named else 0.75
        )
        pairs = list(pairwise(self.rolls))
        self.overlapping = 2 * sum(a.low <= b.high and b.low <= a.high for a, b in pairs) > len(
            pairs
        )


def shapes(table: SheetTable) -> list[Shape]:
    """Usually one shape; several if tables stand side by side."""
    width = max(len(line.cells) for line in table.rows)
    columns = [_Column(table, index) for index in range(width)]
    _join_ends(table, columns)
    columns = [column for column in columns if column.filled or column.head.text]
    essential = [column for column in columns if not _DERIVED.fullmatch(column.head.text)]
    columns = essential if len(essential) > 1 else columns
    rolled = [column for column in columns if column.is_rolls]
    if not rolled:
        return []
    if grid := _grid([column for column in columns if column.filled]):
        return [grid]
    key = max(rolled, key=lambda column: (column.named, column.wide and not column.overlapping))
    key = (
        rolled[0]
        if rolled[0] is columns[0] and not key.named and not rolled[0].overlapping
        else key
    )
    starts = [column for column in rolled if _starts_a_half(column, key, columns)]
    if len(starts) > 1:
        return _halves(table, starts, columns)
    ratings = [c for c in rolled if c is key or (c.named == key.named < 2 and _same_dice(c, key))]
    results = [column for column in columns if column not in ratings]
    if len(ratings) == 1 and len(results) > 1:
        results = [c for c in results if c.index > key.index or not c.is_rolls] or results
    _count_cells(table, results)
    return [_listed(ratings, results)]


def _join_ends(table: SheetTable, columns: list[_Column]) -> None:
    """Columns headed From and To, as one column of ranges."""
    for low, high in pairwise(columns):
        if (
            low.is_rolls
            and high.is_rolls
            and _FROM.fullmatch(low.head.text)
            and _TO.fullmatch(high.head.text)
        ):
            for row in (row for row in table.rows if row.at(high.index).text):
                ends = dict.fromkeys(
                    filter(None, (row.at(each.index).text for each in (low, high)))
                )
                row.cells[low.index] = row.cells[low.index]._replace(text=" to ".join(ends))
            columns[low.index] = _Column(table, low.index)
            columns[low.index].named = max(1, low.named)
            columns.remove(high)
            return


def _same_dice(column: _Column, key: _Column) -> bool:
    lows, highs = (
        [end(getattr(r, name) for r in c.rolls) for c in (column, key)]
        for end, name in ((min, "low"), (max, "high"))
    )
    alike = lows[0] == lows[1] or highs[0] == highs[1]
    return alike and (column.wide or key.wide) and not column.overlapping


def _starts_a_half(column: _Column, key: _Column, columns: list[_Column]) -> bool:
    """Rolls, with words to their right and under the same sort of heading as the first rolls."""
    after = columns[columns.index(column) + 1 :][:1]
    if column.named and key.named:
        return bool(after) and not after[0].named
    return (
        bool(after)
        and not after[0].is_rolls
        and (column is key or not column.overlapping)
        and all(not each.is_rolls for each in columns[1::2])
        and len(columns) % 2 == 0
        and (column.head.text == key.head.text or not after[0].head.text)
    )


def _halves(table: SheetTable, starts: list[_Column], columns: list[_Column]) -> list[Shape]:
    """Halves of one chart carry on from each other. Charts side by side each start afresh."""
    found: list[Shape] = []
    titles = [columns[columns.index(start) + 1].head.text for start in starts]
    for start, end, title in zip(starts, [*starts[1:], None], titles, strict=True):
        results = columns[columns.index(start) + 1 : columns.index(end) if end else None]
        shape = _listed([start], results)
        carries_on = found and start.rolls[0].low != starts[0].rolls[0].low
        same = title in ("", titles[0]) and notation(start.head.text) in (
            "",
            notation(starts[0].head.text),
        )
        if carries_on and same and len(shape.choices) == len(found[-1].choices):
            found[-1].entries.extend(shape.entries)
        else:
            over = table.above[-1].at(start.index).text if table.above else ""
            side_titles = over if table.above and len(table.above[-1].filled) > 1 else ""
            found.append(shape._replace(title=side_titles or title))
    return found if len(found) > 1 else [found[0]._replace(title="")]


def _grid(columns: list[_Column]) -> Shape | None:
    """A label and then ranges, which overlap from row to row since each row is another rating."""
    label, *rest = columns
    if not rest or label.wide or (label.named and label.is_rolls) or len(label.cells) < 2:
        return None
    if not all(column.is_rolls and column.wide for column in rest) or not rest[0].overlapping:
        return None
    first = [read_rolls(column.cells[0].text) for column in rest]
    heads = [column.head for column in rest]
    if len(rest) > 1 and all(a and b and a.high < b.low for a, b in pairwise(first)):
        entries = [ShapeRow(column.cells, [column.head]) for column in rest]
        return Shape(entries, ratings=label.cells, corner=label.head.text)
    rows = zip(label.cells, *(column.cells for column in rest), strict=True)
    entries = [ShapeRow(cells, [name]) for name, *cells in rows]
    return Shape(entries, ratings=heads, grid=True, corner=label.head.text)


def _listed(ratings: list[_Column], results: list[_Column]) -> Shape:
    results = [column for column in results if column.filled] or results
    main = [column for column in results[1:] if not _REMARK.fullmatch(column.head.text)]
    choices = [column.head for column in results] if main and len(ratings) == 1 else []
    entries = [
        ShapeRow(
            [column.cells[index] for column in ratings], [column.cells[index] for column in results]
        )
        for index in range(len(ratings[0].cells))
    ]
    entries = [each for each in entries if any(cell.text for cell in each.rolls + each.results)]
    heads = [column.head for column in ratings] if len(ratings) > 1 else []
    return Shape(entries, heads, choices, dice=" ".join(column.head.text for column in ratings))


def _count_cells(table: SheetTable, results: list[_Column]) -> None:
    """In a row that is a cell short or over, every cell after the slip is in the wrong column."""
    if table.heading is None or table.page.ragged:
        return
    headed = [column for column in results if not _REMARK.fullmatch(column.head.text)]
    needed = max((column.index + 1 for column in headed), default=0)
    allowed = len(table.heading.cells)
    for row in table.rows if len(headed) > 1 else ():
        if (len(row.cells) < needed and not table.page.loose) or _used(row) > allowed:
            message = f"this row has {count(len(row.cells), 'cell')}, and the heading {allowed}"
            mend = "give each column a cell, empty if need be; put quotes round text with commas"
            table.faults.append(fault("cell-count", message, row.span, mend))


def _used(row: SheetRow) -> int:
    return max(index + 1 for index, cell in enumerate(row.cells) if cell.text)
