"""A chart as the book prints it, with what a page needs to light its rows and to change them.

Each row and cell has the `ids` by which a play's trace lights it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulesdsl.diagnostics import Span
from rulesdsl.engine.run import CellRead, RowRead, Run
from rulesdsl.engine.unknowns import sample
from rulesdsl.errors import RulesError
from rulesdsl.kinds import Value, spell
from rulesdsl.link import model as m
from rulesdsl.link.rows import ANYTHING_ELSE
from rulesdsl.loading.effective import cell_for, row_layout, stretch
from rulesdsl.loading.ruleset import linked
from rulesdsl.syntax.phrases import phrase
from rulesdsl.syntax.printer import steps_text, words_text
from rulesdsl.vocabulary import REQUIRED
from rulesdsl.workspace.screens.request import Json, Request

if TYPE_CHECKING:
    from rulesdsl.authoring.row_edits import ChartEditor
    from rulesdsl.book.elements import Grid, Line, Section


def _id(*parts: Value) -> str:
    return "|".join(spell(sample(each)) for each in parts)


def _row_id(row: m.Row, *column: Value) -> str:
    span = row.node.span
    return _id(row.owner, row.layer, span.line, *column)


def lit_by(run: Run) -> list[str]:
    ids = [_id(each.table, *each.key) for each in run.trace if isinstance(each, CellRead)]
    for each in (each for each in run.trace if isinstance(each, RowRead)):
        ids += [_row_id(each.row), _row_id(each.row, each.column)]
    return ids


class _Printed:
    """One chart's sections. `grids` are in the order that they are printed."""

    def __init__(self, request: Request) -> None:
        from rulesdsl.book.chapters import one_chart

        program = self.program = linked(request.rules).program
        self.sections = one_chart(request.rules, request["chart"])
        self.grids = [e.grid for each in self.sections for e in each.lines if e.grid]
        bodies = list(program.reach(linked(request.rules).body(request["chart"])).bodies)
        for body in bodies:
            bodies += [body.usual] if body.usual else []
        self._owners: dict[Span | None, tuple[m.Body, m.Select]] = {}
        self._tables: dict[Span | None, m.Body] = {}
        # A spreadsheet's blocks may share one place, and then none can be told by it.
        shared = set()
        for body in bodies:
            if body.sort == "table":
                self._tables[body.node.span] = body
            for select in body.uses.selects:
                _, first = self._owners.setdefault(select.node.span, (body, select))
                shared |= {select.node.span} if first.node != select.node else set()
        self._owners = {k: v for k, v in self._owners.items() if k not in shared}

    def owner(self, grid: Grid) -> tuple[m.Body | None, m.Select | None]:
        if grid.table:
            return self._tables.get(grid.written), None
        return self._owners.get(grid.written, (None, None))

    def can_change(self, grid: Grid) -> bool:
        """Not the rows of a hook, nor those under a replacement, nor those that go by names."""
        body, select = self.owner(grid)
        is_named = bool(body and self.program.bodies.get(body.name) is body)
        return is_named and not (select and ANYTHING_ELSE in select.kind.values)

    def section(self, section: Section) -> Json:
        lines = list(map(self._line, section.lines))
        return {
            "title": section.title,
            "sort": section.sort,
            "marks": section.marks,
            "lines": lines,
        }

    def _line(self, line: Line) -> Json:
        told = {key: getattr(line, key) for key in ("text", "depth", "label", "marks")}
        return told | {"grid": line.grid and self._grid(line.grid)}

    def _grid(self, grid: Grid) -> Json:
        rows: list[Json] = [
            {
                "cells": [each._asdict() | {"ids": [], "typed": each.text} for each in row.cells],
                "lines": list(map(self._line, row.lines)),
                "simple": row.simple,
                "words": row.description,
                "marks": row.marks,
                "ids": [],
            }
            for row in grid.rows
        ]
        body, select = self.owner(grid)
        if select:
            _place_rows(rows, select)
        elif body:
            _place_cells(rows, body)
        return {
            "number": next(number for number, each in enumerate(self.grids) if each is grid),
            "table": grid.table,
            "heads": grid.heads,
            "parts": [[each.start, each.stop] for each in grid.parts],
            "rows": rows,
            "can_change": self.can_change(grid),
        }


