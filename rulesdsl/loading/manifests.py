"""A league's manifest as data, and what it says of how its sheets are read."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rulesdsl.diagnostics import Source, Span
from rulesdsl.errors import CheckError
from rulesdsl.loading import cache
from rulesdsl.loading.placed_data import Data
from rulesdsl.schema import schema
from rulesdsl.sheets import FORMS
from rulesdsl.sheets.corrections import Correction, corrections
from rulesdsl.text import plain, text_source


class ListedSheet(NamedTuple):
    """A sheet that a manifest lists, at `span`, and its corrections."""

    path: str
    span: Span
    corrections: list[Correction]

    @property
    def said(self) -> set[tuple[str, str, str]]:
        """The corrections, wherever they stand."""
        return {(each.table, each.part, each.value) for each in self.corrections}


def kept_manifest(path: str, raw: bytes) -> Data | None:
    """A manifest that has been read before, and was sound."""
    if (kept := cache.fetch("manifest", raw)) is None:
        return None
    source = Source(path, kept["text"])
    return Data(kept["value"], {tuple(keys): Span(source, *at) for keys, at in kept["spans"]})


def read_manifest(path: str, raw: bytes) -> Data:
    if kept := kept_manifest(path, raw):
        return kept
    from rulesdsl.loading.yaml_data import read_data

    source = text_source(path, raw)
    data = read_data(source, CheckError)
    if isinstance(data.value, dict) and _may_be_a_chart(data.value):
        message = f"{path} names no `game`, so it is no manifest; and charts are not read from YAML"
        mend = f"add `game`; or keep a chart in a rules file, {FORMS}"
        raise CheckError.of("schema", message, mend, data.span())
    data.validate(schema("manifest"), CheckError)
    spans = [(keys, span[1:]) for keys, span in data.spans.items()]
    text = data.span().source.text
    cache.keep("manifest", raw, {"text": text, "value": data.value, "spans": spans})
    return data


def _may_be_a_chart(found: dict[str, object]) -> bool:
    known = schema("manifest")["properties"]
    strange = [value for key, value in found.items() if key not in known]
    return not found.keys() & {"game", "layers", "sheets"} and any(
        isinstance(each, (dict, list)) or len(strange) > 2 for each in strange
    )


def listed_sheets(path: str, data: Data) -> Iterator[ListedSheet]:
    for name, said in (data.value.get("sheets") or {}).items():
        sheet = os.path.join(os.path.dirname(path), plain(str(name)).replace("\\", "/"))
        found = corrections(said or {}, partial(data.span, "sheets", name))
        yield ListedSheet(os.path.normpath(sheet), data.span("sheets", name), list(found))
