"""A manifest's name, season and layers changed, with its other lines and its comments kept."""

from __future__ import annotations

import re
from collections.abc import Mapping

import yaml

from rulesdsl.loading.placed_data import Data

_QUOTED = re.compile(r"""(?<=[\s\[,])("(\\.|[^"\\])*"|'([^']|'')*')""")
_COMMENT = re.compile(r"(?:^|\s)(#.*)")
_ITEM = re.compile(r"\s*- +")


def changed_manifest(data: Data, changes: Mapping[str, object]) -> str:
    """A key that is to be None is taken out. The layers that stay keep their order."""
    lines = list(data.span().source.lines)
    starts = {key: data.span(key).line - 1 for key in data.value}
    changed = {key: value for key, value in changes.items() if _differs(data.value.get(key), value)}
    if any(data.span(key).column > 1 for key in starts):
        # It is written as JSON is, or indented, and has no lines of its own to keep.
        fields = {key: value for key, value in (data.value | changed).items() if value}
        return "\n".join([*_dumped(fields), ""])
    while lines and not lines[-1].strip():
        lines.pop()
    # From the bottom up, so that the places of the rest still hold.
    for key in sorted(changed.keys() & starts.keys(), key=starts.__getitem__, reverse=True):
        start = starts[key]
        end = min((each for each in starts.values() if each > start), default=len(lines))
        while end > start and lines[end - 1].lstrip()[:1] in ("", "#"):
            end -= 1
        lines[start:end] = _entry(data, key, changed[key], lines[start:end], start)
    added = {key: value for key, value in changed.items() if value and key not in starts}
    return "\n".join([*lines, *(_dumped(added) if added else ()), ""])


def _differs(old: object, new: object) -> bool:
    return str(old or "") != str(new or "")


def _dumped(fields: object) -> list[str]:
    return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=10_000).splitlines()


def _entry(data: Data, key: str, value: object, old: list[str], start: int) -> list[str]:
    items = data.value.get(key) if isinstance(value, list) else None
    places = [data.span(key, index).line - 1 - start for index in range(len(items or ()))]
    dash = _ITEM.match(old[places[0]]) if places else None
    if items and dash and isinstance(value, list):
        gone = {place for place, item in zip(places, items, strict=True) if item not in value}
        added = (_dumped([each])[0][2:] for each in value if each not in items)
        return [e for i, e in enumerate(old) if i not in gone] + [dash[0] + e for e in added]
    masked = (_COMMENT.search(_QUOTED.sub(lambda text: "x" * len(text[0]), each)) for each in old)
    comments = [line[found.start(1) :] for line, found in zip(old, masked, strict=True) if found]
    return comments + (_dumped({key: value}) if value else [])
