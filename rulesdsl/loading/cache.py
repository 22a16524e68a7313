"""Parsed files kept as JSON in the user's cache folder, so that a second run need not parse.

An entry's name is a hash of the file's text and of everything that reads it, so none can be stale.
A cache that is missing, damaged or read-only only makes loading slower.
"""

from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from typing import Any

from rulesdsl import syntax
from rulesdsl.errors import RulesError
from rulesdsl.files import data_folder, write_file
from rulesdsl.version import VERSION

_MOST_ENTRIES = 500


def _folder() -> str:
    """RULESDSL_CACHE names the folder, or if it is empty turns the cache off."""
    if "RULESDSL_CACHE" in os.environ:
        return os.environ["RULESDSL_CACHE"]
    from platformdirs import user_cache_dir

    return user_cache_dir("rulesdsl")


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=20).hexdigest()


@cache
def _reader() -> bytes:
    folder = syntax.__path__[0]
    paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
    paths.append(os.path.join(data_folder("schemas"), "rules.schema.json"))
    contents = [VERSION.encode()]
    for path in filter(os.path.isfile, paths):
        with open(path, "rb") as file:
            contents.append(file.read())
    return _digest(b"".join(contents)).encode()


def _path(folder: str, text: str) -> str:
    return os.path.join(folder, _digest(_reader() + text.encode(errors="replace")) + ".tree")


def fetch(text: str) -> Any:
    """What was kept for a file with this text, or None."""
    if folder := _folder():
        with suppress(OSError), open(path := _path(folder, text), "rb") as file:
            check, _, data = file.read().partition(b"\n")
            if check == _digest(os.path.basename(path).encode() + data).encode():
                return json.loads(data)
    return None


def keep(text: str, tree: Any) -> None:
    if not (folder := _folder()):
        return
    with suppress(OSError, RulesError):
        os.makedirs(folder, exist_ok=True)
        path, data = _path(folder, text), json.dumps(tree, separators=(",", ":")).encode()
        write_file(path, _digest(os.path.basename(path).encode() + data).encode() + b"\n" + data)
        entries = [entry for entry in os.scandir(folder) if entry.name.endswith(".tree")]
        if len(entries) > _MOST_ENTRIES:
            entries.sort(key=lambda entry: entry.stat().st_mtime)
            for entry in entries[: _MOST_ENTRIES // 2]:
                os.remove(entry.path)
