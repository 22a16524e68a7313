"""Places in users' files, and the faults found there."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from rulesdsl.wording import printable

_EXCERPT_WIDTH = 160


class Source:
    """A file's name and text. Two readings of one file are different sources."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


class Span(NamedTuple):
    """A stretch of a source. Lines and columns count from 1, and the end is exclusive."""

    source: Source
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1

    def through(self, other: Span) -> Span:
        return Span(self.source, self.line, self.column, other.end_line, other.end_column)

    @property
    def place(self) -> str:
        return f"{self.source.path}:{self.line}"


class Diagnostic(NamedTuple):
    """One fault: where it is, why it is wrong and how to mend it."""

    severity: str
    code: str
    message: str
    help: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0
    label: str = ""
    excerpt: tuple[tuple[int, str], ...] = ()
    rolls: list[Any] | None = None
    command: str = ""

    def to_json(self) -> dict[str, Any]:
        data = self._asdict()
        del data["excerpt"]
        for optional in ("label", "rolls", "command"):
            if not data[optional]:
                del data[optional]
        return data

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        margin = " " * (len(str(max((n for n, _ in self.excerpt), default=0))) + 1)
        if self.file:
            lines.append(f"{margin}--> {self.file}:{self.line}:{self.column}")
        if self.excerpt:
            lines.append(f"{margin} |")
        for number, text in self.excerpt:
            start = max(0, self.column - _EXCERPT_WIDTH + 40) if number == self.line else 0
            shown = text[start : start + _EXCERPT_WIDTH].replace("\t", " ").rstrip()
            lines.append(f"{number:>{len(margin)}} | {shown}")
            if number == self.line:
                end = self.end_column - start if self.end_line == number else len(shown) + 1
                width = max(1, min(end, len(shown) + 1) - (self.column - start))
                marks = " " * (self.column - start - 1) + "^" * width
                lines.append(f"{margin} | {marks} {self.label}".rstrip())
        if self.command:
            lines.append(f"{margin} = see it: {self.command}")
        if self.help:
            lines.append(f"{margin} = help: {self.help}")
        return printable("\n".join(lines))


def fault(
    code: str,
    message: str,
    span: Span | None = None,
    help: str = "",
    *,
    label: str = "",
    also: Span | None = None,
    rolls: list[Any] | None = None,
    severity: str = "error",
) -> Diagnostic:
    """Make a diagnostic. `also` is another line worth showing in the excerpt."""
    if span is None:
        return Diagnostic(severity, code, message, help)
    lines = span.source.lines
    numbers = {span.line, also.line} if also and also.source is span.source else {span.line}
    excerpt = tuple((n, lines[n - 1]) for n in sorted(numbers) if n <= len(lines) and lines[n - 1])
    return Diagnostic(
        severity, code, message, help, span.source.path, *span[1:5], label, excerpt, rolls
    )


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sort by place, and keep one of each fault that was found more than once."""
    unique: dict[tuple[object, ...], Diagnostic] = {}
    for found in diagnostics:
        unique.setdefault((found.file, found.line, found.column, found.code, found.message), found)
    return sorted(unique.values(), key=lambda found: (found.file, found.line, found.column))
