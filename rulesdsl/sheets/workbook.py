"""Excel workbooks: a page for each worksheet."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from datetime import date
from typing import Any

from rulesdsl import limits
from rulesdsl.diagnostics import Source, Span, Worksheet
from rulesdsl.errors import CheckError
from rulesdsl.sheets.cells import SheetCell, SheetPage, SheetRow


def read_workbook(path: str, data: bytes) -> list[SheetPage]:
    import openpyxl

    start = Span(Source(path, ""))
    try:
        _check_size(data, start)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            room = [limits.SHEET_CELLS]
            return [_page(path, sheet, room, _merged(data, sheet)) for sheet in book.worksheets]
    except CheckError:
        raise
    except Exception:
        # A damaged workbook can fail in the zip, the XML or anywhere in openpyxl.
        mend = "open it in a spreadsheet and save it as .xlsx, without a password"
        raise CheckError.of("unreadable", f"{path} is not an Excel workbook", mend, start) from None


def _check_size(data: bytes, start: Span) -> None:
    """zipfile never unpacks more than an entry declares, so the declared sizes can be trusted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        if sum(entry.file_size for entry in entries) > limits.WORKBOOK_BYTES:
            message = (
                f"unpacked, this workbook is past the limit of {limits.WORKBOOK_BYTES:,} bytes"
            )
            raise CheckError.of("limit", message, "copy the charts to a new workbook", start)
        if any(b"<!ENTITY" in archive.read(entry).replace(b"\0", b"") for entry in entries):
            raise ValueError("entities can expand without limit, and no spreadsheet writes them")


def _merged(data: bytes, sheet: Any) -> list[tuple[int, ...]]:
    """Each merged block as (column, row, last column, last row). openpyxl's quick mode lacks
    them."""
    from openpyxl.utils import range_boundaries

    path = sheet._worksheet_path  # noqa: SLF001
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        found = re.findall(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"', archive.read(path))
    return [
        tuple(each or 1 for each in range_boundaries(ref.decode()))
        for ref in found[: limits.FILE_LINES]
    ]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        shown = str(cell.number_format).lower()
        if "y" in shown and "d" not in shown:
            return f"{value:%b}-{value.year % 100}"
        return f"{value.day}-{value:%b}" if "y" not in shown else f"{value:%Y-%m-%d}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, (int, float)) and value % 1 == 0:
        return "00" if value == 0 and cell.number_format == "00" else str(int(value))
    return "" if value is None else " ".join(str(value).split())


def _page(path: str, sheet: Any, room: list[int], merged: list[tuple[int, ...]]) -> SheetPage:
    sheet.reset_dimensions()
    rows = []
    for row in sheet.iter_rows():
        texts = [_text(cell) for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        rows.append(texts)
        room[0] -= max(len(texts), len(row) // 20, 1)
        if room[0] < 0:
            message = f"this workbook has more than {limits.SHEET_CELLS:,} cells"
            raise CheckError.of("limit", message, "split it", Span(Source(path, "")))
    for column, top, _, bottom in merged:
        text = "".join(rows[top - 1][column - 1 : column]) if top <= len(rows) else ""
        for texts in (each for each in rows[top : min(bottom, top + 200)] if text and each):
            texts += [""] * (column - len(texts))
            texts[column - 1] = text
    source = Worksheet(path, sheet.title, rows)
    lines = []
    for number, texts in enumerate(rows, 1):
        cells = [SheetCell(text, source.span(number, index)) for index, text in enumerate(texts)]
        span = Span(source, number, 1, number, len(source.lines[number - 1]) + 1)
        lines.append(SheetRow(cells, span))
    return SheetPage(source, sheet.title, lines, ragged=True)
