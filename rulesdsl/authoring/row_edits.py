"""A change to one row or cell of a chart, written into a rules file for someone who will not type.

A block of rows is taken as a map from each column and roll to the row that lies there. The change
is made to that map, and the map is written back as rows: the file's own share of it as an `amend`,
or all of it where the file declares the chart, or where only a `replace` can reach the block. Only
that one declaration of the file is written anew.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from rulesdsl.authoring.house_rules import amendment_node
from rulesdsl.authoring.row_blocks import Laid, as_rows
from rulesdsl.diagnostics import Diagnostic, Source, Span
from rulesdsl.errors import RulesError
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.link.coverage import Coverage
from rulesdsl.link.layers import wraps
from rulesdsl.link.report import Report
from rulesdsl.link.rows import outermost_rows
from rulesdsl.loading.documents import Document, Layer, declared_names
from rulesdsl.loading.effective import row_layout, stretch, word_for
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.mends import layer_term
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.formatter import format_rules
from rulesdsl.syntax.layout import lay_out
from rulesdsl.syntax.outline import split_comment
from rulesdsl.syntax.parser import parse
from rulesdsl.syntax.printer import printed_lines, steps_text, words_text
from rulesdsl.wording import brief, series

_TYPE_IT = "make this change in the text"


class RowChange(NamedTuple):
    """What a `row` is to be in a `column`, both counted as the book prints them.

    The rolls that it gives up go to the row `heir`. With none, they keep their result if the row's
    has been changed. Otherwise they go back to what they were before this file had them, or else to
    the next row on their side.
    """

    row: int
    column: int
    rolls: str
    steps: str
    words: str
    heir: int | None = None


def _typed_row(text: str, what: str) -> n.Row:
    lines = "".join(f"\n  {line}" for line in text.split("\n"))
    declarations, faults = parse(Source("", f"amend x{lines}"))
    if faults:
        raise _placeless(faults)
    rows = list(getattr(declarations[0], "rows", ()))
    if len(rows) != 1 or not isinstance(rows[0], n.Row):
        raise RulesError.of("syntax", f"this is not {what}", "type just the one")
    return rows[0]


def _placeless(faults: Sequence[Diagnostic]) -> RulesError:
    return RulesError(Diagnostic(*each[:4]) for each in faults)


def _rolls(typed: str, select: m.Select) -> list[Value]:
    if not typed.strip():
        return []
    row = _typed_row(f"| {' '.join(typed.split())} |", "some rolls, such as 11-15, 21")
    if len(row.cells) > 1 or row.steps:
        raise RulesError.of("syntax", f"{brief(typed)} is not rolls", "type them like 11-15, 21")
    coverage = Coverage[int](select.kind, "this row", report := Report())
    coverage.add(row.cells[0], 0)
    held = coverage.close()
    if errors := [each for each in report.diagnostics if each.severity == "error"]:
        raise _placeless(errors)
    return list(held)


def _reworded(old: n.Row, change: RowChange) -> n.Row:
    words = " ".join(change.words.split())
    if (change.steps.strip(), words) == (steps_text(old).strip(), words_text(old)):
        return old
    row = _typed_row(f"| 1 | {change.steps.rstrip()}", "what one row does")
    row = row._replace(cells=old.cells, barred=old.barred)
    if not (row.steps or words):
        raise RulesError.of("bad-value", "this row does nothing", "pick a result, or describe it")
    if not words:
        return row
    # After a branch or a block, a description would belong to its last part.
    if row.steps and not isinstance(row.steps[-1], (n.Holder, n.Rows, n.Needs, n.Tell)):
        return row._replace(steps=(*row.steps, n.Say(row.steps[-1].span, words)))
    return row._replace(steps=(n.Say(row.span._replace(end_line=row.span.line), words), *row.steps))


def _next_row(
    select: m.Select, heading: Value, roll: Value, own: Sequence[Value], kept: Sequence[Value]
) -> m.Row | None:
    """The row that borders on a row's `own` rolls, on the side where one of them is given up."""
    column = select.columns[heading]
    order = [each for each in select.kind.values if each in column]
    at = order.index(roll)
    sides = (takewhile(lambda each: each not in kept, side) for side in (order[at::-1], order[at:]))
    found = {next((column[each] for each in side if each not in own), None) for side in sides}
    return next(iter(found - {None})) if len(found - {None}) == 1 else None


