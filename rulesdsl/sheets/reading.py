"""A whole file of charts: read in whatever format it is, with each table named and given its
dice."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Source, Span, fault
from rulesdsl.errors import CheckError
from rulesdsl.sheets import notation
from rulesdsl.sheets.cells import SheetPage, SheetRow, ungarbled, unmarked
from rulesdsl.sheets.declarations import ChartBuilder, identifier
from rulesdsl.sheets.foundry import is_foundry, read_foundry
from rulesdsl.sheets.shapes import Shape, shapes
from rulesdsl.sheets.tables import SheetTable, find_tables
from rulesdsl.sheets.text import Score, read_text, rows_with_rolls
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.parser import parse
from rulesdsl.text import text_source
from rulesdsl.wording import brief, series

_ROSTER = re.compile(r"(?i)(.* )?(name|player|team|batter|pitcher|date|year)s?")
_UNNAMED_SHEET = re.compile(r"(?i)(sheet|tabelle|feuil|hoja|foglio|blad|planilha) ?\d*")
_UNKNOWN_DICE = "which_dice"


class Sheet(NamedTuple):
    """The charts of one file.

    `notes` tell where each chart's dice came from. A file with no `evidence` of dice, such as a
    roster, may have numbered rows and still be no chart.
    """

    source: Source
    declarations: list[n.Declaration]
    faults: list[Diagnostic]
    notes: list[str]
    evidence: bool


def _number(text: str) -> int | float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 10**limits.DIGITS else number


def read_json(source: Source) -> Any:
    try:
        return json.loads(source.text, parse_float=_number)
    except json.JSONDecodeError as error:
        span = Span(source, error.lineno, error.colno, error.lineno, error.colno + 1)
        raise CheckError.of(
            "syntax", f"this is not JSON: {error.msg}", "export it again", span
        ) from None
    except (RecursionError, ValueError):
        message = "this JSON is nested too deep, or has too long a number"
        raise CheckError.of("limit", message, "export it again", Span(source)) from None


def read_pages(
    path: str, data: bytes, faults: list[Diagnostic], score: Score = rows_with_rolls
) -> list[SheetPage]:
    stem = os.path.splitext(os.path.basename(path))[0]
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or path.lower().endswith(
        (".xlsx", ".xlsm")
    ):
        from rulesdsl.sheets.workbook import read_workbook

        pages = read_workbook(path, data)
        return [p._replace(name=stem) if _UNNAMED_SHEET.fullmatch(p.name) else p for p in pages]
    source = text_source(path, data)
    lines = list(map(ungarbled, source.lines))
    damaged = (
        i
        for i, line in enumerate(lines)
        if line != source.lines[i] or re.search(r"\d[?\ufffd]\d", line)
    )
    if (first := next(damaged, None)) is not None:
        source = Source(path, "\n".join(lines))
        message = "this file was saved in the wrong encoding; its dashes and accents were put right"
        span = Span(source, first + 1, 1, first + 1, len(lines[first]) + 1)
        faults.append(fault("encoding", message, span, "save it as UTF-8", severity="warning"))
    if not path.lower().endswith(".json"):
        return [read_text(source, stem, score)]
    found = read_json(source)
    return (
        list(read_foundry(source, found, stem))
        if is_foundry(found)
        else [SheetPage(source, stem, [])]
    )


def read_sheet(path: str, data: bytes, dice: str | None = None) -> Sheet:
    """Read the charts in a file's bytes.

    `dice` are the user's, for tables that name none, or for the one table of a file.
    """
    faults: list[Diagnostic] = []
    pages = read_pages(path, data, faults)
    found = [
        (table, shape) for page in pages for table in find_tables(page) for shape in shapes(table)
    ]
    if len(found) > limits.SHEET_TABLES:
        message = f"this has more than {limits.SHEET_TABLES} tables"
        raise CheckError.of("limit", message, "split it", Span(pages[0].source))
    charts = [_FoundChart(table, shape) for table, shape in found]
    evident = [chart for chart in charts if chart.evident]
    source = pages[0].source if pages else Source(path, "")
    sheet = Sheet(source, [], faults, [], bool(evident))
    names: set[str] = set()
    for chart in charts:
        if evident and not chart.evident:
            sheet.notes.append(
                f"passed over the table at line {chart.span.line}, which has no dice or ranges"
            )
        else:
            chart.add_to(sheet, names, dice, alone=len(evident or charts) == 1)
    if not charts:
        mend = "give each row a roll or a range in one cell, and its result in another"
        faults.append(fault("no-chart", f"no chart was found in {path}", Span(source), mend))
    return sheet


def _words(line: SheetRow) -> str:
    return unmarked(" ".join(cell.text for cell in line.filled)).strip("#= ")


class _FoundChart:
    """A table that may be a chart, with its title and what it says of its dice."""

    def __init__(self, table: SheetTable, shape: Shape) -> None:
        self.table, self.shape = table, shape
        self.span = (table.heading or table.rows[0]).span
        self.builder = ChartBuilder(shape, table.faults)
        self.rolls = list(self.builder.rolls.values())
        written = table.page.dice or shape.dice or shape.corner
        self.named = notation.notation(written)
        unread = notation.is_fancy(written) or (table.page.dice and not self.named)
        self.fancy = written if unread else ""
        texts = [line for line in table.above if _words(line)]
        headed = [line for line in texts if line.filled[0].text.startswith("#")]
        short = [
            line
            for line in texts
            if len(_words(line)) < 80 and not _words(line).endswith((".", ":"))
        ]
        shouted = [line for line in short if _words(line).isupper()]
        near = short[-1:] if table.page.loose and len(texts) > 3 else short[:1]
        title = next(reversed(headed or shouted or near), None)
        self.title = shape.title or (_words(title) if title else "")
        self.prose = [line for line in texts if line is not title and line not in headed]

    @property
    def evident(self) -> bool:
        heads = [cell.text for cell in self.table.heading.cells] if self.table.heading else []
        rolled = any(re.match(r"(?i)\W*(roll|dic?e)", head) for head in heads)
        if self.named or self.fancy or rolled:
            return True
        if any(map(_ROSTER.fullmatch, heads)) or len(self.table.rows) < 2:
            return False
        lows = sorted(each.low for each in self.rolls)
        numbered = lows == list(range(lows[0], lows[0] + len(lows))) if lows else False
        prose = self.table.page.source.path.lower().endswith((".md", ".markdown", ".txt"))
        tabbed = self.table.page.loose and "\t" in self.span.source.lines[self.span.line - 1]
        return any(each.wide for each in self.rolls) or (numbered and (not prose or tabbed))

    def _inferred(self) -> notation.Found:
        prose = " ".join([self.title, *map(_words, self.prose)])
        return notation.infer(self.rolls, prose, whole=not self.shape.grid)

    def _dice(self, given: str | None, alone: bool) -> notation.Found:
        if given and (alone or not self.named):
            return notation.Found(notation.given_dice(given), "as given")
        if self.fancy:
            return notation.Found()
        inferred = self._inferred()
        # Players write 2d8 for two dice read as digits, too.
        if self.named and (self.named, inferred.formula) not in (("2d6", "d66"), ("2d8", "d88")):
            return notation.Found(self.named, "from the heading")
        return inferred

    def add_to(self, sheet: Sheet, names: set[str], given: str | None, alone: bool) -> None:
        span, table = self.span, self.table
        stem = identifier(self.title or table.page.name, "chart")
        numbered = (f"{stem}_{number}" for number in range(2, len(names) + 3))
        name = stem if stem not in names else next(each for each in numbered if each not in names)
        names.update((name, f"{name}_grid", f"{name}_dice"))
        formula, origin, candidates = self._dice(given, alone)
        dice = formula if formula.isalnum() else f"{name}_dice"
        if not formula:
            sheet.faults.append(self._no_dice(name, candidates))
            dice = _UNKNOWN_DICE
            sheet.declarations.append(n.Broken(span, (dice,)))
        else:
            sheet.notes.append(f"{name} is rolled with {formula}, {origin}")
        if formula and dice != formula:
            sheet.declarations.append(n.Dice(span, n.Word(span, dice), _formula(formula, span)))
        more: list[n.Note | n.Broken] = [
            n.Note(span, _words(line)) for line in self.prose + table.notes
        ]
        more += [n.Broken(span) for each in table.faults if each.code == "no-roll"]
        named, rolled = n.Word(span, name), n.Word(span, dice)
        sheet.declarations.extend(
            self.builder.declare(named, self.title, rolled, formula, tuple(more))
        )
        sheet.faults.extend(table.faults)

    def _no_dice(self, name: str, candidates: Sequence[str]) -> Diagnostic:
        ends = [end for each in self.rolls for end in each.ends] or [1]
        reach = f"{min(ends)}-{max(ends)}"
        message = f"no common dice give the rolls of {name}, {reach}"
        mend = f"name its dice in the heading or with --dice; `--dice {reach}` makes all as likely"
        if self.fancy:
            message = f"{brief(self.fancy)} are not dice that rulesdsl can work out"
            mend = 'give their odds yourself, as in --dice "weighted(1: 1, 2: 3, 3: 5)"'
        if candidates:
            message = f"{name} could be rolled with {series(candidates, 'or')}"
            mend = f"name the dice in the heading, or add --dice {candidates[-1].replace(' ', '')}"
        return fault("unknown-dice", message, self.span, mend)


def _formula(text: str, span: Span) -> n.Expression:
    declarations, faults = parse(Source("", f"dice d = {' '.join(text.split())}"))
    if faults or not isinstance(declarations[0], n.Dice):
        mend = "write them like 2d6, d6+2, d88 or 10-39"
        raise CheckError.of("unknown-dice", f"{brief(text)} are not dice", mend, span)
    return n.respanned(declarations[0].formula, span)
