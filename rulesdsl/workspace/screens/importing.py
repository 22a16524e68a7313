"""A sheet's own cells with its reading over them, and the rules file that it would make."""

from __future__ import annotations

import os
from base64 import b64decode
from collections.abc import Iterable

from rulesdsl import limits, sheets
from rulesdsl.diagnostics import Diagnostic
from rulesdsl.errors import RulesError
from rulesdsl.files import has_suffix, within_limit
from rulesdsl.sheets.candidate import Candidate
from rulesdsl.sheets.cells import SheetPage
from rulesdsl.sheets.charts import FoundTables, find_tables
from rulesdsl.sheets.corrections import corrections, offered_in
from rulesdsl.sheets.reading import LAYOUTS, ROLES
from rulesdsl.workspace.screens.request import Json, Request

# So much of a table is drawn, and so many tables. All of the file is imported.
_ROWS, _COLUMNS, _TABLES = 120, 30, 40


def reading(request: Request) -> Json:
    """Corrections that cannot hold leave the cells in view, as they were first read."""
    name, data, said = (
        os.path.basename(request["name"]),
        b64decode(request["data"]),
        request["read"],
    )
    if not has_suffix(name, *sheets.SUFFIXES):
        raise sheets.unreadable(name)
    wordy = has_suffix(name, ".json", *sheets.WEB_PAGES)
    within_limit(name, data, limits.MARKUP_BYTES if wordy else limits.FILE_BYTES)
    try:
        tables = find_tables(name, data, None, list(corrections(said)))
    except RulesError:
        tables = find_tables(name, data, None, ())
    answer: Json = {
        "tables": [_table(each, tables) for each in tables.found[:_TABLES]],
        "more": len(tables.found[_TABLES:]),
        "cells": [] if tables.found else [_cells(page) for page in tables.pages[:1]],
        "layouts": {key: words or "a list, with a row to a line" for key, words in LAYOUTS.items()},
    }
    try:
        file, charts = request.workspace.import_upload(name, data, None, said)
    except RulesError as error:
        return answer | {"faults": _faults(request, error.diagnostics), "notes": [], "text": ""}
    notes = [each for each in charts.notes if each.startswith("passed over")]
    made = {"name": file, "text": charts.text, "notes": notes}
    return answer | made | {"faults": _faults(request, charts.diagnostics)}


def _faults(request: Request, found: Iterable[Diagnostic]) -> list[Json]:
    return [
        each | {"corrections": [one._asdict() for one in offered_in(each["help"])]}
        for each in request.faults(found)
    ]


def _cells(page: SheetPage) -> list[list[str]]:
    lines = [each for each in page.lines if not each.is_blank][:_ROWS]
    return [[str(e.number), *(cell.text for cell in e.cells[:_COLUMNS])] for e in lines]


def _table(chart: Candidate, tables: FoundTables) -> Json:
    table, is_chart = chart.table, chart in tables.chosen
    roles = {each.label: role for role in ROLES for each in getattr(chart.reading, role)}
    columns = table.columns
    numbers = ["" if table.labels else str(row.number) for row in table.rows]
    rows = [
        {
            "number": number,
            "line": row.span.line,
            "cells": [each.cells[index].text for each in columns[:_COLUMNS]],
        }
        for index, (row, number) in enumerate(zip(table.rows[:_ROWS], numbers, strict=False))
    ]
    return {
        "name": chart.name,
        "title": chart.title,
        "is_chart": is_chart,
        "why": "" if is_chart else chart.mark.why,
        "dice": chart.dice.formula,
        "rolled_with": chart.rolled_with if is_chart else "",
        "read_as": chart.read_as if chart.reading.layout else chart.place,
        "layout": "across" if table.labels else chart.reading.layout,
        "headed": bool(table.heading),
        "columns": [
            {"label": each.label, "head": each.head.text, "role": roles.get(each.label, "")}
            for each in columns
        ],
        "rows": rows,
        "asides": [[each.number, each.words] for each in chart.notes[:_ROWS]],
        "is_cut": len(table.rows) > _ROWS or len(columns) > _COLUMNS,
    }
