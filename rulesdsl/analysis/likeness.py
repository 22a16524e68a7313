"""What differs in how two rule sets are written, leaving out wording and the order of rows."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Span
from rulesdsl.kinds import Kind, Value, spell
from rulesdsl.link import model as m
from rulesdsl.link.rows import outermost_rows
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.printer import phrase, row_text
from rulesdsl.vocabulary import REQUIRED
from rulesdsl.wording import series

_WORDING = ("span", "title", "message", "question")


class Edit(NamedTuple):
    """One row, cell, rule or hook that differs. `layer` is the one behind the difference."""

    name: str
    part: str
    before: str | None
    after: str | None
    layer: str | None


def gist(node: Any) -> Hashable:
    """A node without what cannot change a play. A row of words alone keeps them as its result."""
    if not isinstance(node, tuple):
        return node  # type: ignore[no-any-return]
    if type(node) is tuple:
        acts = [each for each in node if not isinstance(each, (n.Say, n.Note))]
        return tuple(map(gist, acts or [each for each in node if isinstance(each, n.Say)]))
    parts = {name: getattr(node, name) for name in node._fields if name not in _WORDING}  # type: ignore[attr-defined]
    rows: Any = gist(parts.pop("rows", ()))
    heading = rows[:1] if getattr(node, "by", None) or not isinstance(node, n.Rows) else ()
    return type(node).__name__, *map(gist, parts.values()), heading, frozenset(rows)


def _kind(kind: Kind) -> Hashable:
    return () if kind.pattern else (kind.values, kind.ranked, kind.digits)


def essence(program: m.Program, chart: m.Body) -> object:
    """Equal for two charts only if they must play alike."""
    reach = program.reach(chart)
    return (
        [[gist(node) for node in body.declarations] for body in reach.bodies],
        [(_kind(p.kind), p.default) for body in reach.bodies for p in body.parameters],
        {name: (_kind(each.kind), each.default) for name, each in reach.stored.items()},
        {name: dice.weights for name, dice in reach.dice.items()},
        reach.reads_season and program.season,
    )


def edits(old: m.Uses, new: m.Uses) -> Iterator[Edit]:
    before, after = ({each.name: each for each in reversed(side.bodies)} for side in (old, new))
    for name, body in reversed(after.items()):
        if name and name in before:
            yield from _body_edits(before[name], body)
    hooks = [{gist(b.node): b for b in side.bodies if not b.name} for side in (old, new)]
    for index, part in enumerate(("removed", "added")):
        for key, hook in hooks[index].items():
            if key not in hooks[1 - index]:
                yield Edit(phrase(hook.node), part, None, None, hook.layer or None)
    for name, dice in new.dice.items():
        if name in old.dice and old.dice[name].weights != dice.weights:
            yield Edit(name, "other dice", None, None, None)
    for name, stored in new.stored.items():
        defaults = [old.stored.get(name, stored).default, stored.default]
        if defaults[0] != defaults[1]:
            texts = [None if each is REQUIRED else spell(each) for each in defaults]
            yield Edit(name, "default", texts[0], texts[1], None)


def _body_edits(old: m.Body, new: m.Body) -> Iterator[Edit]:
    if list(map(gist, old.declarations)) == list(map(gist, new.declarations)):
        return
    if old.cells and new.cells:
        for key, cell in new.cells.items():
            was = old.cells.get(key)
            if was is None or was.value != cell.value:
                layer = cell.layer or (was and was.layer) or None
                part = "/".join(map(spell, key))
                yield Edit(new.name, part, was and spell(was.value), spell(cell.value), layer)
    elif _frame(old.node) == _frame(new.node):
        for pair in zip(_selects(old), _selects(new), strict=True):
            yield from _row_edits(new.name, *pair)
    else:
        yield Edit(new.name, "replaced", None, None, new.layer or old.layer or None)


def _frame(node: Any) -> Hashable:
    """A declaration's gist, apart from what its blocks of rows hold."""

    def emptied(part: Any) -> Any:
        if isinstance(part, n.Rows):
            return part._replace(rows=())
        if not isinstance(part, tuple) or type(part) is Span:
            return part
        parts = map(emptied, part)
        return tuple(parts) if type(part) is tuple else type(part)(*parts)

    return gist(emptied((getattr(node, "steps", ()), getattr(node, "value", None))))


def _selects(body: m.Body) -> list[m.Select]:
    linked = {id(select.node): select for select in body.uses.selects}
    return [linked[id(rows)] for rows in outermost_rows(getattr(body.node, "steps", ()))]


def _row_edits(name: str, old: m.Select, new: m.Select) -> Iterator[Edit]:
    changed: dict[tuple[m.Row, m.Row], dict[Value, list[Value]]] = {}
    gists = {row: gist(row.node.steps) for row in old.rows + new.rows}
    for column, rows in new.columns.items():
        for face, row in rows.items():
            was = old.columns.get(column, {}).get(face)
            if was and gists[was] != gists[row]:
                changed.setdefault((was, row), {}).setdefault(column, []).append(face)
    for (was, row), columns in changed.items():
        parts = [
            series(new.kind.runs(faces)) + ("" if column is None else f" (column {spell(column)})")
            for column, faces in columns.items()
        ]
        before, after = (row_text(each.node, keys=False) for each in (was, row))
        yield Edit(name, ", ".join(parts), before, after, row.layer or was.layer or None)
