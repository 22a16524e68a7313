"""A table's shape as declarations, with spans that point at its cells."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from rulesdsl.diagnostics import Diagnostic, Span, fault
from rulesdsl.sheets.cells import SheetCell
from rulesdsl.sheets.notation import notation
from rulesdsl.sheets.rolls import RollRange, Rolls, read_rolls
from rulesdsl.sheets.shapes import Shape, ShapeRow
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.keywords import keywords
from rulesdsl.wording import brief, count

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")


def identifier(text: str, fallback: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    name = "_".join(re.findall(r"[a-z0-9]{1,9}(?:[a-z]+)?", plain.replace("'", ""))[:10])
    name = name or "_".join(re.findall(r"[^\W\d_]+", text.lower())[:10]) or fallback
    taken = name in keywords() or name[0].isdigit() or notation(name) or name in ("season", "text")
    return f"{fallback}_{name}" if taken else name


def _value(text: str, span: Span) -> n.Word:
    bare = re.fullmatch(r"[0-9]{0,9}[A-Z][A-Z0-9]{0,8}|0|[1-9][0-9]{0,8}", text)
    return n.Word(span, text, quoted=not bare or bool(notation(text)))


def _scale(heads: Sequence[SheetCell], fallback: str, ranked: bool = False) -> n.Parameter:
    """Headings such as `SAC: AA` and `SAC: BB`, as the argument `sac: AA or BB`."""
    texts = [cell.text or str(number) for number, cell in enumerate(heads, 1)]
    starts = [re.sub(r"[^:= ]*$", "", text) for text in texts]
    shared = min(starts, key=len) if len(texts) > 1 else ""
    if not all(text.startswith(shared) for text in texts):
        shared = ""
    values = [text[len(shared) :] or text for text in texts]
    values = [f"{v} {i}" if v in values[: i - 1] else v for i, v in enumerate(values, 1)]
    words = tuple(_value(value, cell.span) for value, cell in zip(values, heads, strict=True))
    span = heads[0].span
    name = n.Word(span, identifier(re.sub(r"\(.*\)", "", shared or fallback), "column"))
    return n.Parameter(span, name, n.Choices(span, words, ranked and len(words) > 1))


def _key(word: n.Word) -> n.Cell:
    return n.Cell(word.span, (n.Key(word.span, word),))


def _items(parameter: n.Parameter) -> tuple[n.Word, ...]:
    assert parameter.kind
    return parameter.kind.items


class ChartBuilder:
    """Reads a shape's rolls on creation, since they may be needed to tell its dice."""

    def __init__(self, shape: Shape, faults: list[Diagnostic]) -> None:
        self.shape, self.faults = shape, faults
        self.rolls: dict[SheetCell, Rolls] = {}
        self.unread: list[SheetCell] = []
        for column in zip(*(entry.rolls for entry in shape.entries), strict=True):
            self._read([cell for cell in column if cell.text])
        for entry in shape.entries:
            if not any(cell.text for cell in entry.rolls) and not shape.grid:
                self._unreadable(entry.results[0], "this row has no roll")
        if dated := [cell for cell, rolls in self.rolls.items() if rolls.dated]:
            read = f"{brief(dated[0].text)} was read as {self.rolls[dated[0]].parts[0].text}"
            message = f"{count(len(dated), 'range')} had been saved as dates: {read}"
            mend = "format the column as text, and type the ranges again"
            faults.append(fault("saved-as-date", message, dated[0].span, mend, severity="warning"))

        results = [cell for entry in shape.entries for cell in entry.results]
        if dated := [cell for cell in results if _DATE.fullmatch(cell.text)]:
            message = f"the result {brief(dated[0].text)} looks as though it was made into a date"
            mend = "format the column as text, and type it again"
            faults.append(fault("saved-as-date", message, dated[0].span, mend, severity="warning"))

    def _read(self, column: list[SheetCell]) -> None:
        found = [read_rolls(cell.text) for cell in column]
        for index, (cell, rolls) in enumerate(zip(column, found, strict=True)):
            if rolls is None:
                self._unreadable(cell, f"{brief(cell.text)} is not a roll")
                continue
            # Only the first range can start at 1, and then only if the next carries on from it.
            after = found[1] if index == 0 and len(found) > 1 else None
            if rolls.other and (index or self.shape.grid or (after and after.low > rolls.high + 1)):
                rolls = rolls._replace(parts=(rolls.other,))
            self.rolls[cell] = rolls

    def _unreadable(self, cell: SheetCell, message: str) -> None:
        self.unread.append(cell)
        mend = "give it a roll or a range, such as 3 or 4-6"
        self.faults.append(fault("no-roll", message, cell.span, mend))

    def _cell(self, cell: SheetCell, dice: str) -> n.Cell:
        parts = list(self.rolls[cell].parts) if cell in self.rolls else []
        if dice == "d100" and parts and parts[0].text.startswith("00-"):
            parts[:1] = [RollRange("00"), RollRange("01" + parts[0].text[2:])]
        if dice == "d100 - 1":
            parts = [part._replace(text=re.sub(r"\b00\b", "0", part.text)) for part in parts]
        if dice == "d100" and [part.text for part in parts] == ["0"]:
            parts = [RollRange("00")]
        if dice == "d10" and max(each.high for each in self.rolls.values()) < 10:
            # The face that shows 0 is the tenth.
            texts = (re.sub(r"^0-", "10,1-", part.text) for part in parts)
            parts = [
                RollRange(re.sub(r"\b0$", "10", each), parts[0].bound)
                for text in texts
                for each in text.split(",")
            ]
        keys = (n.Key(cell.span, n.Word(cell.span, part.text), part.bound) for part in parts)
        return n.Cell(cell.span, tuple(keys))

    def _rows(self, dice: str, choice: int | None) -> list[n.Row]:
        rows = []
        for entry in self.shape.entries:
            cells = tuple(self._cell(cell, dice) for cell in entry.rolls)
            span = entry.rolls[0].span
            if any(cell.keys for cell in cells):
                steps = _steps(entry, choice, span)
                rows.append(n.Row(span, cells, bool(self.shape.ratings), steps))
        return rows

    def declare(
        self,
        name: n.Word,
        title: str,
        dice: n.Word,
        formula: str,
        more: tuple[n.Note | n.Broken, ...],
    ) -> list[n.Declaration]:
        """`more` are the notes, and a Broken if some row could not be read."""
        shape, span = self.shape, name.span
        notes = tuple(each for each in more if isinstance(each, n.Note))
        broken = [each for each in more if isinstance(each, n.Broken)]
        broken += [n.Broken(cell.span) for cell in self.unread]
        if shape.grid:
            return self._grid(name, title, dice, notes)
        roll = n.Roll(dice.span, dice)
        parameters: tuple[n.Parameter, ...] = ()
        if shape.ratings:
            parameters = (_scale(shape.ratings, shape.corner),)
            heading = n.Row(parameters[0].span, tuple(map(_key, _items(parameters[0]))), True)
            rows = n.Rows(
                span, roll, parameters[0].name, (heading, *self._rows(formula, None), *broken)
            )
        elif shape.choices:
            column = _scale(shape.choices, "")._replace(name=n.Word(span, "column"))
            if column.kind and [w.text for w in column.kind.items] != [
                c.text for c in shape.choices
            ]:
                column = _scale(shape.choices, "column")
            branches = (
                n.Row(
                    span,
                    (_key(word),),
                    False,
                    (n.Rows(span, roll, None, (*self._rows(formula, i), *broken)),),
                )
                for i, word in enumerate(_items(column))
            )
            parameters, rows = (column,), n.Rows(span, column.name, None, tuple(branches))
        else:
            rows = n.Rows(span, roll, None, (*self._rows(formula, None), *broken))
        return [n.Chart(span, "chart", name, parameters, title, None, (rows, *notes))]

    def _grid(
        self, name: n.Word, title: str, dice: n.Word, notes: tuple[n.Note, ...]
    ) -> list[n.Declaration]:
        shape, span = self.shape, name.span
        axes = [_scale([entry.results[0] for entry in shape.entries], shape.corner or "row", True)]
        rows = []
        if len(shape.ratings) > 1:
            axes.append(_scale(shape.ratings, "column", ranked=True))
            rows.append(n.Row(axes[1].span, (n.Cell(span, ()), *map(_key, _items(axes[1]))), True))
        for label, entry in zip(_items(axes[0]), shape.entries, strict=True):
            cells = [
                _key(n.Word(cell.span, "none"))
                if cell.text and cell not in self.rolls
                else self._cell(cell, "")
                for cell in entry.rolls
            ]
            rows.append(n.Row(label.span, (_key(label), *cells), True))
        grid = name._replace(text=f"{name.text}_grid")
        lookup = n.Call(span, grid, tuple(n.Argument(span, "", axis.name) for axis in axes))
        safe, out = ((n.Result(span, n.Word(span, label)),) for label in ("safe", "out"))
        test = n.If(
            span, n.Compare(span, n.Roll(span, dice), False, "in", lookup), safe, n.Else(span, out)
        )
        return [
            n.Chart(span, "chart", name, tuple(axes), title, None, (test, *notes)),
            n.Table(span, grid, tuple(axes), dice, "Safe rolls", tuple(rows)),
        ]


def _steps(entry: ShapeRow, choice: int | None, span: Span) -> tuple[n.Step, ...]:
    cells = entry.results if choice is None else entry.results[choice : choice + 1]
    # Dots that lead the eye from the roll to the result are no part of it, nor is the
    # apostrophe that kept it from being a formula.
    texts = [
        re.sub(r"^(\.{3,}|…+|-{2,}|=>|->) +(?=\S)|^'(?=[=+@-])", "", cell.text)
        for cell in cells
        if cell.text
    ]
    if not texts:
        return (n.Result(span, n.Word(span, "blank")),)
    return (n.Say(span, ", ".join(texts)),)
