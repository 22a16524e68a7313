"""The tree as JSON, in the form that schemas/rules.schema.json describes, and packed for the cache.

A node is `{"Word": {"at": "3:5-3:9", "text": "hold"}}`, with empty fields left out. Naming the
node by its key lets a validator go straight to its schema, which is many times faster than
trying each.
"""

from __future__ import annotations

from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from rulesdsl.diagnostics import Source, Span
from rulesdsl.records import new_record
from rulesdsl.syntax import nodes as n

# Each class of node that a sound file can have, by name.
NODES: dict[str, type[n.Node]] = {
    node.__name__: node for node in get_args(n.Node) if node is not n.Broken
}
_CLASSES = list(NODES.values())
_NUMBERS: dict[type, int] = {node: number for number, node in enumerate(_CLASSES)}


def place(span: Span) -> str:
    return f"{span.line}:{span.column}-{span.end_line}:{span.end_column}"


def to_json(part: object) -> object:
    if isinstance(part, n.Node):
        fields = {name: to_json(value) for name, value in filled_fields(part)}
        return {type(part).__name__: {"at": place(part.span), **fields}}
    return list(map(to_json, part)) if isinstance(part, tuple) else part


def filled_fields(node: n.Node) -> list[tuple[str, object]]:
    """The name and value of each field that is not empty, apart from the span."""
    return [(name, value) for name, value in zip(node._fields[1:], node[1:], strict=True) if value]


@cache
def _empty_fields(name: str) -> dict[str, object]:
    """What each field of a class of node holds where the JSON leaves it out."""
    empty: dict[object, object] = {tuple: (), str: "", bool: False}
    hints = list(get_type_hints(NODES[name]).items())[1:]
    return {field: empty.get(get_origin(hint) or hint) for field, hint in hints}


def from_json(data: list[object], source: Source) -> tuple[n.Declaration, ...]:
    """The declarations in JSON that has passed the schema."""

    def read(part: object) -> Any:
        if isinstance(part, list):
            return tuple(map(read, part))
        if not isinstance(part, dict):
            return part
        ((name, fields),) = part.items()
        span = Span(source, *map(int, fields["at"].replace("-", ":").split(":")))
        empty = _empty_fields(name)
        values = (read(fields[key]) if key in fields else empty[key] for key in empty)
        return new_record(NODES[name], (span, *values))

    return tuple(map(read, data))


def packed(node: object) -> object:
    """The tree as bare lists, which load faster than its JSON form.

    A node is [the number of its class, four numbers for its place, its fields...], a tuple is
    [-1, its items...], and an empty tuple is 0.
    """
    if not isinstance(node, tuple):
        return node
    if type(node) is tuple:
        return [-1, *map(packed, node)] if node else 0
    return [_NUMBERS[type(node)], *node[0][1:], *map(packed, node[1:])]


def unpacked(data: list[object], source: Source) -> tuple[n.Declaration, ...]:
    def unpack(item: list[Any]) -> Any:
        start = 1 if item[0] < 0 else 5
        parts = [
            unpack(x) if type(x) is list else () if type(x) is int else x for x in item[start:]
        ]
        if start == 1:
            return tuple(parts)
        return new_record(_CLASSES[item[0]], (new_record(Span, (source, *item[1:5])), *parts))

    return tuple(unpack(data or [-1]))
