"""The tree as JSON, in the form that schemas/rules.schema.json describes.

A node is `{"Word": {"at": "3:5-3:9", "text": "hold"}}`, with empty fields left out. Naming the
node by its key lets a validator go straight to its schema, which is many times faster than
trying each.
"""

from __future__ import annotations

from typing import Any

from rulesdsl.diagnostics import Source, Span
from rulesdsl.syntax import nodes as n

NODES: dict[str, Any] = {
    name: node
    for name, node in vars(n).items()
    if getattr(node, "_fields", ("",))[0] == "span" and node is not n.Broken
}


def _empty(annotation: Any) -> Any:
    written = annotation.__forward_arg__
    return () if written.startswith("tuple") else {"str": "", "bool": False}.get(written)


_FIELDS = {
    name: [(field, _empty(node.__annotations__[field])) for field in node._fields[1:]]
    for name, node in NODES.items()
}


def to_json(node: Any) -> Any:
    if not isinstance(node, tuple):
        return node
    if type(node) is tuple:
        return [to_json(item) for item in node]
    name = type(node).__name__
    data = {"at": "{}:{}-{}:{}".format(*node[0][1:])}
    for (field, _), value in zip(_FIELDS[name], node[1:], strict=True):
        if value:
            data[field] = to_json(value)
    return {name: data}


def from_json(data: Any, source: Source) -> Any:
    if type(data) is list:
        return tuple([from_json(item, source) for item in data])
    if type(data) is not dict:
        return data
    ((name, fields),) = data.items()
    span = Span(source, *map(int, fields["at"].replace("-", ":").split(":")))
    parts = [
        from_json(fields[key], source) if key in fields else empty for key, empty in _FIELDS[name]
    ]
    return NODES[name](span, *parts)


_CLASSES = list(NODES.values())


def packed(node: Any) -> Any:
    """The tree as bare lists, for the cache: a node is [its form, its place..., its fields...]."""
    if not isinstance(node, tuple):
        return node
    if type(node) is tuple:
        return [-1, *map(packed, node)] if node else 0
    return [_CLASSES.index(type(node)), *node[0][1:], *map(packed, node[1:])]


def unpacked(data: list[Any], source: Source) -> Any:
    new = tuple.__new__

    def unpack(item: list[Any]) -> Any:
        start = 1 if item[0] < 0 else 5
        parts = [
            unpack(x) if type(x) is list else () if type(x) is int else x for x in item[start:]
        ]
        if start == 1:
            return tuple(parts)
        return new(_CLASSES[item[0]], (new(Span, (source, *item[1:5])), *parts))

    return unpack(data or [-1])
