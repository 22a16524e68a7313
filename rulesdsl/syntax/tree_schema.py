"""schemas/rules.schema.json: written from the nodes' annotations, and held against parsed files.

After a change to the nodes or the operators, write it again:

    python -m rulesdsl.syntax.tree_schema
"""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterator
from functools import cache
from types import NoneType
from typing import Annotated, get_args, get_origin, get_type_hints

from rulesdsl.files import data_folder, write_file
from rulesdsl.schema import Violation, schema, violations
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.tree_json import NODES, filled_fields, place
from rulesdsl.version import FORMAT

Schema = dict[str, object]

_UNIONS = {
    "expression": n.Expression,
    "step": n.Step,
    "testline": n.TestLine,
    "declaration": n.Declaration,
}
_PLACE = "^[0-9]{1,9}:[0-9]{1,9}-[0-9]{1,9}:[0-9]{1,9}$"

# ---- Writing the schema


def _members(hint: object) -> list[str]:
    """The nodes that an annotation allows."""
    names = (getattr(each, "__name__", "") for each in get_args(hint) or (hint,))
    return [name for name in names if name in NODES]


def _one_of(hint: object, definitions: dict[str, Schema]) -> Schema:
    """A reference to the definition of one node among those that an annotation allows."""
    members = _members(hint)
    named = (name for name, union in _UNIONS.items() if _members(union) == members)
    name = next(named, "-or-".join(members).lower())
    definitions[name] = {
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "additionalProperties": False,
        "properties": {each: {"$ref": f"#/$defs/{each}"} for each in members},
    }
    return {"$ref": f"#/$defs/{name}"}


def _field(hint: object, definitions: dict[str, Schema]) -> tuple[Schema, bool]:
    """A field's schema, and whether it is required."""
    hint, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    required = n.OPTIONAL not in marks
    if hint is str and marks:
        return {"enum": [word for word in marks[0] if word]}, required
    if hint in (str, bool):
        return {"type": "string" if hint is str else "boolean"}, False
    if get_origin(hint) is tuple:
        items = _one_of(get_args(hint)[0], definitions)
        return {"type": "array", "minItems": 1, "items": items}, required
    return _one_of(hint, definitions), NoneType not in get_args(hint)


def generated() -> Schema:
    definitions: dict[str, Schema] = {}
    declaration = _one_of(n.Declaration, definitions)
    for name, node in NODES.items():
        hints = list(get_type_hints(node, include_extras=True).items())[1:]
        fields = {field: _field(hint, definitions) for field, hint in hints}
        definitions[name] = {
            "type": "object",
            "required": ["at", *(field for field, (_, required) in fields.items() if required)],
            "additionalProperties": False,
            "properties": {
                "at": {"type": "string", "pattern": _PLACE},
                **{field: rule for field, (rule, _) in fields.items()},
            },
        }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": "urn:rulesdsl:rules",
        "$comment": "Do not edit: `python -m rulesdsl.syntax.tree_schema` writes this file.",
        "title": "A rules file as a syntax tree",
        "description": "A node is an object whose one key names its form. `at` is its place, as"
        " line:column-line:column. Empty fields are left out.",
        "type": "object",
        "required": ["format", "declarations"],
        "additionalProperties": False,
        "properties": {
            "format": {
                "const": FORMAT,
                "description": f"{FORMAT}, the only format that this release reads",
            },
            "season": {"type": ["string", "null"], "description": "the season that is chosen"},
            "layers": {
                "type": "array",
                "items": {"type": "string"},
                "description": "the layers that are on",
            },
            "declarations": {"type": "array", "items": declaration},
        },
        "$defs": definitions,
    }


def schema_text() -> str:
    """The file's text, with a line to each definition so that a change shows in a line or two."""
    whole = generated()
    definitions = whole.pop("$defs")
    assert isinstance(definitions, dict)
    lines = ",\n".join(f'    "{name}": {json.dumps(rule)}' for name, rule in definitions.items())
    return f'{json.dumps(whole, indent=2)[:-2]},\n  "$defs": {{\n{lines}\n  }}\n}}\n'


# ---- Validating a parsed file
#
# jsonschema takes longer over a whole tree than Lark takes to parse it. But a node is valid or not
# by its own fields and the classes of its children, and the thousands of nodes in a game come in a
# few hundred such forms. So one node of each form is validated, without its children's insides.

_valid_forms: set[Hashable] = set()


@cache
def _definitions() -> dict[str, Schema]:
    return schema("rules")["$defs"]  # type: ignore[no-any-return]


@cache
def _worded_fields(name: str) -> set[str]:
    """The fields of a node that hold one of a list of words, and not any text."""
    properties = _definitions()[name]["properties"]
    assert isinstance(properties, dict)
    return {field for field, rule in properties.items() if "enum" in rule}


def _form(node: n.Node) -> Hashable:
    """All that the schema can ask of a node, short of looking inside its children."""
    worded = _worded_fields(type(node).__name__)
    form: list[object] = [type(node)]
    for field, value in zip(node._fields, node, strict=True):
        if field in worded or not value:
            form.append(value)
        else:
            form.append(frozenset(map(type, value)) if type(value) is tuple else type(value))
    return tuple(form)


def _hollow(part: object) -> object:
    """A field as JSON, with nothing inside the nodes that it holds."""
    if type(part) is tuple:
        return list(map(_hollow, {type(each): each for each in part}.values()))
    return {type(part).__name__: {}} if isinstance(part, tuple) else part


def tree_violations(declarations: tuple[n.Declaration, ...]) -> Iterator[Violation]:
    """How a parsed file departs from the schema. Only a fault in the parser can bring that on."""
    hollow: Schema = {"$defs": _definitions() | {name: {} for name in NODES}}
    top: Schema = {"items": {"$ref": "#/$defs/declaration"}}
    yield from violations(_hollow(declarations), hollow | top)
    for node in n.walk(declarations):
        if (form := _form(node)) not in _valid_forms:
            fields = {name: _hollow(value) for name, value in filled_fields(node)}
            rule = hollow | _definitions()[type(node).__name__]
            found = list(violations({"at": place(node.span), **fields}, rule))
            if not found:
                _valid_forms.add(form)
            yield from found


if __name__ == "__main__":
    write_file(os.path.join(data_folder("schemas"), "rules.schema.json"), schema_text())
