"""What the user has said of how a table is to be read, in an option or in a manifest."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from rulesdsl.diagnostics import Span
from rulesdsl.errors import CheckError
from rulesdsl.wording import advised, brief, shell_word, suggest

PARTS = (
    "chart cells heading title notes layout ratings rolls weights results remarks ignore dice"
    " otherwise"
).split()


# What a program gives as `read`.
Read = Mapping[str, object]


class Correction(NamedTuple):
    """One `part` of the reading of a `table`, or with no name of every table in the file. `span` is
    its place in a manifest."""

    table: str
    part: str
    value: str
    span: Span | None = None


def corrections(
    said: Read, place: Callable[..., Span | None] = lambda *keys: None
) -> Iterator[Correction]:
    """From `{"crowd": {"dice": "2d6"}}`, `{"crowd.dice": "2d6"}` or `{"dice": "2d6"}`."""
    for key, value in said.items():
        if isinstance(value, Mapping):
            for part, inner in value.items():
                yield _correction(str(key), str(part), inner, place(key, part))
        else:
            table, _, part = str(key).rpartition(".")
            yield _correction(table, part, value, place(key))


def _correction(table: str, part: str, value: object, span: Span | None) -> Correction:
    part = part.strip().lower()
    if part not in PARTS:
        message = f"{brief(part)} is no part of a table's reading"
        raise CheckError.of("unknown-name", message, suggest(part, PARTS), span)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, (list, tuple)):
        value = ",".join(map(str, value))
    text = " ".join(str("" if value is None else value).split())
    if not text or len(text) > 1000:
        message = f"{part} cannot be {brief(text) if text else 'empty'}"
        raise CheckError.of("bad-value", message, "give it a value, or take it out", span)
    return Correction(table.strip(), part, text, span)


def table_name(typed: str, names: Collection[str]) -> str:
    """A table may be called by its title, with the capitals and spaces that its name lacks."""
    from rulesdsl.sheets.declarations import identifier

    return typed if typed in names else identifier(typed, "chart")


def option(table: str, setting: str) -> str:
    """The words that make a correction, such as `dice=2d6`."""
    named = f"{table}.{setting}" if table else setting
    return advised(f"--read {shell_word(named)}", f"“{named.replace('=', ': ', 1)}”")


def offered_in(words: str) -> list[Correction]:
    """The corrections that a message for the workbench names, so that each can be a button."""
    found = re.findall(rf"“(?:([\w-]+)\.)?({'|'.join(PARTS)}): ([^”]+)”", words)
    return [Correction(*each) for each in found]
