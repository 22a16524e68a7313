"""Looking through the linked program: what is in a piece of it, and what that comes to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TypeVar

from rulesdsl.link import model as m

_Part = TypeVar("_Part", bound=m.Expression | m.Steps)


def walk(node: object) -> Iterator[m.Node]:
    """Each expression and step within one, or within a tuple of them. Calls are not followed."""
    if isinstance(node, m.Node):
        yield node
    elif type(node) is not tuple:
        return
    assert isinstance(node, tuple)
    rows = [row.steps for row in node.rows] if isinstance(node, m.Select) else []
    for part in (*node, *rows):
        yield from walk(part)


def contents(body: m.Body) -> list[m.Node]:
    return list(walk((body.test, body.value, body.requirements, body.steps)))


def substituted(whole: _Part, slots: Mapping[int, m.Expression]) -> _Part:
    """A rule's steps or value, with other expressions in place of its own names."""

    def within(node: object) -> object:
        if isinstance(node, m.Local):
            return slots[node.slot]
        if isinstance(node, m.Loop) and isinstance(member := slots[node.slot], m.Local):
            node = node._replace(slot=member.slot)
        if isinstance(node, m.Node) or type(node) is tuple:
            return tuple.__new__(type(node), map(within, node))
        return node

    return within(whole)  # type: ignore[return-value]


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
    return isinstance(a, (m.Constant, m.Local)) and a == b
