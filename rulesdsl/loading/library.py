"""Finding files and games. A game is a folder with a `game.rules`, or one file by itself."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from rulesdsl import limits, sheets
from rulesdsl.diagnostics import Span
from rulesdsl.errors import CheckError
from rulesdsl.files import (
    data_folder,
    files_under,
    has_suffix,
    is_inside,
    nameable,
    read_bytes,
    shipped,
    within_limit,
)
from rulesdsl.loading.documents import Document, Layer, read_document, sheet_document
from rulesdsl.loading.manifests import ListedSheet, kept_manifest, listed_sheets, read_manifest
from rulesdsl.loading.placed_data import Data
from rulesdsl.sheets.corrections import Read, corrections, table_name
from rulesdsl.text import decode, text_source
from rulesdsl.wording import brief, suggest

GAME_FILE = "game.rules"
MANIFESTS = (".yaml", ".yml")
_MANIFEST_KEY = re.compile(
    r"""(?m)^[{\s]{0,2}["']?((game|layers)["']?\s*:|sheets["']?:[{\s]+[^:\n]+\.\w{2,8}["']?:)"""
)


def draft_bytes(text: str) -> bytes:
    """Text as a draft holds it. The byte order mark leaves no doubt of its encoding."""
    return text.removeprefix("\ufeff").encode("utf-8-sig", errors="replace")


def games() -> list[str]:
    """The names of the games that come with rulesdsl."""
    names = sorted(os.listdir(data_folder("rules")))
    return [name for name in names if os.path.isfile(os.path.join(shipped(name), GAME_FILE))]


def folders_above(path: str) -> list[str]:
    """The folder of a file, and the two above that: as far as we look for its game or league."""
    folder = os.path.dirname(path)
    return [os.path.normpath(os.path.join(folder, *[os.pardir] * up)) for up in range(3)]


def leagues_above(path: str) -> list[str]:
    """Where the manifest of a file's league may be, the nearest first."""
    places = ((folder, suffix) for folder in folders_above(path) for suffix in MANIFESTS)
    return [os.path.normpath(os.path.join(folder, f"league{suffix}")) for folder, suffix in places]


class GameFiles:
    """A game's own declarations, and the layers that come with it."""

    def __init__(self, documents: Sequence[Document], target: str) -> None:
        self.documents = documents
        self.target = target
        header = next((each.game for each in documents if each.game), None)
        self.name = header.name.text if header else documents[0].own.name
        self.title = header.title if header else ""
        self.own = [each.own for each in documents]
        self.layers: dict[str, Layer] = {}
        for layer in (layer for each in documents for layer in each.layers):
            self.layers.setdefault(layer.name, layer)


def cards_folder(game: GameFiles) -> str:
    """Where a game keeps its own sheets of cards, and what it says of sheets."""
    return os.path.join(os.path.dirname(game.documents[0].source.path), "cards")


class Library:
    """Where loading gets its files. Each is read and parsed once.

    `drafts` are unsaved contents by path, and stand in for whatever is on disk there. `dice` are
    for spreadsheets that name none, and `read` corrects how their tables are read.
    """

    def __init__(
        self,
        drafts: Mapping[str, bytes] | None = None,
        dice: str | None = None,
        read: Read | None = None,
    ) -> None:
        self.dice = dice
        self._corrections = list(corrections(read or {}))
        # Sheets that could not be read, and so may have any table.
        self._unfinished: set[str] = set()
        # Whether its sheets are files in a folder, and so may have a league around them.
        self.in_leagues = True
        self._yaml: dict[str, str | None] = {}
        self._manifests: dict[str, Data] = {}
        # The sheets that manifests have listed, by their real paths.
        self.listed: dict[str, ListedSheet] = {}
        self._drafts = {os.path.realpath(path): text for path, text in (drafts or {}).items()}
        # What makes a document of a rules file's path and bytes.
        self.parse: Callable[[str, bytes], Document] = read_document
        self._documents: dict[str, Document] = {}
        self._games: dict[str, GameFiles] = {}
        # Games that a layer may name although they are neither shipped nor beside it.
        self.known: dict[str, GameFiles] = {}

    def exists(self, path: str) -> bool:
        if "\0" in nameable(path):
            return False
        return os.path.exists(path) or os.path.realpath(path) in self._drafts

    def files_under(self, folder: str) -> list[str]:
        """The files in a folder, and among them the drafts that would be there once saved."""
        found = list(files_under(folder))
        unsaved = [
            os.path.normpath(os.path.join(folder, os.path.relpath(path, os.path.realpath(folder))))
            for path in self._drafts
            if is_inside(path, folder) and not os.path.exists(path)
        ]
        return sorted(found + unsaved, key=_walking_order) if unsaved else found

    def files_in(self, folder: str, *suffixes: str) -> list[str]:
        """The files of some sorts that are right in a folder, saved or not."""
        real = os.path.realpath(folder)
        names = {os.path.basename(path) for path in self._drafts if os.path.dirname(path) == real}
        with suppress(OSError):
            names.update(os.listdir(real))
        ours = (name for name in names if has_suffix(name, *suffixes) and name[0] not in ".~")
        return [os.path.normpath(os.path.join(folder, name)) for name in sorted(ours)]

    def is_manifest(self, path: str) -> bool:
        """Whether a YAML file met in a folder is a league's, and not a state or a workflow."""
        if (text := self.yaml_text(path)) is None:
            return False
        return os.path.basename(path).startswith("league.") or bool(_MANIFEST_KEY.search(text))

    def yaml_text(self, path: str) -> str | None:
        """None if it cannot be read. It is kept, since each sheet of a league asks for it."""
        if path not in self._yaml:
            try:
                kept = kept_manifest(path, raw := self.read(path, limits.YAML_BYTES))
                self._yaml[path] = kept.span().source.text if kept else decode(raw)
            except CheckError:
                self._yaml[path] = None
        return self._yaml[path]

    def has_game(self, folder: str) -> bool:
        return self.exists(os.path.join(folder, GAME_FILE))

    def read(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        draft = self._drafts.get(os.path.realpath(path))
        return read_bytes(path, most) if draft is None else within_limit(path, draft, most)

    def document(self, path: str) -> Document:
        key = os.path.realpath(path)
        if key not in self._documents:
            if has_suffix(path, *sheets.SUFFIXES):
                self._documents[key] = self._sheet(path)
            elif has_suffix(path, *sheets.UNREAD_SUFFIXES, *MANIFESTS):
                raise sheets.unreadable(path)
            else:
                self._documents[key] = self.parse(path, self.read(path))
        return self._documents[key]

    def put(self, document: Document) -> None:
        """Have a document stand for its file from now on."""
        self._documents[os.path.realpath(document.source.path)] = document

    def manifest(self, path: str) -> Data:
        """A manifest's data. What it says of sheets holds for those that are read after it."""
        key = os.path.realpath(path)
        if key not in self._manifests:
            data = read_manifest(path, self.read(path, limits.YAML_BYTES))
            for sheet in listed_sheets(path, data):
                self._list(sheet)
            self._manifests[key] = data
        return self._manifests[key]

    # ---- Sheets of charts

    def _list(self, sheet: ListedSheet) -> None:
        if not self.exists(sheet.path) or not has_suffix(sheet.path, *sheets.SUFFIXES):
            message = f"there is no sheet at {brief(sheet.path)}"
            raise CheckError.of("unreadable", message, "give its path from this file", sheet.span)
        first = self.listed.setdefault(os.path.realpath(sheet.path), sheet)
        if first.said != sheet.said:
            message = f"{sheet.path} is read in another way at {first.span.place}"
            raise CheckError.of("conflict", message, "say the same in both", sheet.span)

    def listing(self, path: str) -> ListedSheet | None:
        """What is said of a sheet by a manifest that has been read, or else by a `league.yaml` near
        it, so that the sheet reads alike by itself and in its league."""
        key = os.path.realpath(path)
        for manifest in leagues_above(path) if self.in_leagues and key not in self.listed else ():
            if self.exists(manifest) and "sheets" in (self.yaml_text(manifest) or ""):
                self.manifest(manifest)
                break
        return self.listed.get(key)

    def is_corrected(self, path: str) -> bool:
        """Whether the user has said how a sheet's tables are read, and so that it has charts."""
        listed = self.listing(path)
        return bool(listed and listed.corrections) or any(not e.table for e in self._corrections)

    def _sheet(self, path: str) -> Document:
        from rulesdsl.loading.stored_trees import tree_document
        from rulesdsl.sheets.charts import read_sheet
        from rulesdsl.sheets.formats.pages import read_json

        wordy = has_suffix(path, ".json", *sheets.WEB_PAGES)
        raw = self.read(path, limits.MARKUP_BYTES if wordy else limits.FILE_BYTES)
        if has_suffix(path, ".json") and b"declarations" in raw.replace(b"\0", b""):
            data = read_json(source := text_source(path, raw))
            if isinstance(data, dict) and "declarations" in data:
                return tree_document(source, data)
        listed, self._unfinished = self.listing(path), self._unfinished | {path}
        said = [*(listed.corrections if listed else ()), *self._corrections]
        sheet = read_sheet(path, raw, self.dice, said)
        self._unfinished -= {path}
        return sheet_document(sheet)

    def holds_charts(self, path: str) -> bool:
        """Whether a file met in a folder is plainly charts, and not a README, a roster or the like.
        A CSV or Excel file that cannot be opened may well be, and is to be told of; so is a fault
        in what a manifest says of a file."""
        try:
            sheet = self.document(path).sheet
        except CheckError as error:
            code = error.diagnostics[0].code
            if error.diagnostics[0].file != path:
                return True
            if code in ("unreadable", "syntax"):
                return has_suffix(path, ".xlsx", ".csv", ".tsv")
            return code not in ("limit", "schema", "outside")
        return sheet is None or sheet.marked

    def check_corrections(self) -> None:
        """Raise if the user has corrected a table that none of the sheets read so far has."""
        read = [each.sheet for each in self._documents.values() if each.sheet]
        tables = [name for sheet in read for name in sheet.tables]
        for each in () if self._unfinished else self._corrections:
            if not read:
                message = "--read is for the tables of a spreadsheet, and none was read"
                raise CheckError.of("arguments", message, "take it out")
            if each.table and table_name(each.table, tables) not in tables:
                message = f"there is no table called {brief(each.table)}"
                raise CheckError.of("unknown-name", message, suggest(each.table, tables))

    # ---- Games

    def game_in(self, folder: str, target: str = "") -> GameFiles:
        key = os.path.realpath(folder)
        if key not in self._games:
            paths = [path for path in self.files_under(folder) if has_suffix(path, ".rules")]
            paths.sort(key=lambda path: os.path.basename(path) != GAME_FILE)
            self._games[key] = GameFiles([self.document(path) for path in paths], target or folder)
        return self._games[key]

    def game_around(self, path: str) -> GameFiles | None:
        """The game whose folder holds this file."""
        folder = next(filter(self.has_game, folders_above(path)), None)
        game = self.game_in(folder) if folder else None
        return game if game and self.document(path) in game.documents else None

    def game_named(self, name: str, near: str = "", at: Span | None = None) -> GameFiles:
        """A game by name: the user's own, if there is one near the file `near`, or a shipped
        one."""
        if name in self.known:
            return self.known[name]
        for folder in folders_above(near) if near else ():
            if self.has_game(folder) and self.game_in(folder).name == name:
                return self.game_in(folder)
            if self.has_game(os.path.join(folder, name)):
                return self.game_in(os.path.normpath(os.path.join(folder, name)))
            if name not in games() and (found := self._game_file(folder, name)):
                return found
        if name in games():
            return self.game_in(shipped(name), name)
        mend = suggest(name, games()) + ", or keep your game's files beside this one"
        raise CheckError.of("unknown-game", f"there is no game called {brief(name)}", mend, at)

    def _game_file(self, folder: str, name: str) -> GameFiles | None:
        path = os.path.normpath(os.path.join(folder, f"{name}.rules"))
        if self.exists(path) and self.document(path).own.declarations:
            return GameFiles([self.document(path)], path)
        return None


def _walking_order(path: str) -> tuple[list[str], str]:
    *folders, name = path.split(os.sep)
    return folders, name
