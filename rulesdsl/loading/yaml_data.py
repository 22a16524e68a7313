"""YAML and JSON as people write them, with the place of every value.

This builds on PyYAML's events and not its loader, which reads `NO` as false and `010` as 8, keeps
the last of two equal keys, and expands aliases without limit.
"""

from __future__ import annotations

import re
from typing import Any

import yaml

from rulesdsl import limits
from rulesdsl.diagnostics import Source, Span
from rulesdsl.errors import RulesError
from rulesdsl.loading.placed_data import Data, KeyPath
from rulesdsl.wording import brief

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"-?[0-9]{1,17}\.[0-9]+(e[+-]?[0-9]{1,2})?")
_PASTED = (
    (re.compile("[\u00a0\u2007\u202f]"), " "),
    (re.compile(r"(?m)^([ \t]*)[\u2010-\u2015\u2212](?=[ \t])"), r"\1-"),
    (re.compile(r'(?m)(^[ \t]*|[:,\[{-][ \t]*)[“„]([^“”"\n]*)[”“](?=\s*([:,\]}#]|$))'), r'\1"\2"'),
    (re.compile(r"(?m)(^[ \t]*|[:,\[{-][ \t]*)‘([^‘’'\n]*)’(?=\s*([:,\]}#]|$))"), r"\1'\2'"),
)


def read_data(source: Source, error: type[RulesError]) -> Data:
    if len(source.text) > limits.YAML_BYTES:
        message = f"{source.path} is larger than the limit of {limits.YAML_BYTES:,} bytes"
        raise error.of("limit", message, "leave out what the rules do not need", Span(source))
    text = re.sub(r"(?m)^```\w*$", "", source.text.expandtabs(4))
    for pattern, replacement in () if text.isascii() else _PASTED:
        text = pattern.sub(replacement, text)
    reader = _Reader(Source(source.path, text), error)
    try:
        return Data(reader.document(), reader.spans)
    except yaml.MarkedYAMLError as slip:
        span = reader.span(slip.problem_mark, slip.problem_mark)
        mend = "put a space after each `:` and each `-` of a list, and line up the indentation"
        raise error.of("syntax", f"this is not YAML: {slip.problem}", mend, span) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        message = "this has a character that YAML does not allow"
        raise error.of("syntax", message, "save it as plain text", Span(source)) from None


class _Reader:
    """Builds a value from PyYAML's events, within the limits on size and depth."""

    def __init__(self, source: Source, error: type[RulesError]) -> None:
        self.source = source
        self.error = error
        self.spans: dict[KeyPath, Span] = {(): Span(source)}
        # Each anchor's value, with how many values and how many levels it holds.
        self.anchors: dict[str, tuple[object, int, int]] = {}
        self.count = 0
        self.deepest = 0

    def span(self, start: Any, end: Any) -> Span:
        return Span(self.source, start.line + 1, start.column + 1, end.line + 1, end.column + 1)

    def refuse(self, code: str, message: str, mend: str, event: yaml.Event) -> RulesError:
        return self.error.of(code, message, mend, self.span(event.start_mark, event.end_mark))

    def document(self) -> object:
        self.events = yaml.parse(self.source.text, yaml.SafeLoader)
        found = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, ())
                found += [] if value is None else [value]
                if len(found) > 1:
                    raise self.refuse("syntax", "a second document starts here", "keep one", event)
        return found[0] if found else None

    def value(self, event: yaml.Event, path: KeyPath) -> object:
        assert isinstance(event, yaml.NodeEvent)
        self.spans[path] = self.span(event.start_mark, event.end_mark)
        start, outer = self.count, self.deepest
        value: object = None
        size, depth = 1, 0
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refuse(
                    "syntax", "this alias has no anchor", "write the value out", event
                )
            value, size, depth = self.anchors[event.anchor]
        self.count, self.deepest = start + size, len(path) + depth
        if self.count > limits.YAML_VALUES or self.deepest > limits.NESTING:
            message = f"this passes {limits.YAML_VALUES:,} values or {limits.NESTING} levels"
            raise self.refuse("limit", message, "use fewer values, aliases and levels", event)
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = items = list[object]()
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                items.append(self.value(item, (*path, len(items))))
        elif isinstance(event, yaml.MappingStartEvent):
            value = self.mapping(path)
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - start, self.deepest - len(path)
        self.deepest = max(outer, self.deepest)
        return value

    def mapping(self, path: KeyPath) -> dict[str, object]:
        found: dict[str, object] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self.refuse("syntax", "a key must be a plain name", "write a name", key)
            if key.value in found:
                line = self.spans[(*path, key.value)].line
                message = f"{brief(key.value)} is given twice, here and on line {line}"
                raise self.refuse("duplicate", message, "keep one of them", key)
            start = next(self.events)
            found[key.value] = self.value(start, (*path, key.value))
            last = start if start.end_mark and start.end_mark.line == key.end_mark.line else key  # type: ignore[union-attr]
            self.spans[(*path, key.value)] = self.span(key.start_mark, last.end_mark)
        merges = found.pop("<<", [])
        for other in merges if isinstance(merges, list) else [merges]:
            if not isinstance(other, dict):
                mend = "give it the alias of a mapping, or write the keys out"
                span = self.spans[(*path, "<<")]
                raise self.error.of("syntax", "`<<` can merge only mappings", mend, span)
            # A key of its own comes first, and then that of the earliest mapping.
            found = other | found
        return found


def _scalar(event: yaml.ScalarEvent) -> object:
    # JSON writes a rare character as two escapes, which PyYAML leaves apart.
    text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if event.style:
        return text
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else _WORDS.get(text.lower(), text)
