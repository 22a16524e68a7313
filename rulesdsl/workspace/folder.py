"""How a workspace turns the names that a user gives into paths, and which paths it may touch."""

from __future__ import annotations

import os
import threading
from collections.abc import Mapping, Sequence

from rulesdsl import limits
from rulesdsl.errors import CheckError, RulesError
from rulesdsl.files import data_folder, files_under, has_suffix, is_inside
from rulesdsl.loading.library import MANIFESTS, Library
from rulesdsl.sheets import SPREADSHEETS, SUFFIXES
from rulesdsl.sheets.corrections import Read
from rulesdsl.wording import brief


class Folder:
    """The current folder, as a command line sees it: a name is a path, and may lead anywhere."""

    root = os.curdir

    def __init__(self) -> None:
        self.saving = threading.Lock()

    def path(self, name: str) -> str:
        return name

    def located(self, name: str) -> str:
        """What to load for the name of a game, a layer or a file."""
        return name

    def shorten(self, text: str) -> str:
        """Text with the paths in it cut down to the names that the user knows."""
        return text

    def holds(self, path: str) -> bool:
        """Whether a path is that of a rules file or manifest here, or could be one once saved.

        A link is judged by where it leads. Other YAML, which may hold secrets, is not ours.
        """
        if not self._is_here(path):
            return False
        real = os.path.realpath(path)
        if has_suffix(real, *MANIFESTS):
            return not os.path.exists(real) or Library().is_manifest(real)
        return has_suffix(real, ".rules")

    def _is_here(self, path: str) -> bool:
        """Whether a path leads to something in this folder that is not hidden."""
        if "\0" in path or not is_inside(path, self.root):
            return False
        parts = os.path.relpath(os.path.realpath(path), os.path.realpath(self.root)).split(os.sep)
        return not any(part.startswith(".") for part in parts)

    def name_of(self, path: str) -> str:
        return self.shorten(path).replace(os.sep, "/")

    def names(self) -> list[str]:
        """The rules files and manifests that are on disk."""
        return list(map(self.name_of, filter(self.holds, files_under(self.root))))

    def library(self, drafts: Mapping[str, bytes], dice: str | None, read: Read | None) -> Library:
        return Library(drafts, dice, read)


class ConfinedFolder(Folder):
    """A folder that a page asks about. Nothing is written but the files that it holds, and nothing
    else is read but the `sheets` in it that end so."""

    def __init__(self, path: str, sheets: Sequence[str] = SPREADSHEETS) -> None:
        super().__init__()
        self.root, self._sheets = os.path.realpath(path), sheets

    def may_read(self, path: str) -> bool:
        is_sheet = self._is_here(path) and has_suffix(os.path.realpath(path), *self._sheets)
        return is_sheet or self.holds(path) or is_inside(path, data_folder("rules"))

    def path(self, name: str) -> str:
        path = os.path.join(self.root, name)
        if not self.holds(path):
            message = f"{brief(name)} is not a rules file or manifest in this folder"
            raise RulesError.of("outside", message, "use a name that ends in .rules or .yaml")
        return os.path.normpath(path)

    def located(self, name: str) -> str:
        """A folder's name ends in a slash. The library guards what is read of it, or of a sheet."""
        if has_suffix(name, "/", *self._sheets):
            return os.path.normpath(os.path.join(self.root, name))
        return self.path(name) if has_suffix(name, ".rules", *MANIFESTS) else name

    def shorten(self, text: str) -> str:
        for prefix in (self.root, os.path.dirname(data_folder("rules"))):
            text = text.replace(os.path.join(prefix, ""), "")
        return text

    def library(self, drafts: Mapping[str, bytes], dice: str | None, read: Read | None) -> Library:
        return _ConfinedLibrary(self, drafts, dice, read)


def site_folder(path: str) -> ConfinedFolder:
    """A site's copy of a league. All that is in it is public already."""
    return ConfinedFolder(path, SUFFIXES)


class _ConfinedLibrary(Library):
    """A manifest or layer can name any path, so every look at the disk comes through here."""

    def __init__(
        self,
        folder: ConfinedFolder,
        drafts: Mapping[str, bytes],
        dice: str | None,
        read: Read | None,
    ) -> None:
        super().__init__(drafts, dice, read)
        self._folder = folder

    def exists(self, path: str) -> bool:
        allowed = (self._folder.root, data_folder("rules"))
        return super().exists(path) and any(is_inside(path, each) for each in allowed)

    def read(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        if not self._folder.may_read(path):
            message = (
                "the workbench reads only the rules files, manifests and spreadsheets in its"
                f" folder, not {path}"
            )
            raise CheckError.of("outside", message, "move it into the folder, or import it")
        return super().read(path, most)
