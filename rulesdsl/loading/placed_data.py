"""What a YAML file holds, with the place of each part. It needs no YAML reader."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Span, fault
from rulesdsl.errors import RulesError
from rulesdsl.schema import violations

KeyPath = tuple[str | int, ...]


class Data(NamedTuple):
    """A file's value, and the place of each part of it by the keys that lead there."""

    value: Any
    spans: dict[KeyPath, Span]

    def span(self, *path: str | int) -> Span:
        """The place of a value, or of the nearest one around it."""
        return self.spans[path] if path in self.spans else self.span(*path[:-1])

    def validate(self, schema: Mapping[str, object], error: type[RulesError]) -> None:
        found = [
            fault("schema", message, self.span(*path), mend)
            for path, message, mend in violations(self.value, schema)
        ]
        if found:
            raise error(sorted(found, key=lambda each: (each.line, each.column)))
