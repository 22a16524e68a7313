"""Foundry VTT RollTable JSON: one table, or a list of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulesdsl.diagnostics import Source, Span
from rulesdsl.sheets.cells import SheetCell, SheetPage, SheetRow, unmarked


def is_foundry(data: object) -> bool:
    tables = data if isinstance(data, list) else [data]
    return bool(tables) and all(
        isinstance(table, dict) and isinstance(table.get("results"), list) for table in tables
    )


def _places(source: Source) -> Iterator[Span]:
    """Where each `range` stands, in order; JSON itself keeps no places."""
    line, start, read = 1, 0, 0
    for match in re.finditer(r'(?<!\\)"range"\s*:\s*(\[[^\]\n]{0,40}\]?)?', source.text):
        line += source.text.count("\n", read, match.start())
        start, read = max(start, source.text.rfind("\n", read, match.start()) + 1), match.start()
        yield Span(source, line, read - start + 1, line, read - start + len(match[0]) + 1)


def read_foundry(source: Source, data: Any, name: str) -> Iterator[SheetPage]:
    places, top = _places(source), Span(source)
    for table in data if isinstance(data, list) else [data]:
        lines = [SheetRow([SheetCell(str(table.get("name") or name), top)], top)]
        if described := unmarked(str(table.get("description") or "")):
            lines.append(SheetRow([SheetCell(described, top)], top))
        lines.append(
            SheetRow([SheetCell("Roll", top), SheetCell("Result", top)], top, heading=True)
        )
        reached = 0
        for result in table["results"]:
            result = result if isinstance(result, dict) else {}
            ends, weight = result.get("range"), result.get("weight")
            if not ends and isinstance(weight, int):
                ends, reached = [reached + 1, reached + weight], reached + weight
            span = next(places, top) if "range" in result else top
            rolls = "-".join(dict.fromkeys(map(str, ends))) if isinstance(ends, list) else ""
            words = (
                unmarked(str(result.get(key) or "")) for key in ("name", "text", "description")
            )
            text = ": ".join(dict.fromkeys(filter(None, words)))
            lines.append(SheetRow([SheetCell(rolls, span), SheetCell(text, span)], span))
        yield SheetPage(source, name, lines, dice=str(table.get("formula") or ""))
