"""The JSON Schemas in schemas/, and validation against them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from rulesdsl.files import data_folder
from rulesdsl.wording import brief, series, suggest


class Violation(NamedTuple):
    """One way in which data departs from its schema. `path` leads to the value at fault."""

    path: tuple[str | int, ...]
    message: str
    help: str


@cache
def _text(name: str) -> str:
    with open(
        os.path.join(data_folder("schemas"), f"{name}.schema.json"), encoding="utf-8"
    ) as file:
        return file.read()


def schema(name: str) -> dict[str, Any]:
    return json.loads(_text(name))  # type: ignore[no-any-return]


def violations(data: object, against: Mapping[str, object]) -> Iterator[Violation]:
    """What is wrong with `data`. A schema's `description` of a value doubles as its mend."""
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(against).iter_errors(data):
        path, rule = tuple(error.absolute_path), error.schema
        assert isinstance(rule, dict)
        name = ".".join(str(part) for part in path if not isinstance(part, int)) or "the file"
        found: Any = error.instance
        if error.validator == "additionalProperties":
            for key in found.keys() - rule["properties"].keys():
                mend = suggest(key, rule["properties"])
                yield Violation((*path, key), f"{brief(key)} means nothing here", mend)
        elif error.validator == "required":
            missing = series(f"`{key}`" for key in rule["required"] if key not in found)
            yield Violation(path, f"{name} lacks {missing}", f"add {missing}")
        else:
            shown = "empty" if found is None else brief(found)
            mend = (
                f"give it {rule['description']}" if "description" in rule else error.message[:200]
            )
            yield Violation(path, f"{name} cannot be {shown}", mend)
