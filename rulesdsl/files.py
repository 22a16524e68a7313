"""Reading text however it was saved, and writing it without risk to what was there."""

from __future__ import annotations

import codecs
import os
import re
import stat
import unicodedata

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Source, Span, fault
from rulesdsl.errors import CheckError, RulesError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\f\v", " ")
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]")


def data_folder(name: str) -> str:
    """Where `rules` or `schemas` is: inside an installed package, or beside a checkout's."""
    package = os.path.dirname(os.path.abspath(__file__))
    packed = os.path.join(package, "data", name)
    return packed if os.path.isdir(packed) else os.path.join(os.path.dirname(package), name)


def plain(text: str) -> str:
    """Turn pasted dashes and spaces into typed ones, a character for a character."""
    return text if text.isascii() and text.isprintable() else text.translate(_PLAIN)


def decode(data: bytes) -> str:
    """Text as it is read: with composed accents, and no invisible characters."""
    return composed(as_typed(data))


def composed(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def text_encoding(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    if data[:200].count(0) * 3 > len(data[:200]):
        return "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def as_typed(data: bytes) -> str:
    """Text with Unix line ends."""
    text = data.decode(text_encoding(data), errors="replace")
    text = re.sub("\r+\n|\r", "\n", text) if "\r" in text else text
    return text.removeprefix("\ufeff")


def doubt(source: Source, data: bytes) -> Diagnostic | None:
    """A warning if `source` may not say what its bytes were meant to: some of them are no
    character, or it is UTF-8 in part, and that part has been misread."""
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


def nameable(path: str, at: Span | None = None) -> str:
    """The path, unless this system's settings have no way to spell it."""
    try:
        os.fsencode(path)
    except UnicodeError:
        message = f"{path} has a character that this system's locale does not allow in a file name"
        mend = "set PYTHONUTF8=1 or a UTF-8 locale, or rename the file in plain letters"
        raise CheckError.of("unreadable", message, mend, at) from None
    return path


def spelt(path: str) -> str:
    """A path as text. Under an ASCII locale its accents arrive as escaped bytes."""
    return path.encode(errors="surrogateescape").decode(errors="replace")


def read_bytes(path: str, most: int, error: type[RulesError] = CheckError) -> bytes:
    start = Span(Source(path, ""))
    try:
        with open(path, "rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as cause:
        reason = getattr(cause, "strerror", None) or str(cause)
        message = f"cannot read {path}: {reason.lower()}"
        raise error.of("unreadable", message, "check the name and the folder", start) from None
    if len(data) > most:
        message = f"{path} is larger than the limit of {most:,} bytes"
        raise error.of("limit", message, "split it into smaller files", start)
    return data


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


def write_file(path: str, data: str | bytes, *, make_folder: bool = False) -> None:
    """Replace a file in one step, so that an interrupted write leaves the old one whole."""
    target = os.path.realpath(nameable(path))
    spare = os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.tmp")
    try:
        try:
            if make_folder:
                os.makedirs(os.path.dirname(target), exist_ok=True)
            with open(spare, "xb") as file:
                file.write(data.encode(errors="replace") if isinstance(data, str) else data)
                file.flush()
                os.fsync(file.fileno())
            if os.path.exists(target):
                os.chmod(spare, stat.S_IMODE(os.stat(target).st_mode))
            os.replace(spare, target)
        finally:
            if os.path.exists(spare):
                os.remove(spare)
    except OSError as cause:
        message = f"cannot write {path}: {(cause.strerror or str(cause)).lower()}"
        raise RulesError.of("unwritable", message, "choose a folder you can write in") from None
