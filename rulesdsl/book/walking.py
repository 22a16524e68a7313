"""Looking through the linked program: what is in a piece of it, and which layers had a hand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from rulesdsl.link import model as m

_NODES = (*get_args(m.Expression), *get_args(m.Step), m.Arm)


def walk(node: object) -> Iterator[Any]:
    """Each expression and step within one, or within a tuple of them. Calls are not followed."""
    if isinstance(node, _NODES):
        yield node
    elif type(node) is not tuple:
        return
    assert isinstance(node, tuple)
    rows = [row.steps for row in node.rows] if isinstance(node, m.Select) else []
    for part in (*node, *rows):
        yield from walk(part)


def contents(body: m.Body) -> list[Any]:
    return list(walk((body.test, body.value, body.needs, body.steps)))


def substituted(node: Any, slots: Mapping[int, m.Expression]) -> Any:
    """A rule's steps or value, with other expressions in place of its own names."""
    if isinstance(node, m.Local):
        return slots[node.slot]
    if not isinstance(node, _NODES) and type(node) is not tuple:
        return node
    parts = [substituted(part, slots) for part in node]
    if isinstance(node, m.Loop):
        parts[0] = slots[node.slot][0]
    return tuple(parts) if type(node) is tuple else type(node)(*parts)


def bare(node: m.Expression) -> m.Expression:
    """An expression without the checks that let its value through."""
    while isinstance(node, m.Apply) and node.meaning.operator == "check":
        node = node.operands[0]
    return node


def same(a: m.Expression | None, b: m.Expression | None) -> bool:
    """Whether two are plainly the same player or value."""
    a, b = a and bare(a), b and bare(b)
    if isinstance(a, m.Read) and isinstance(b, m.Read):
        return a.stored is b.stored and (a.owner is b.owner is None or same(a.owner, b.owner))
    return type(a) is type(b) and isinstance(a, (m.Constant, m.Local)) and a == b
