"""A whole rule set as a syntax tree in JSON, and back."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from rulesdsl import limits
from rulesdsl.diagnostics import Source, Span, fault
from rulesdsl.errors import CheckError
from rulesdsl.loading.documents import Document, Layer, parse_document
from rulesdsl.schema import schema, violations
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.printer import write
from rulesdsl.syntax.tree_json import from_json, to_json
from rulesdsl.version import FORMAT


def tree_text(game: n.Game, own: list[Layer], on: list[Layer], season: str | None) -> str:
    """The game and each layer that is on, without tests or sections that are off."""
    names = [layer.name for layer in on]
    declarations: list[n.Declaration] = [game]
    for layers in (own, *([layer] for layer in on)):
        declarations += [] if layers is own else [layers[0].header]
        sections = [section for layer in layers for section in layer.sections]
        for section in sorted(sections, key=lambda each: bool(each.requires)):
            if all(word.text in names for word in section.requires):
                if section.requires:
                    declarations.append(n.Listing(game.span, "with", section.requires))
                declarations += [
                    node for node in section.declarations if not isinstance(node, n.Test)
                ]
    tree = {
        "format": FORMAT,
        "season": season,
        "layers": names,
        "declarations": to_json(tuple(declarations)),
    }
    return json.dumps(tree, ensure_ascii=False, separators=(",", ":")) + "\n"


def _children(data: object) -> Iterable[object]:
    return data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()


def _depth(data: object) -> int:
    depth = 0
    level = [data]
    while level := [v for x in level for v in _children(x) if isinstance(v, (dict, list))]:
        depth += 1
    return depth


def tree_document(source: Source, data: dict[str, Any]) -> Document:
    """The tree is written out and parsed again, so that it is held to all that a file is."""
    start = Span(source)
    if _depth(data) > 4 * limits.NESTING:
        raise CheckError.of("limit", "this tree is nested too deep", "export it again", start)
    for _, message, mend in violations(data, schema("rules")):
        raise CheckError([fault("schema", message, start, mend)])
    declarations = from_json(data["declarations"], source)
    try:
        document = parse_document(Source(source.path, write(declarations)))
    except (ValueError, IndexError):
        document = None
    if document is None or n.shape(document.declarations) != n.shape(declarations):
        raise CheckError.of("schema", "no rules file has this tree", "export it again", start)
    document.preset = data.get("layers", []), data.get("season")
    return document
