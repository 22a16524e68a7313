"""Charts as the layers leave them: syntax again, with the amendments worked in."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from rulesdsl.diagnostics import Span
from rulesdsl.kinds import Kind, Value, spell
from rulesdsl.link import model as m
from rulesdsl.link.coverage import is_otherwise
from rulesdsl.link.rows import outermost_rows
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.nodes import OTHERWISE


def word_for(value: Value, span: Span) -> n.Word:
    text = spell(value)
    plain = text.replace("-", "").isdigit() or (f"_{text}".isidentifier() and text != OTHERWISE)
    return n.Word(span, text, quoted=not plain)


def cell_for(values: Iterable[Value], kind: Kind, span: Span) -> n.Cell:
    chosen = list(values)
    words = [n.Word(span, run) for run in kind.runs(v for v in chosen if type(v) is int)]
    words += [word_for(value, span) for value in chosen if type(value) is not int]
    return n.Cell(span, tuple(n.Key(span, word) for word in words))


def _columns(select: m.Select) -> list[list[Value]]:
    """The headings, with those that read alike together."""
    groups: list[list[Value]] = []
    for heading, rows in select.columns.items():
        if groups and select.columns[groups[-1][0]] == rows:
            groups[-1].append(heading)
        else:
            groups.append([heading])
    return groups


def _is_rest(row: m.Row) -> bool:
    return is_otherwise(row.node.cells[0]) and not row.node.barred


def row_layout(select: m.Select) -> tuple[list[list[Value]], dict[m.Row, list[list[Value]]]]:
    """The columns' headings, and the values left to each row in each column, in printed order."""
    columns = _columns(select)
    held: dict[m.Row, list[list[Value]]] = {}
    for value in select.kind.values:
        for index, headings in enumerate(columns):
            if row := select.columns[headings[0]].get(value):
                held.setdefault(row, [[] for _ in columns])[index].append(value)
    amended = len({row.layer for row in held}) > 1
    order = sorted(held, key=lambda row: row.node.span.line)
    if amended:
        order.sort(key=lambda row: (_is_rest(row), _depth(held[row], select.kind)))
    return columns, {row: held[row] for row in order}


def stretch(select: m.Select, heading: Value, row: m.Row) -> list[Value]:
    """A row's rolls in one column, with those beside it that another layer has given the same
    result. To a reader that is one row, which the layer has widened."""
    column = select.columns[heading]
    runs = groupby((e for e in select.kind.values if e in column), lambda e: _steps_of(column[e]))
    found = []
    for rolls in (list(each) for _, each in runs):
        if any(column[each] is row for each in rolls):
            found += [e for e in rolls if column[e] is row or column[e].layer != row.layer]
    return found


@lru_cache(maxsize=256)
def _steps_of(row: m.Row) -> Hashable:
    return n.shape(row.node.steps)


def _effective_rows(select: m.Select) -> Iterator[n.Row]:
    (columns, held), span = row_layout(select), select.node.span
    if select.by_kind:
        yield n.Row(span, tuple(cell_for(each, select.by_kind, span) for each in columns), True)
    for index, (row, values) in enumerate(held.items(), 1):
        cells = tuple(cell_for(each, select.kind, row.node.span) for each in values)
        written = row.node._replace(cells=cells, barred=bool(select.by_kind))
        yield row.node if _is_rest(row) and index == len(held) else written


def _depth(columns: list[list[Value]], kind: Kind) -> float:
    starts = [kind.values.index(values[0]) for values in columns if values]
    return sum(starts) / len(starts)


def _effective_table(body: m.Body) -> n.Table:
    node = body.node
    assert isinstance(node, n.Table)
    span, axes = node.span, []
    for axis in range(len(body.parameters)):
        axes.append(list(dict.fromkeys(key[axis] for key in body.cells)))
    columns = [(value,) for value in axes[1]] if len(axes) == 2 else [()]

    def row(*values: Value) -> n.Row:
        keys = [() if value == "" else (n.Key(span, word_for(value, span)),) for value in values]
        return n.Row(span, tuple(n.Cell(span, each) for each in keys), True)

    rows = [row("", *axes[1])] if len(axes) == 2 else []
    rows += [row(key, *(body.cells[(key, *rest)].value for rest in columns)) for key in axes[0]]
    notes = [line for line in node.rows if isinstance(line, n.Note)]
    return node._replace(rows=(*rows, *notes))


def effective(body: m.Body) -> n.Declaration:
    """A body's declaration, with its amended rows or cells in place of the first ones."""
    if len(body.declarations) == 1:
        return body.node
    if isinstance(body.node, n.Table):
        return _effective_table(body)
    outermost = set(map(id, outermost_rows(getattr(body.node, "steps", ()))))
    selects = {each.node.span: each for each in body.uses.selects if id(each.node) in outermost}

    def with_effective_rows(part: tuple[object, ...]) -> tuple[object, ...]:
        if not (isinstance(part, n.Rows) and part.span in selects):
            return part
        notes = [line for line in part.rows if isinstance(line, n.Note)]
        return part._replace(rows=(*_effective_rows(selects[part.span]), *notes))

    return n.rebuilt(body.node, with_effective_rows)
