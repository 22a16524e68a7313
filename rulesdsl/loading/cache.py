"""What was read from a file, kept as JSON in the user's cache folder, so that a second run need not
decode, parse or validate it. Importing the libraries for those takes longer than a play.

An entry's name is a hash of the file's bytes and of all the code and schemas that read it, so none
can be stale. A cache that is missing, damaged or read-only only makes loading slower.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from hashlib import blake2b
from typing import Any

from rulesdsl import syntax
from rulesdsl.errors import RulesError
from rulesdsl.files import data_folder, write_file
from rulesdsl.version import VERSION

_MOST_ENTRIES = 500
# The code that decides how a file is read, and what more there is for sheets of cards.
_READERS = "operators.py text.py loading/yaml_data.py loading/manifests.py syntax".split()
_CARD_READERS = "kinds.py link/coverage.py link/keys.py loading/kept_cards.py sheets sheets/formats"


_NOTED: ContextVar[dict[str, bytes] | None] = ContextVar("noted", default=None)


@contextmanager
def noted() -> Iterator[dict[str, bytes]]:
    """The entries that are used meanwhile, by name, for a site that is to start with them."""
    entries: dict[str, bytes] = {}
    token = _NOTED.set(entries)
    try:
        yield entries
    finally:
        _NOTED.reset(token)


def _folder() -> str:
    """RULESDSL_CACHE names the folder, or if it is empty turns the cache off."""
    if "RULESDSL_CACHE" in os.environ:
        return os.environ["RULESDSL_CACHE"]
    from platformdirs import user_cache_dir

    return user_cache_dir("rulesdsl")


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=20).hexdigest()


@cache
def _reader(of_cards: bool) -> bytes:
    """A hash of everything that decides how a file is read."""
    package = os.path.dirname(syntax.__path__[0])
    names = _READERS + (_CARD_READERS.split() if of_cards else [])
    paths = [*(os.path.join(package, name) for name in names), data_folder("schemas")]
    for folder in list(filter(os.path.isdir, paths)):
        paths += [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
    contents = [VERSION.encode()]
    for path in filter(os.path.isfile, paths):
        with open(path, "rb") as file:
            contents.append(file.read())
    return _digest(b"".join(contents)).encode()


def _path(folder: str, read_as: str, data: bytes) -> str:
    reader = _reader(of_cards=read_as == "cards")
    return os.path.join(folder, _digest(reader + read_as.encode() + data) + ".tree")


def _note(path: str, entry: bytes) -> None:
    if (entries := _NOTED.get()) is not None:
        entries[os.path.basename(path)] = entry


def fetch(read_as: str, data: bytes) -> Any:
    """What was kept for a file of these bytes, read as `rules`, a `manifest` or so on; or None."""
    if folder := _folder():
        with suppress(OSError), open(path := _path(folder, read_as, data), "rb") as file:
            check, _, entry = file.read().partition(b"\n")
            if check == _digest(os.path.basename(path).encode() + entry).encode():
                _note(path, check + b"\n" + entry)
                return json.loads(entry)
    return None


def keep(read_as: str, data: bytes, reading: object) -> None:
    path = _path(folder := _folder(), read_as, data)
    entry = json.dumps(reading, separators=(",", ":")).encode()
    entry = _digest(os.path.basename(path).encode() + entry).encode() + b"\n" + entry
    _note(path, entry)
    if not folder:
        return
    with suppress(OSError, RulesError):
        os.makedirs(folder, exist_ok=True)
        write_file(path, entry)
        entries = [each for each in os.scandir(folder) if each.name.endswith(".tree")]
        if len(entries) > _MOST_ENTRIES:
            entries.sort(key=lambda each: each.stat().st_mtime)
            for each in entries[: _MOST_ENTRIES // 2]:
                os.remove(each.path)
