"""The helpers that a shell may use, so that it words and limits things as the rest does."""

from rulesdsl.diagnostics import fault
from rulesdsl.files import files_under, is_inside, write_file
from rulesdsl.kinds import spell
from rulesdsl.limits import MESSAGE_BYTES, REQUEST_BYTES, REQUEST_GAMES
from rulesdsl.schema import schema, violations
from rulesdsl.wording import (
    brief,
    capital,
    count,
    markdown_text,
    percent,
    printable,
    series,
    suggest,
)

__all__ = [
    "MESSAGE_BYTES",
    "REQUEST_BYTES",
    "REQUEST_GAMES",
    "brief",
    "capital",
    "count",
    "fault",
    "files_under",
    "is_inside",
    "markdown_text",
    "percent",
    "printable",
    "schema",
    "series",
    "spell",
    "suggest",
    "violations",
    "write_file",
]
