"""A whole file: each line parsed in its place, and the lines under it attached.

What a line may be depends on the line above: under a chart it is a step, and under `roll d6` a row.
So the outline is walked from the top, and each line is parsed as the form that its place calls for.

A line can end open, as `if outs is 2:` and `roll d6` do, and the lines under it then fill that end.
An `else` on a line of its own is joined to the `if` before it. A line that does not parse becomes a
`Broken` node, by which later passes know not to report what follows from it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple, assert_never

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Source, Span, fault
from rulesdsl.errors import CheckError
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.line_parser import parse_line
from rulesdsl.syntax.outline import SourceLine, outline
from rulesdsl.version import FORMAT


class Parsed(NamedTuple):
    """What could be read of a file, and a fault for each line that could not."""

    declarations: tuple[n.Declaration, ...]
    faults: list[Diagnostic]


# What makes a line's node, given the form that its place calls for.
LineReader = Callable[[Source, SourceLine, str], object]


def parse(source: Source, read_line: LineReader = parse_line) -> Parsed:
    """Read every line that can be read, and report each that cannot."""
    parser = _Parser(source, read_line)
    try:
        lines = outline(source, parser.faults)
        return Parsed(tuple(map(parser.declaration, lines)), parser.faults)
    except CheckError as error:
        return Parsed((n.Broken(Span(source), ("*",)),), parser.faults + error.diagnostics)


class _Parser:
    def __init__(self, source: Source, read_line: LineReader) -> None:
        self.source = source
        self.read_line = read_line
        self.faults: list[Diagnostic] = []

    def line(self, line: SourceLine, form: str) -> Any:
        try:
            return self.read_line(self.source, line, form)
        except CheckError as error:
            self.faults += error.diagnostics
        if len(self.faults) >= limits.FAULTS_PER_FILE:
            message = f"reading stopped here, after {limits.FAULTS_PER_FILE} faults"
            raise CheckError.of("limit", message, "is this a rules file?", line.span(self.source))
        return n.Broken(line.span(self.source))

    def misplaced(self, span: Span, message: str, mend: str) -> n.Broken:
        self.faults.append(fault("indentation", message, span, mend))
        return n.Broken(span)

    def childless(self, line: SourceLine) -> tuple[n.Broken, ...]:
        """Report any lines under a line that takes none."""
        if not line.children:
            return ()
        message = f"this line is indented under line {line.number}, which takes nothing under it"
        span = line.children[0].span(self.source)
        return (
            self.misplaced(span, message, f"start it in the same column as line {line.number}"),
        )

    def declaration(self, line: SourceLine) -> n.Declaration:
        node: n.Declaration = self.line(line, "declaration")
        match node:
            case n.Broken():
                return node._replace(names=tuple(re.findall(r"[\w-]+", line.text.split('"')[0])))
            case n.Format(version=version) if version.text != str(FORMAT):
                message = f"this file is in format {version.text}; this release reads {FORMAT}"
                raise CheckError.of("format", message, "upgrade rulesdsl", version.span)
            case n.Layer():
                terms = self.flat(line, "term")
                return node._replace(terms=tuple(t for t in terms if isinstance(t, n.Listing)))
            case n.Test():
                return node._replace(lines=self.flat(line, "test_line"))
            case n.Table() | n.Amend(kind=None):
                return node._replace(rows=self.rows(line, node.span))
            case n.Chart(value=None) | n.Hook() | n.RollHook():
                return node._replace(steps=self.body(line, node.span))
            case n.Offer():
                return node._replace(steps=self.block(line.children))
            case (
                n.Format() | n.Game() | n.Listing() | n.Dice() | n.Values() | n.Amend() | n.Chart()
            ):
                self.childless(line)
                return node
            case _:
                assert_never(node)

    def flat(self, parent: SourceLine, form: str) -> tuple[n.TestLine, ...]:
        """The lines under `parent`, each read as `form`, with none under them."""
        found: list[n.TestLine] = []
        for line in parent.children:
            found += [self.line(line, form), *self.childless(line)]
        return tuple(found)

    def rows(self, parent: SourceLine, span: Span) -> tuple[n.Row | n.Note | n.Broken, ...]:
        if not parent.children:
            return (self.misplaced(span, "no rows follow this line", "indent its rows under it"),)
        return tuple(map(self.row, parent.children))

    def row(self, line: SourceLine) -> n.Row | n.Note | n.Broken:
        row: n.Row | n.Note | n.Broken = self.line(line, "row")
        if isinstance(row, n.Note):
            self.childless(line)
        if not isinstance(row, n.Row):
            return row
        if filled := self.fill(row.steps, line):
            return row._replace(steps=filled)
        if row.steps and line.children and self.is_row(line.children[0]):
            span, mend = line.children[0].span(self.source), "start it in the same column as line"
            return self.misplaced(span, "this row is indented too far", f"{mend} {line.number}")
        return row._replace(steps=self.block(line.children, row.steps))

    def is_row(self, line: SourceLine) -> bool:
        """Whether a line starts with a roll or a bar, and reads as a row but not as a step."""
        forms = ("row", "line") if re.match(r"\s*[0-9|]", line.text) else ()
        return [form for form in forms if self.reads_as(line, form)] == ["row"]

    def reads_as(self, line: SourceLine, form: str) -> bool:
        try:
            self.read_line(self.source, line, form)
        except CheckError:
            return False
        return True

    def body(self, parent: SourceLine, span: Span) -> n.Steps:
        if not parent.children:
            return (self.misplaced(span, "no steps follow this line", "indent its steps under it"),)
        return self.block(parent.children)

    def block(self, lines: list[SourceLine], steps: n.Steps = ()) -> n.Steps:
        """Some steps, followed by the steps on these lines."""
        found = list(steps)
        for line in lines:
            node = self.line(line, "line")
            if isinstance(node, n.Broken):
                named = re.findall(r"\b(?:let|ask) +(\w+)", line.text.split('"')[0])
                found.append(node._replace(names=tuple(named)))
            elif isinstance(node, n.Else):
                filled = self.fill(node.steps, line) if node.steps else self.body(line, node.span)
                node = node._replace(steps=filled or node.steps + self.childless(line))
                found[-1:] = self.attach(found[-1] if found else None, node)
            else:
                node = (node,) if isinstance(node, n.Note) else node
                found += self.fill(node, line) or node + self.childless(line)
        return tuple(found)

    def attach(self, step: n.Step | None, branch: n.Else, depth: int = 0) -> n.Steps:
        """Give an `else` line to the `if` above it, or to the last `else if` of that."""
        if depth > limits.NESTING:
            message = f"more than {limits.NESTING} `else` lines follow one `if`"
            raise CheckError.of("limit", message, "use `read` and rows", branch.span)
        if isinstance(step, n.If):
            if step.otherwise is None:
                return (step._replace(otherwise=branch),)
            chained = self.attach(step.otherwise.steps[-1], branch, depth + 1)
            steps = step.otherwise.steps[:-1] + chained
            if step.otherwise.steps[-1].span.line == step.otherwise.span.line:
                return (step._replace(otherwise=step.otherwise._replace(steps=steps)),)
        if isinstance(step, n.Broken):
            return (step,)
        return (self.misplaced(branch.span, "this `else` has no `if`", "line it up with its `if`"),)

    def fill(self, steps: n.Steps, line: SourceLine) -> n.Steps:
        """The steps, with the lines under `line` put into their open end; () if they have none."""
        last = steps[-1] if steps else None
        filled: n.Step | None = None
        if isinstance(last, n.Rows):
            filled = last._replace(rows=self.rows(line, last.span))
        elif isinstance(last, n.If) and last.otherwise:
            if not last.steps or self.is_open(last.steps):
                mend = "write its steps before `else`, or put `else` on a line of its own"
                return (self.misplaced(last.span, "this `if` has no steps", mend),)
            if inner := self.fill_or_open(last.otherwise.steps, line, last.otherwise.span):
                filled = last._replace(otherwise=last.otherwise._replace(steps=inner))
        elif isinstance(last, n.Holder) and (
            inner := self.fill_or_open(last.steps, line, last.span)
        ):
            filled = last._replace(steps=inner)
        return (*steps[:-1], filled) if filled else ()

    def fill_or_open(self, steps: n.Steps, line: SourceLine, span: Span) -> n.Steps:
        return self.fill(steps, line) if steps else self.body(line, span)

    def is_open(self, steps: n.Steps) -> bool:
        """Whether the last step waits for lines under it."""
        last = steps[-1]
        if isinstance(last, n.If) and last.otherwise:
            return not last.otherwise.steps or self.is_open(last.otherwise.steps)
        if isinstance(last, n.Holder):
            return not last.steps or self.is_open(last.steps)
        return isinstance(last, n.Rows)