def _place_rows(rows: list[Json], select: m.Select) -> None:
    headings, held = row_layout(select)
    for told, (row, columns) in zip(rows, held.items(), strict=False):
        told |= {"ids": [_row_id(row)], "steps": steps_text(row.node), "said": words_text(row.node)}
        for cell, values, heading in zip(told["cells"], columns, headings, strict=True):
            cell["ids"] = [_row_id(row, each) for each in heading if values]
            rolls = stretch(select, heading[0], row) if values else []
            cell["typed"] = phrase(cell_for(rolls, select.kind, row.node.span))


def _keys(table: m.Body) -> list[list[tuple[Value, ...]]]:
    """The key of each cell, row by row."""
    from rulesdsl.book.grids import axis_of

    columns = [(each,) for each in axis_of(table, 1)] if table.parameters[1:] else [()]
    return [[(first, *rest) for rest in columns] for first in axis_of(table, 0)]


def _place_cells(rows: list[Json], table: m.Body) -> None:
    for told, keys in zip(rows, _keys(table), strict=True):
        for cell, key in zip(told["cells"][1:], keys, strict=True):
            cell |= {"ids": [_id(table.name, *key)], "typed": spell(table.cells[key].value)}


def printed(request: Request) -> Json:
    """With a `name`, the chart is as it would be with that file ticked."""
    chart = _Printed(request.with_file(request["name"]) if request["name"] else request)
    return {"sections": list(map(chart.section, chart.sections)), "results": list(_results(chart))}


def _results(chart: _Printed) -> Iterator[Json]:
    """The verbs that are a whole result by themselves, to offer beside the chart's own."""
    for name, verb in chart.program.vocabulary.verbs.items():
        if verb.results and all(each.default is not REQUIRED for each in verb.parameters):
            yield {"steps": name, "title": name.replace("_", " ").capitalize()}


def change(request: Request) -> Json:
    """The name and new text of the file that makes a change to a row or a cell. With no `name`, the
    file is a new house rule. `moved` tells where some rolls have gone. Nothing is saved."""
    from rulesdsl.authoring.house_rules import empty_rule, layer_name
    from rulesdsl.authoring.row_edits import RowChange

    name = request["name"]
    if not name:
        first = linked(request.rules).body(request["chart"])
        taken = request.rules.layers
        name = request.workspace.unused_name(
            f"my-{layer_name(first.name).replace('_', '-')}", taken
        )
        text = empty_rule(request.rules, name, f"Changes to “{first.title or first.name}”")
        request = request.but(drafts=request.drafts | {name: text})
    request = request.with_file(name)
    chart, row, column = _Printed(request), request["row"], request["column"]
    grid = next(iter(chart.grids[request["grid"] :]), None)
    if not grid or [[e.text for e in each.cells] for each in grid.rows] != request["was"]:
        message = "this chart has changed since you pressed it"
        raise RulesError.of("changed", message, "cancel, and press the row again")
    body, select = chart.owner(grid)
    assert body
    editor = _editor(request, name, body.name)
    if select:
        parts = (request[key] for key in ("typed", "steps", "words", "heir"))
        text = editor.with_row(select, RowChange(row, column, *parts))
    else:
        text = editor.with_cell(_keys(body)[row][column - 1], request["typed"])
    try:
        after = request.but(drafts=request.drafts | {name: text})
        text = _editor(after, name, body.name).pruned()
    except RulesError as error:
        # Their lines are those of a text that nobody has seen.
        raise RulesError(e._replace(file="", line=0) for e in error.diagnostics) from None
    return {"name": name, "text": text, "choice": after.choice, "moved": editor.moved}


def _editor(request: Request, name: str, body: str) -> ChartEditor:
    from rulesdsl.authoring.row_edits import ChartEditor

    rules, path = linked(request.rules), request.folder.path(name)
    for document in rules.assembly.choice.all_documents:
        if document.source.path == path:
            return ChartEditor(request.rules, document, rules.body(body))
    raise RulesError.of("arguments", f"{name} holds no charts", "start a new house rule")
