"""`yields`: how a layer gains new names without breaking the files that are built on it.

Ordinarily a later layer that declares a name takes it over. But a name that a layer `yields` may be
younger than those files. So if another has it, the layer's own is given a longer name throughout.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulesdsl.diagnostics import Diagnostic, fault
from rulesdsl.link.layers import Part
from rulesdsl.loading.documents import Layer, declared_names
from rulesdsl.syntax import nodes as n

# For each layer, the longer name of each that it has yielded.
Renamed = dict[str, dict[str, str]]


def yielded(parts: list[Part], on: Sequence[Layer]) -> tuple[list[Part], Renamed]:
    renamed: Renamed = {}
    for layer in on:
        if offered := {word.text for word in layer.term("yields")}:
            others = (part for part in parts if part.layer not in ("", layer.name))
            suffix = "".join(each if each.isalnum() else "_" for each in layer.name)
            taken = offered.intersection(word.text for part in others for word in _own(part))
            renamed[layer.name] = {name: f"{name}_of_{suffix}" for name in taken}
    return [_renamed(part, renamed.get(part.layer)) for part in parts], renamed


def mistakable(parts: list[Part], renamed: Renamed) -> Iterator[Diagnostic]:
    """A third layer that uses a yielded name gets the other's, as it did before there were two. If
    it needs only the layer that yields, that may not be what it means."""
    for yielder, names in renamed.items():
        owned = [(word.text, part.layer) for part in parts if names for word in _own(part)]
        for name in sorted(names):
            owners = [layer for each, layer in owned if each == name]
            for part in parts:
                if yielder in part.names and not {part.layer, *part.names} & {*owners}:
                    nodes = n.walk(tuple(part.declarations))
                    words = (each for each in nodes if type(each) is n.Word and not each.quoted)
                    if used := next((word for word in words if word.text == name), None):
                        yield _ambiguous(used, yielder, owners[0])


def _ambiguous(word: n.Word, yielder: str, owner: str) -> Diagnostic:
    message = f"{yielder} and {owner} each have a `{word.text}`, and this is that of {owner}"
    mend = f"rename it in {owner}; or if this is meant, put `needs {owner}` under `layer`"
    return fault("conflict", message, word.span, mend, severity="warning")


def _own(part: Part) -> Iterator[n.Word]:
    """The words that a part declares: its names, and the values that it lists."""
    for declaration in part.declarations:
        yield from declared_names(declaration)
    for node in n.walk(tuple(part.declarations)):
        if isinstance(node, n.Choices) and len(node.items) > 1:
            yield from node.items
        elif isinstance(node, n.Weighted):
            yield from node.faces
        elif isinstance(node, n.Key):
            yield node.word


def _renamed(part: Part, names: dict[str, str] | None) -> Part:
    if not names:
        return part

    def rename(node: tuple[object, ...]) -> object:
        if type(node) is n.Word and not node.quoted and node.text in names:
            return node._replace(text=names[node.text])
        return node

    return part._replace(declarations=n.rebuilt(tuple(part.declarations), rename))
