"""The one folder that the workbench may read and write, and only its rules files and manifests."""

from __future__ import annotations

import os
import threading
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from rulesdsl import limits
from rulesdsl.errors import CheckError, RulesError
from rulesdsl.files import data_folder, decode, read_bytes, write_file
from rulesdsl.loading.library import MANIFESTS, Library, files_under, has_suffix, is_manifest
from rulesdsl.wording import brief


def _inside(path: str, folder: str) -> bool:
    return (os.path.realpath(path) + os.sep).startswith(os.path.join(os.path.realpath(folder), ""))


class Folder:
    def __init__(self, path: str) -> None:
        self.root = os.path.realpath(path)
        self._saving = threading.Lock()

    def allows(self, path: str) -> bool:
        """A link is judged by where it leads. Other YAML, which may hold secrets, is not ours."""
        if "\0" in path or not _inside(path, self.root):
            return False
        real = os.path.realpath(path)
        if any(part.startswith(".") for part in os.path.relpath(real, self.root).split(os.sep)):
            return False
        if has_suffix(real, *MANIFESTS):
            return not os.path.exists(real) or is_manifest(real)
        return has_suffix(real, ".rules")

    def path(self, name: str) -> str:
        path = os.path.join(self.root, name)
        if not self.allows(path):
            message = f"{brief(name)} is not a rules file or manifest in this folder"
            raise RulesError.of("outside", message, "use a name that ends in .rules or .yaml")
        return os.path.normpath(path)

    def name(self, text: str) -> str:
        """Text with this folder's and the shipped games' paths cut down to what the user knows."""
        for prefix in (self.root, os.path.dirname(data_folder("rules"))):
            text = text.replace(os.path.join(prefix, ""), "")
        return text

    def names(self) -> list[str]:
        return [
            self.name(path).replace(os.sep, "/")
            for path in files_under(self.root)
            if self.allows(path)
        ]

    def open(self, name: str) -> dict[str, Any]:
        """A file's text, and a stamp by which `save` can tell whether it has changed since."""
        path = self.path(name)
        if not os.path.exists(path):
            return {"text": "", "stamp": None}
        data = read_bytes(path, limits.FILE_BYTES)
        return {"text": decode(data), "stamp": sha256(data).hexdigest()}

    def save(self, name: str, text: str, stamp: str | None) -> dict[str, Any]:
        if len(text.encode(errors="replace")) > limits.FILE_BYTES:
            raise RulesError.of(
                "limit", f"this is larger than {limits.FILE_BYTES:,} bytes", "split it"
            )
        with self._saving:
            now = self.open(name)["stamp"]
            if now is not None and now != stamp:
                what = "has changed on disk since you opened it" if stamp else "is already there"
                mend = (
                    "your text is kept; save it under another name, or go back to the file on disk"
                )
                raise RulesError.of("changed", f"{name} {what}", mend)
            write_file(path := self.path(name), text)
            stamp = sha256(text.encode(errors="replace")).hexdigest()
            return {"name": self.name(path).replace(os.sep, "/"), "stamp": stamp}

    def library(self, drafts: Mapping[str, str] = {}) -> Library:
        """Where loading finds its files, with unsaved text in place of what is on disk."""
        return _Confined(
            self, {self.path(k): v.encode(errors="replace") for k, v in drafts.items()}
        )


class _Confined(Library):
    """A manifest or layer can name any path, so every look at the disk comes through here."""

    def __init__(self, folder: Folder, drafts: Mapping[str, bytes]) -> None:
        super().__init__(drafts)
        self._folder = folder

    def exists(self, path: str) -> bool:
        return super().exists(path) and any(
            _inside(path, each) for each in (self._folder.root, data_folder("rules"))
        )

    def read(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        if not (self._folder.allows(path) or _inside(path, data_folder("rules"))):
            message = (
                f"the workbench reads only rules files and manifests in its folder, not {path}"
            )
            raise CheckError.of("outside", message, "move it into the folder, or import it")
        return super().read(path, most)
