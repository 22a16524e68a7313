"""A file's bytes as text, however it was saved, and pasted punctuation as typed punctuation."""

from __future__ import annotations

import re
import unicodedata

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Source, Span, fault
from rulesdsl.errors import CheckError, RulesError
from rulesdsl.files import read_bytes

# What editors and spreadsheets save in. Given every encoding, a detector misreads short files.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
# The Ctrl-Z that ends an old file, or a pasted colour code, would make it take text for binary.
_BLANKED = bytes.maketrans(b"\x1a\x1b", b"  ")
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\f\v", " ")
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]")


def plain(text: str) -> str:
    """Turn pasted dashes and spaces into typed ones, a character for a character."""
    return text if text.isascii() and text.isprintable() else text.translate(_PLAIN)


def text_encoding(data: bytes) -> str:
    """Python's name for the encoding that these bytes are in."""
    import chardet

    found = chardet.detect(
        data.translate(_BLANKED),
        include_encodings=_ENCODINGS,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """The text that readers work on: Unix line ends, composed accents, nothing invisible."""
    return composed(unix_lines(data.decode(text_encoding(data), errors="replace")))


def composed(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def unix_lines(text: str) -> str:
    """The text with Unix line ends and no byte order mark, and otherwise as it was typed."""
    text = re.sub("\r+\n|\r", "\n", text) if "\r" in text else text
    return text.removeprefix("\ufeff")


def encoding_warning(source: Source, data: bytes) -> Diagnostic | None:
    """Warn of a file that has bytes which are no character, or that mixes UTF-8 with another
    encoding.

    The UTF-8 part of a mixed file comes out garbled, so the user has to be told.
    """
    try:
        data.decode()
        return None
    except UnicodeDecodeError as stray:
        line = data.count(b"\n", 0, stray.start) + 1
    partly = b"\0" not in data and not data.decode(errors="ignore").isascii()
    if not partly and "\ufffd" not in source.text:
        return None
    message = "this file is not all in one encoding, so its accents and dashes cannot be trusted"
    mend = "retype the odd character on this line, and save the file as UTF-8"
    return fault("encoding", message, Span(source, line, 1, line, 2), mend, severity="warning")


def read_source(
    path: str, most: int = limits.FILE_BYTES, error: type[RulesError] = CheckError
) -> Source:
    return text_source(path, read_bytes(path, most, error), error)


def text_source(path: str, data: bytes, error: type[RulesError] = CheckError) -> Source:
    text = decode(data)
    if "\0" in text:
        start = Span(Source(path, ""))
        raise error.of("unreadable", f"{path} is not text", "save it as plain text", start)
    return Source(path, text)