class ChartEditor:
    """Changes one chart, rule or table of some rules, in a `document` that they have loaded.

    `moved` then has the rolls that a row gave up, each with the number of the row that has them
    now, or None if they are back as they were.
    """

    def __init__(self, rules: RuleSet, document: Document, body: m.Body) -> None:
        self._on, self._document, self._body = linked(rules).assembly.on, document, body
        own = [each for each in body.declarations if self._is_own(each.span)]
        self._old = own[0] if own else None
        self._declares = self._is_own(body.node.span)
        self._layer = next((each for each in document.layers if each in self._on), None)
        self._displaced: set[str] = set()
        self.moved: list[tuple[str, int | None]] = []
        if len(own) > 1 or (len(document.layers) > 1 and not own):
            message = f"{body.name} is, or could be, changed in more than one part of this file"
            raise RulesError.of("arguments", message, _TYPE_IT)
        if not (own or self._layer):
            message = "this file is no house rule that is on, so it cannot change this chart"
            raise RulesError.of("arguments", message, "start a new house rule")
        later = self._on[self._on.index(self._layer) + 1 :] if self._layer else self._on
        sources = {each.span.source for each in body.declarations}
        for layer in later:
            if layer.header.span.source in sources - {document.source}:
                self._displaced.add(layer.name)
            if own and layer.name in self._displaced:
                message = f"{layer.name} changes {body.name} after this file does"
                raise RulesError.of("conflict", message, "make this change in a new house rule")

    def _is_own(self, span: Span) -> bool:
        return span.source is self._document.source

    # ---- Rows

    def with_row(self, select: m.Select, change: RowChange) -> str:
        """The file's text, once a row of one of the chart's blocks is changed."""
        headings, held = row_layout(select)
        rows, column = list(held), headings[change.column]
        row, rolls = rows[change.row], _rolls(change.rolls, select)
        new = _reworded(row.node, change) if rolls else row.node
        whole = self._declares or select is not self._amendable
        if new is not row.node and wraps(new) and not whole:
            self._refuse_to_copy(row)
        laid, first = self._laid(select, whole), column[0]
        own = stretch(select, first, row) if held[row][change.column] else []
        # A row that this file has widened already is widened further, and does not get a twin.
        ours = (
            e.node for e in map(select.columns[first].__getitem__, own) if self._is_own(e.node.span)
        )
        gainer = next(ours, new) if new is row.node else new
        # Where each roll that changes hands goes. None is back to what it was.
        heirs: dict[Value, m.Row | None] = {}
        for roll in (each for each in own if each not in rolls):
            if change.heir is not None or new is not row.node:
                heirs[roll] = (
                    select.columns[first][roll] if change.heir is None else rows[change.heir]
                )
            elif self._is_own(select.columns[first][roll].node.span) and not whole:
                heirs[roll] = None
            elif found := _next_row(select, first, roll, own, rolls):
                heirs[roll] = found
        if lost := [each for each in own if each not in rolls and each not in heirs]:
            message = f"no one row is next to {series(select.kind.runs(lost))}"
            raise RulesError.of("gap", message, "choose the row that takes them")
        for heading in column:
            laid[heading] = {k: v for k, v in laid[heading].items() if heirs.get(k, row)}
            self._put(laid, select, heading, {k: v.node for k, v in heirs.items() if v})
            changed = rolls if new is not row.node else [e for e in rolls if e not in own]
            self._put(laid, select, heading, dict.fromkeys(changed, gainer))
        for heir in dict.fromkeys(heirs.values()):
            given = series(select.kind.runs(k for k, v in heirs.items() if v is heir))
            self.moved.append((given, rows.index(heir) if heir else None))
        if not whole:
            return self._amended(list(as_rows(select, laid, self._old_rows, whole)))
        written = as_rows(select, laid, select.node.rows, whole)
        return self._with_block(select.node._replace(rows=tuple(written)))

    def _refuse_to_copy(self, row: m.Row) -> None:
        """In a copy of another layer's row, `as usual` would mean that row and play it twice."""
        if wraps(row.node) and not self._is_own(row.node.span):
            message = f"this row is {row.layer}'s, and builds on the one beneath it"
            raise RulesError.of("conflict", message, "give it another result, or change it there")

    def _refuse_to_shift(self, node: n.Row, select: m.Select, over: m.Row | None) -> None:
        """A row's `as usual` must mean on a roll that it gains what it meant on its own."""
        meant = {n.shape(e.under.node.steps) for e in select.rows if e.node is node and e.under}
        beneath = over.under if over and self._is_own(over.node.span) else over
        if meant and not (beneath and n.shape(beneath.node.steps) in meant):
            message = "this row ends in what was there before, which differs on those rolls"
            raise RulesError.of("conflict", message, "give them a result of their own")

    def pruned(self) -> str:
        """The file's text, less any rolls of its amendment that are just as they were."""
        select = self._amendable
        if not (select and isinstance(self._old, n.Amend)):
            return self._document.source.text
        laid = self._laid(select, whole=False)
        return self._amended(list(as_rows(select, laid, self._old_rows, whole=False)))

    @property
    def _old_rows(self) -> Sequence[object]:
        return getattr(self._old, "rows", ())

    @property
    def _amendable(self) -> m.Select | None:
        """The block that an `amend` of this body means."""
        blocks = list(outermost_rows(getattr(self._body.node, "steps", ())))
        selects = self._body.uses.selects if len(blocks) == 1 else ()
        return next((each for each in selects if each.node is blocks[0]), None)

    def _laid(self, select: m.Select, whole: bool) -> Laid:
        return {
            heading: {k: v.node for k, v in column.items() if whole or self._is_own(v.node.span)}
            for heading, column in select.columns.items()
        }

    def _put(self, laid: Laid, select: m.Select, heading: Value, rows: dict[Value, n.Row]) -> None:
        for roll, row in rows.items():
            if not (old := select.columns[heading].get(roll)) or old.node is not row:
                self._refuse_to_shift(row, select, old)
                laid[heading][roll] = row
                self._displaced |= {old.layer} if old else set()

    def _with_block(self, block: n.Rows) -> str:
        """A block that is written out whole goes into the row, or else the chart, that has it."""

        def swapped(part: tuple[object, ...]) -> tuple[object, ...]:
            return block if isinstance(part, n.Rows) and part.span == block.span else part

        def has_block(node: n.Node) -> bool:
            return any(isinstance(e, n.Rows) and e.span == block.span for e in n.walk(node))

        outer = None if self._declares else self._amendable
        if outer:
            laid = self._laid(outer, whole=False)
            rows = {row: n.rebuilt(row.node, swapped) for row in outer.rows if has_block(row.node)}
            for row in rows:
                self._refuse_to_copy(row)
            for heading, column in outer.columns.items():
                self._put(
                    laid, outer, heading, {k: rows[v] for k, v in column.items() if v in rows}
                )
            if rows:
                return self._amended(list(as_rows(outer, laid, self._old_rows, whole=False)))
        node = self._body.node if self._declares else amendment_node(self._body)
        if outer or len(self._body.declarations) > 1 or not has_block(node):
            message = "these rows lie beneath another layer's changes"
            raise RulesError.of("arguments", message, _TYPE_IT)
        self._displaced.add(self._body.layer)
        return self._written(n.rebuilt(node, swapped))

    # ---- Cells

    def with_cell(self, key: tuple[Value, ...], typed: str) -> str:
        """The file's text, once a table's cell is changed. With nothing typed, the file no longer
        changes that cell."""
        body, span = self._body, self._body.node.span
        row = _typed_row(f"| {' '.join(typed.split())} |", "one value")
        if len(row.cells) > 1 or row.steps or len(row.cells[0].keys) > 1:
            raise RulesError.of("syntax", f"{brief(typed)} is not one value", "type just one")
        cells = {
            place: n.Cell(span, (n.Key(span, word_for(cell.value, span)),))
            for place, cell in body.cells.items()
            if self._is_own(cell.span)
        } | {key: row.cells[0]}
        cells = {place: cell for place, cell in cells.items() if cell.keys}
        self._displaced.add(body.cells[key].layer)

        def head(value: Value) -> n.Cell:
            return n.Cell(span, (n.Key(span, word_for(value, span)),))

        blank, columns = n.Cell(span, ()), list(dict.fromkeys(place[1:] for place in cells))
        heading = [(blank, *(head(each[0]) for each in columns))] if key[1:] and cells else []
        lines = heading + [
            (head(first), *(cells.get((first, *rest), blank) for rest in columns))
            for first in dict.fromkeys(place[0] for place in cells)
        ]
        rows = [n.Row(span, each, True) for each in lines]
        notes = [each for each in self._old_rows if isinstance(each, n.Note)]
        if not self._declares:
            return self._amended([*rows, *notes])
        assert isinstance(body.node, n.Table)
        return self._written(body.node._replace(rows=(*rows, *notes)))

    # ---- The file

    def _amended(self, rows: Sequence[n.Row | n.Note]) -> str:
        span = self._old.span if self._old else self._body.node.span
        amendment = n.Amend(span, n.Word(span, self._body.name), None, tuple(rows))
        return self._written(amendment if rows else None)

    def _printed(self, node: n.Declaration | None, old: range) -> list[str]:
        """Each comment on the `old` lines stays by its line, or failing that goes at the top."""
        parts = {number: split_comment(self._document.source.line(number)) for number in old}
        comments = {number: comment for number, (_, comment) in parts.items() if comment}
        printed, lines = next(printed_lines([node])) if node else [], []
        for each, text in zip(printed, lay_out(printed), strict=True):
            number = above = each.span.line if self._is_own(each.span) else 0
            while above - 1 in parts and not parts[above - 1][0].strip():
                above -= 1
            indent = text[: len(text) - len(text.lstrip())]
            lines += [indent + comments.pop(e) for e in range(above, number) if e in comments]
            lines.append(f"{text}  {comments.pop(number, '')}".rstrip())
        return [*comments.values(), *format_rules("\n".join(lines)).splitlines()]

    def _written(self, node: n.Declaration | None) -> str:
        lines, needed = list(self._document.source.lines), self._needed(node)
        # To need a season's layer would switch it on in every season.
        seasonal = [each.name for each in needed if each.term("when season is")]
        if self._old and seasonal:
            message = f"this uses {seasonal[0]}, which is on only in some seasons"
            raise RulesError.of("conflict", message, "make this change in a new house rule")
        if self._old:
            start, end = self._old.span.line - 1, n.last_line(self._old)
            block = self._printed(node, range(start + 1, end + 1))
            is_spaced = start and not lines[start - 1].strip()
            if not block and is_spaced and not "".join(lines[end : end + 1]).strip():
                start -= 1
        else:
            # What follows a `with` line applies only with that other layer.
            listings = (e for e in self._document.declarations if isinstance(e, n.Listing))
            sections = (e.span.line - 1 for e in listings if e.word == "with" and not seasonal)
            start = end = next(sections, len(lines))
            block = [""] if lines[start - 1].strip() else []
            block += [f"with {', '.join(seasonal)}", ""] if seasonal else []
            block += [*self._printed(node, range(0)), ""]
        margin = self._document.declarations[0].span.before
        lines[start:end] = [each and margin + each for each in block]
        terms = [f"needs {each.name}" for each in needed if each.name not in seasonal]
        terms += [
            f"overrides {each.name}"
            for each in self._unnamed
            if each.name in self._displaced and each not in needed
        ]
        for term in terms if node else ():
            for mend in layer_term(Span(Source("", "\n".join(lines)), start + 1), term):
                lines[mend.line - 1] += mend.text
                lines = "\n".join(lines).split("\n")
        return "\n".join(lines)

    @property
    def _unnamed(self) -> list[Layer]:
        """The other layers that are on, and that the file does not yet say it comes after."""
        if not (layer := self._layer):
            return []
        said = [*layer.term("needs"), *layer.term("overrides")]
        said += [w for e in layer.sections if self._old in e.declarations for w in e.requires]
        return [e for e in self._on if e is not layer and e.name not in {w.text for w in said}]

    def _needed(self, node: n.Declaration | None) -> list[Layer]:
        """Those of them that have a name which a declaration uses."""
        words = {each.text for each in n.walk(node or ()) if isinstance(each, n.Word)}
        return [
            layer
            for layer in self._unnamed
            if words & {word.text for each in layer.declarations for word in declared_names(each)}
        ]
