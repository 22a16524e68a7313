"""The tree as text. `fmt`, `show` and `import` all write through here.

The author's choice of what shares a line is kept: spans tell it. Spacing is the printer's.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.layout import BREAK, STACK, PrintedLine, lay_out


def quote(text: str) -> str:
    return '"' + " ".join(text.replace("\\", "\\\\").replace('"', '\\"').splitlines()) + '"'


def phrase(node: Any) -> str:
    """An expression, kind or key on one line."""
    return _phrase(node).replace(BREAK, " ")


def _join(nodes: Iterable[Any], between: str = "," + BREAK) -> str:
    return between.join(map(_phrase, nodes))


def _maybe(before: str, node: Any, after: str = "") -> str:
    """A part that may be absent. A plain string is a title, and is quoted."""
    if not node:
        return ""
    if isinstance(node, str):
        return before + quote(node) + after
    return before + (_join(node) if type(node) is tuple else _phrase(node)) + after


def _phrase(node: Any) -> str:
    match node:
        case n.Word(_, text, quoted):
            return quote(text) if quoted else text
        case n.Field(_, owner, name):
            return f"{owner.text}.{name.text}"
        case n.Lookup(_, card, roll):
            return f"{_phrase(card)}({_phrase(roll)})"
        case n.Argument(_, label, value):
            return f"{label} {_phrase(value)}".lstrip()
        case n.Call(_, name, arguments):
            return name.text + _maybe("(", arguments, ")")
        case n.Roll(_, dice):
            return f"roll {dice.text}"
        case n.Can(_, call):
            return f"can {_phrase(call)}"
        case n.Usual():
            return "as usual"
        case n.Weighted(_, faces, weights):
            pairs = (f"{_phrase(f)}: {w.text}" for f, w in zip(faces, weights, strict=True))
            return f"weighted({(',' + BREAK).join(pairs)})"
        case n.Group(_, inner):
            return f"({_phrase(inner)})"
        case n.Arithmetic(_, operator, left, right):
            return f"{_phrase(left)} {operator} {_phrase(right)}"
        case n.Compare(_, left, negated, relation, right):
            last = [_phrase(right), relation][:: 1 if relation.startswith("or ") else -1]
            return " ".join(filter(None, [_phrase(left), "is not" if negated else "is", *last]))
        case n.Not(_, inner):
            return f"not {_phrase(inner)}"
        case n.Logic(_, operator, operands):
            return _join(operands, f" {operator}{BREAK}")
        case n.Choice(_, test, then, otherwise):
            colon = "" if isinstance(otherwise, n.Choice) else ":"
            return f"if {_phrase(test)}: {_phrase(then)}  else{colon} {_phrase(otherwise)}"
        case n.Choices(_, items, ranked):
            return _join(items, " > " if ranked else " or ")
        case n.Parameter(_, name, kind, default):
            return name.text + _maybe(": ", kind) + _maybe(" = ", default)
        case n.Setting(_, target, value):
            return _phrase(target) + _maybe(" = ", value)
        case n.Key(_, word, bound):
            return f"{_phrase(word)} {bound}".rstrip()
        case n.Cell(_, keys):
            return _join(keys, ", ")
    return _head(node)


def _arms(value: n.Expression) -> str:
    if not isinstance(value, n.Choice):
        return " " + _phrase(value)
    text, start = "", "if"
    while isinstance(value, n.Choice):
        text += f"{STACK}{start} {_phrase(value.test)}: {_phrase(value.then)}"
        value, start = value.otherwise, "else if"
    return f"{text}{STACK}else: {_phrase(value)}"


def _long_kind(kind: n.Choices) -> str:
    return _phrase(kind) if kind.ranked or len(kind.items) < 3 else _join(kind.items)


def _head(node: Any) -> str:
    """The line that a declaration or step starts, without the steps or rows that it holds."""
    match node:
        case n.Format(_, version):
            return f"format {version.text}"
        case n.Game(_, name, title):
            return f"game {name.text}" + _maybe(" ", title)
        case n.Layer(_, name, title, game):
            return f"layer {name.text}" + _maybe(" ", title) + _maybe(" for ", game)
        case n.Listing(_, word, names):
            return f"{word} {_join(names)}"
        case n.Dice(_, name, formula):
            return f"dice {name.text} = {_phrase(formula)}"
        case n.Values(_, sort, names, kind, default, dice):
            declared = f"{sort} {_join(names)}{_maybe(' on ', dice)}"
            return f"{declared}: {_long_kind(kind)}{_maybe(' = ', default)}"
        case n.Table(_, name, by, dice, title):
            return f"table {name.text} by {_join(by)}" + _maybe(" on ", dice) + _maybe(" ", title)
        case n.Chart(_, sort, name, parameters, title, value):
            signature = name.text + _maybe("(", parameters, ")")
            return (
                f"{sort} {signature}" + _maybe(" ", title) + (f" ={_arms(value)}" if value else "")
            )
        case n.Amend(_, name, kind):
            return f"amend {name.text}" + (f": {_long_kind(kind)}" if kind else "")
        case n.Hook(_, moment, targets):
            return f"{moment} {_join(targets)}"
        case n.RollHook(_, dice, within):
            return "on roll" + _maybe(" ", dice) + _maybe(" in ", within)
        case n.Test(_, title):
            return f"test {quote(title)}"
        case n.Given(_, settings):
            return f"given {_join(settings)}"
        case n.Play(_, call, rolling):
            return f"play {_phrase(call)}" + _maybe(" rolling ", rolling)
        case n.Expect(_, chance, tests):
            return "expect " + (f"chance {chance} that " if chance else "") + _join(tests)
        case n.Refusal(_, words):
            return "expect refusal" + _maybe(" ", words)
        case n.Say(_, text):
            return quote(text)
        case n.Note(_, text, in_words):
            return f"{'in words' if in_words else 'note'} {quote(text)}"
        case n.Do(_, call, roll_on):
            return ("roll on " if roll_on else "") + _phrase(call)
        case n.Again():
            return "roll again"
        case n.Result(_, label):
            return f"result {_phrase(label)}"
        case n.Needs(_, tests, message):
            return f"needs {_join(tests)}" + _maybe("  ", message)
        case n.Let(_, name, value):
            return f"let {name.text} = {_phrase(value)}"
        case n.Set(_, target, value):
            return f"set {_phrase(target)} = {_phrase(value)}"
        case n.Ask(_, name, question, kind, default):
            return f"ask {name.text} {quote(question)}{_maybe(': ', kind)} = {_phrase(default)}"
        case n.If(_, test):
            return f"if {_phrase(test)}:"
        case n.Each(_, name, group):
            return f"for each {name.text} in {_phrase(group)}:"
        case n.Instead():
            return "instead"
        case n.Rows(_, subject, by):
            first = subject
            while isinstance(first, n.Arithmetic) and first.operator != "*":
                first = first.left
            read = "" if isinstance(first, n.Roll) else "read "
            return read + _phrase(subject) + _maybe(" by ", by)
    raise AssertionError(node)


class _Printer:
    def __init__(self) -> None:
        self.lines: list[PrintedLine] = []

    def start(self, node: Any, depth: int, text: str = "") -> PrintedLine:
        self.lines.append(PrintedLine(depth, node.span, text))
        return self.lines[-1]

    def declaration(self, node: Any, depth: int = 0) -> None:
        self.start(node, depth, _head(node))
        for line in getattr(node, "terms", getattr(node, "lines", ())):
            self.start(line, depth + 1, _head(line))
        self.rows(getattr(node, "rows", ()), depth + 1)
        self.steps(getattr(node, "steps", ()), depth + 1, None)

    def rows(self, rows: Iterable[Any], depth: int) -> None:
        block = object()
        for row in rows:
            printed = self.start(row, depth, _head(row) if isinstance(row, n.Note) else "")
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
            # After a bare `needs`, words in quotes would be read as its message.
            if isinstance(step, n.Say) and previous and last and not isinstance(previous, n.Needs):
                printed.describe(_head(step))
            else:
                printed.add("; " if previous else " ", _phrase(step))
            previous, printed.end_line = step, max(printed.end_line, step.span.end_line)
            if isinstance(step, n.Rows):
                self.rows(step.rows, printed.depth + 1)
            elif isinstance(step, (n.If, n.Each, n.Instead)):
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


def printed_lines(declarations: Iterable[n.Declaration]) -> Iterator[list[PrintedLine]]:
    for declaration in declarations:
        writer = _Printer()
        writer.declaration(declaration)
        yield writer.lines


def write(declarations: Iterable[n.Declaration]) -> str:
    """Declarations as the text of a file, a blank line between those that have bodies."""
    text, tall = "", False
    for lines in printed_lines(declarations):
        gap = "\n" if text and (tall or len(lines) > 1) else ""
        text += gap + "".join(line + "\n" for line in lay_out(lines))
        tall = len(lines) > 1
    return text


def row_text(row: n.Row, keys: bool = True) -> str:
    """A row's first line, closely spaced; or without `keys`, all that it does."""
    writer = _Printer()
    writer.rows([row], 0)
    if not keys:
        lines = [
            f"{' '.join(d.cells) if i else ''} {d.text} {d.description}"
            for i, d in enumerate(writer.lines)
        ]
        return " / ".join(
            " ".join(line.replace(BREAK, " ").split()) for line in lines if line.strip()
        )
    return lay_out(writer.lines[:1])[0]
