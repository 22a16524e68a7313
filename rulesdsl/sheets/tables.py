"""A page cut into tables: each with its title, heading, rows and notes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulesdsl.diagnostics import Diagnostic, fault
from rulesdsl.sheets.cells import SheetCell, SheetPage, SheetRow
from rulesdsl.sheets.notation import names_rolls
from rulesdsl.sheets.rolls import Rolls, read_rolls
from rulesdsl.sheets.text import ROLL_AND_WORDS
from rulesdsl.wording import brief

_ASIDE = re.compile(r"(?i)[*†#(]|(notes?|totals?|source|see|nb)\b")
_ROW_LIKE = re.compile(r"[0-9]{1,3}( ?[-–] ?[0-9]{1,3}|\+)?[ ,;\t]+[^\W\d]")
_RESULT = re.compile(r"(?i)(results?|outcome|description|play)\b.{0,30}")


class SheetTable:
    """The rows of one table, and the text around them.

    `above` is the text before the heading. `column` is the first to hold rolls.
    """

    def __init__(self, page: SheetPage, column: int) -> None:
        self.page = page
        self.column = column
        self.above: list[SheetRow] = []
        self.heading: SheetRow | None = None
        self.rows: list[SheetRow] = []
        self.notes: list[SheetRow] = []
        self.faults: list[Diagnostic] = []

    def stray(self, line: SheetRow, wraps: bool) -> None:
        """Account for a line among the rows that has no roll."""
        key, words = line.at(self.column), " ".join(cell.text for cell in line.filled)
        rolled = len(line.filled) > 1 or not key.text or bool(re.match(r"[0-9]", key.text))
        if self.heading and _texts(line) == _texts(self.heading):
            return
        if (
            wraps
            and self.page.loose
            and self.rows
            and len(line.filled) == 1
            and not _ASIDE.match(words)
        ):
            cells = self.rows[-1].cells
            last = max(index for index, cell in enumerate(cells) if cell.text)
            cells[last] = cells[last]._replace(text=f"{cells[last].text} {words}")
            if line.filled[0].span.column <= cells[0].span.column:
                self._warn("this line was read as the end of the row above", line, "indent it")
        elif rolled and not _ASIDE.match(words):
            message = f"{brief(key.text)} is not a roll" if key.text else "this row has no roll"
            mend = "give it a roll or a range, such as 3 or 4-6"
            if len(line.filled) == 1 and read_rolls(key.text):
                message, mend = f"{brief(key.text)} has no result", "write one beside it"
            self.faults.append(fault("no-roll", message, key.span if key.text else line.span, mend))
        else:
            self.notes.append(line)
            if not _ASIDE.match(words):
                self._warn("this line has no roll, and was kept as a note", line, "move it below")

    def _warn(self, message: str, line: SheetRow, cure: str) -> None:
        mend = f"if it is a row, give it a roll; if not, {cure}"
        self.faults.append(fault("stray-line", message, line.span, mend, severity="warning"))


def _texts(line: SheetRow) -> list[str]:
    return [cell.text.casefold() for cell in line.filled]


def _lead(line: SheetRow) -> tuple[int, Rolls] | None:
    """The first cell that names rolls, and what it names."""
    found = ((index, read_rolls(cell.text)) for index, cell in enumerate(line.cells))
    return next(((index, rolls) for index, rolls in found if rolls), None)


def _unpacked(line: SheetRow) -> SheetRow:
    """`11: Strikeout` in each cell, as a roll and a result."""
    matches = [ROLL_AND_WORDS.match(cell.text) for cell in line.cells]
    if not line.filled or not all(
        m or not c.text for m, c in zip(matches, line.cells, strict=True)
    ):
        return line
    pairs = zip(line.cells, matches, strict=True)
    return line._replace(
        cells=[SheetCell(m[part] if m else "", c.span) for c, m in pairs for part in (1, 2)]
    )


def _is_packed(line: SheetRow, table: SheetTable) -> bool:
    return table.heading is not None and len(line.cells) == 2 * len(table.heading.cells)


def _spread(heading: SheetRow) -> SheetRow:
    """A heading over unpacked cells, with each of its own over the words."""
    cells = [each for cell in heading.cells for each in (cell._replace(text="Roll"), cell)]
    return heading._replace(cells=cells)


def _is_row(line: SheetRow, table: SheetTable | None, following: SheetRow | None) -> bool:
    lead = _lead(line)
    # Markdown must have a heading, so a table without one has its first row there.
    if lead is None or (
        line.heading and (not lead[1].wide or _RESULT.fullmatch(line.filled[-1].text))
    ):
        return False
    if table and read_rolls(line.at(table.column).text):
        return True
    # A heading may have numbers for its columns, but not where the rows under it have their rolls.
    under = following and _lead(following)
    column = under[0] if under else table.column if table else lead[0]
    if line.at(column).text and not read_rolls(line.at(column).text):
        return False
    if len(line.filled) == 1:
        # A first row whose result is blank is known by the next, which carries on from it.
        return under is not None and under[0] == lead[0] and under[1].low > lead[1].high
    numbers = [rolls for cell in line.filled if (rolls := read_rolls(cell.text))]
    plain_numbers = len(numbers) > 1 and not any(rolls.wide for rolls in numbers)
    return not (plain_numbers and _RESULT.fullmatch(line.filled[-1].text))


def find_tables(page: SheetPage) -> Iterator[SheetTable]:
    lines = [_unpacked(line) for line in page.lines]
    upcoming: list[SheetRow | None] = []
    following = None
    for line in reversed(lines):
        upcoming.append(following)
        following = line if line.filled else following
    table: SheetTable | None = None
    between: list[SheetRow] = []
    for line, following in zip(lines, reversed(upcoming), strict=True):
        lead = _lead(line)
        if not (lead and _is_row(line, table, following)):
            between.append(line)
            continue
        if table and _continues(table, between, line):
            for index, stray in enumerate(between):
                if stray.filled:
                    table.stray(stray, wraps=all(each.filled for each in between[:index]))
        else:
            if table:
                between = _finish(table, between, more=True)
                yield table
            table = _start(page, lead[0], between)
            if table.heading and line.cells[0].span == line.at(1).span and _is_packed(line, table):
                table.heading = _spread(table.heading)
        table.rows.append(line)
        between = []
    if table:
        _finish(table, between, more=False)
        yield table


def _continues(table: SheetTable, between: list[SheetRow], line: SheetRow) -> bool:
    """A table ends where its rolls start over, or at another heading."""
    if not between:
        return True
    first, last, now = (_lead(each) for each in (table.rows[0], table.rows[-1], line))
    assert first and last and now
    texts = [each for each in between if each.filled]
    if not texts:
        # The rows of a grid all start alike, so among them a blank line ends nothing.
        return now[1].low != first[1].low or last[1].low == first[1].low
    lows = sorted((first[1].low, last[1].low))
    if lows[0] <= now[1].low <= lows[1] and not all(each.filled for each in between):
        return False
    if now[1].low == first[1].low and (len(table.rows) > 1 or len(texts[-1].filled) > 1):
        return False
    heading = texts[-1]
    if table.heading and _texts(heading) == _texts(table.heading):
        return True
    set_apart = len(between) > 1 or names_rolls(heading.at(now[0]).text) > 1
    return not (heading.heading or (len(heading.filled) > 1 and set_apart))


def _start(page: SheetPage, column: int, before: list[SheetRow]) -> SheetTable:
    table = SheetTable(page, column)
    texts = [line for line in before if line.filled]
    # In loose text a line of prose may fall into cells, so there a heading is the nearest line.
    near = texts[-1:] if page.loose else texts[-3:]
    wide = [line for line in near if len(line.filled) > 1 or line.heading]
    named = [line for line in wide if line.heading or names_rolls(line.at(column).text)]
    lone = [line for line in texts[-1:] if line is before[-1] and _heads_alone(line, column)]
    heading = next(reversed(named or wide or lone), None)
    if heading and re.match(r"[0-9]", heading.at(column).text) and not (named or _lead(heading)):
        table.stray(heading, wraps=False)
        texts.remove(heading)
        heading = wide[-2] if len(wide) > 1 else None
    split = texts.index(heading) if heading else len(texts)
    if (
        texts
        and not heading
        and texts[-1] is before[-1]
        and _ROW_LIKE.match(texts[-1].filled[0].text)
    ):
        table.stray(texts.pop(), wraps=False)
    table.above, table.heading = texts[:split], heading
    for line in texts[split + 1 :]:
        table.stray(line, wraps=False)
    return table


def _heads_alone(line: SheetRow, column: int) -> bool:
    text = line.at(column).text
    return not text or (names_rolls(text) > 1 and len(text) < 20)


def _finish(table: SheetTable, after: list[SheetRow], more: bool) -> list[SheetRow]:
    """Give a table the lines that follow it, and give back those that start the next."""
    attached = next((index for index, line in enumerate(after) if not line.filled), len(after))
    if more and attached == len(after):
        attached = 0
    for line in after[:attached]:
        indented = line.filled[0].span.column > table.rows[-1].filled[0].span.column
        lowercase = line.filled[0].text[0].islower()
        keyless = not line.at(table.column).text
        if _ROW_LIKE.match(line.filled[0].text):
            table.stray(line, wraps=indented)
        elif len(line.filled) > 1 or indented or keyless or (table.page.loose and lowercase):
            table.stray(line, wraps=True)
        else:
            table.notes.append(line)
    rest = after[attached:]
    texts = [index for index, line in enumerate(rest) if line.filled]
    footnotes = [i for i in texts if rest[i].filled[0].text.startswith(("*", "†", "Note", "NOTE"))]
    end = (
        len(rest)
        if not more
        else footnotes[-1] + 1
        if footnotes and footnotes[0] == texts[0]
        else 0
    )
    for line in (line for line in rest[:end] if line.filled):
        if _ROW_LIKE.match(line.filled[0].text) and len(line.filled[0].text) < 60:
            table.stray(line, wraps=False)
        else:
            table.notes.append(line)
    return rest[end:]
