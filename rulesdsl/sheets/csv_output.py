"""CSV that a spreadsheet opens safely."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

_RANGE = re.compile(r"([0-9]+)-([0-9]+)")
_FORMULA = re.compile(r"\s*[=+@-]")


def _cell(text: str, dash: str) -> str:
    """Excel makes a date of 11-15, and runs what starts like a formula."""
    if match := _RANGE.fullmatch(text):
        return f"{match[1]}{dash}{match[2]}"
    return f"'{text}" if _FORMULA.match(text) and not re.fullmatch(r"-[0-9]+", text) else text


def csv_bytes(rows: Iterable[Sequence[str]], dash: str = " to ") -> bytes:
    """With a byte order mark, without which Excel garbles accents. `dash` stands between two
    numbers."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_cell(cell, dash) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")
