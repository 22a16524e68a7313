"""The tree as lines of text. `fmt`, `show` and `import` all write through here.

This decides what shares a line and how deep each line is, and keeps the author's choice, which the
spans tell. `phrases` gives the words of each line, and `layout` the spacing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.layout import PrintedLine, lay_out, unbroken, without_authors_breaks
from rulesdsl.syntax.phrases import marked, phrase


class _Printer:
    """Gathers the lines of one declaration."""

    def __init__(self) -> None:
        self.lines: list[PrintedLine] = []

    def start(self, node: n.Node, depth: int, text: str = "") -> PrintedLine:
        self.lines.append(PrintedLine(depth, node.span, text))
        return self.lines[-1]

    def declaration(self, node: n.Declaration, depth: int = 0) -> None:
        self.start(node, depth, marked(node))
        for line in getattr(node, "terms", getattr(node, "lines", ())):
            self.start(line, depth + 1, marked(line))
        self.rows(getattr(node, "rows", ()), depth + 1)
        self.steps(getattr(node, "steps", ()), depth + 1, None)

    def rows(self, rows: Iterable[n.Row | n.Note | n.Broken], depth: int) -> None:
        block = object()
        for row in rows:
            printed = self.start(row, depth, marked(row) if isinstance(row, n.Note) else "")
            if isinstance(row, n.Row):
                printed.block, printed.barred = block, row.barred
                printed.cells = [phrase(cell) for cell in row.cells]
                self.steps(row.steps, depth + 1, printed)

    def steps(self, steps: n.Steps, depth: int, shared: PrintedLine | None) -> None:
        """Write steps at `depth`, or on the `shared` line as far as they stood there."""
        printed, previous = shared, None
        for index, step in enumerate(steps):
            if printed is None or step.span.line > printed.end_line or isinstance(step, n.Note):
                printed, previous = self.start(step, depth), None
            last = index + 1 == len(steps) or steps[index + 1].span.line > printed.end_line
            if previous and last and _describes(step, previous):
                printed.describe(marked(step))
            else:
                printed.add("; " if previous else " ", marked(step))
            previous, printed.end_line = step, max(printed.end_line, step.span.end_line)
            if isinstance(step, n.Rows):
                self.rows(step.rows, printed.depth + 1)
            elif isinstance(step, n.Holder):
                self.steps(step.steps, printed.depth + 1, printed)
            if isinstance(step, n.If) and step.otherwise:
                self.otherwise(step.otherwise, depth, printed)

    def otherwise(self, branch: n.Else, depth: int, printed: PrintedLine) -> None:
        if branch.span.line > printed.end_line:
            printed = self.start(branch, depth)
        first = branch.steps[0]
        chained = isinstance(first, n.If) and first.span.line <= printed.end_line
        printed.add("  ", "else" if chained else "else:")
        self.steps(branch.steps, depth if chained else printed.depth + 1, printed)


def _describes(step: n.Step, previous: n.Step) -> bool:
    """Whether a step is words that can follow another with no `;`. After a bare `needs` they would
    be read as its message, and after other words with a value as more of those."""
    opening = step.parts[0] if isinstance(step, n.Tell) else step
    return isinstance(opening, (n.Say, n.Word)) and not isinstance(previous, (n.Needs, n.Tell))


def printed_lines(declarations: Iterable[n.Declaration]) -> Iterator[list[PrintedLine]]:
    for declaration in declarations:
        printer = _Printer()
        printer.declaration(declaration)
        yield printer.lines


def write(declarations: Iterable[n.Declaration], *, keep_breaks: bool = False) -> str:
    """Declarations as the text of a file, a blank line between those that have bodies.

    `keep_breaks` is for nodes whose spans come from a rules file, and so show where its lines
    broke.
    """
    text, tall = "", False
    for lines in printed_lines(declarations):
        for line in () if keep_breaks else lines:
            line.text = without_authors_breaks(line.text)
        gap = "\n" if text and (tall or len(lines) > 1) else ""
        text += gap + "".join(line + "\n" for line in lay_out(lines))
        tall = len(lines) > 1
    return text


def row_text(row: n.Row, keys: bool = True) -> str:
    """A row's first line, closely spaced; or without `keys`, all that it does."""
    printer = _Printer()
    printer.rows([row], 0)
    if not keys:
        lines = [
            f"{' '.join(d.cells) if i else ''} {d.text} {d.description}"
            for i, d in enumerate(printer.lines)
        ]
        return " / ".join(" ".join(unbroken(line).split()) for line in lines if line.strip())
    printer.lines[0].text = unbroken(printer.lines[0].text)
    return lay_out(printer.lines[:1])[0]


def steps_text(row: n.Row) -> str:
    """What a row does, apart from its description, as it would be typed after its rolls."""
    steps = tuple(each for each in row.steps if not isinstance(each, n.Say))
    key = n.Cell(row.span, (n.Key(row.span, n.Word(row.span, "1")),))
    bare = n.Amend(row.span, n.Word(row.span, "x"), None, (n.Row(row.span, (key,), False, steps),))
    first, *rest = write([bare], keep_breaks=True).splitlines()[1:]
    return "\n".join([first.strip()[1:].strip(), *(line[2:] for line in rest)])


def words_text(row: n.Row) -> str:
    return " ".join(each.text for each in row.steps if isinstance(each, n.Say))
