"""A folder's files, with unsaved drafts over them, and the questions that shells ask of them.

A draft is read just as its file would be once saved. Each question reads the files afresh, so no
answer is stale. Each also imports its own part of rulesdsl, so that a single play starts quickly.
"""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import count
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from rulesdsl import limits, sheets
from rulesdsl.diagnostics import Mend, Source
from rulesdsl.engine.feeds import Question
from rulesdsl.errors import CheckError, RulesError, StateError
from rulesdsl.files import files_under, has_suffix, is_shipped, read_bytes, within_limit, write_file
from rulesdsl.kinds import INVALID, Kind
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.choice import choose
from rulesdsl.loading.library import MANIFESTS, Library, draft_bytes, games
from rulesdsl.loading.play_requests import PlayRequest, play_request, with_known_players
from rulesdsl.loading.ruleset import RuleSet, linked, load_from
from rulesdsl.sheets.corrections import Read
from rulesdsl.text import (
    decode,
    encoding_warning,
    read_source,
    text_encoding,
    text_source,
    unix_lines,
)
from rulesdsl.workspace.folder import Folder

if TYPE_CHECKING:
    from rulesdsl.analysis.pairs import Pair
    from rulesdsl.authoring.import_charts import Imported
    from rulesdsl.checker.check import Checked
    from rulesdsl.checker.run_tests import TestReport
    from rulesdsl.editing.fixing import Fixed

__all__ = ["PlayRequest", "Workspace", "is_answer"]

_PIPED = "<stdin>"


class FileInfo(NamedTuple):
    """A rules file or manifest. A house rule has the `game` that it is for, and a `title`."""

    name: str
    game: str | None = None
    title: str = ""


class Opened(NamedTuple):
    """A file's text. By its `stamp`, `save` can tell whether the file has changed since."""

    text: str
    stamp: str | None


class Saved(NamedTuple):
    """A file's name in the folder, and its new stamp."""

    name: str
    stamp: str


class Workspace:
    """What a shell asks about files and rule sets.

    By default, the current folder with no drafts. `dice` are for spreadsheets that name none,
    and `read` corrects how their tables are read.
    """

    def __init__(
        self,
        folder: Folder | None = None,
        drafts: Mapping[str, str | bytes] | None = None,
        dice: str | None = None,
        read: Read | None = None,
    ) -> None:
        self.folder = folder or Folder()
        self.drafts = dict(drafts or {})
        self._dice, self._read = dice, read

    def with_drafts(self, drafts: Mapping[str, str | bytes]) -> Workspace:
        """The same folder, with these unsaved texts over it, by file name."""
        return Workspace(self.folder, drafts, self._dice, self._read)

    def library(self) -> Library:
        drafts = {
            self.folder.path(name): draft_bytes(draft) if isinstance(draft, str) else draft
            for name, draft in self.drafts.items()
        }
        return self.folder.library(drafts, self._dice, self._read)

    def located(self, names: Sequence[str]) -> list[str]:
        """The path for each file's name. The name of a game or layer stays as it is."""
        return list(map(self.folder.located, names))

    # ---- What there is

    def games(self) -> dict[str, str]:
        """The title of each shipped game, by its name."""
        library = self.library()
        return {name: library.game_named(name).title for name in games()}

    def files(self) -> list[FileInfo]:
        """The rules files and manifests, saved or not."""
        library, found = self.library(), []
        for name in self._names():
            found.append(FileInfo(name))
            if name.endswith(".rules"):
                with suppress(RulesError):
                    layers = library.document(self.folder.path(name)).layers
                    if layers and (game := layers[0].header.game):
                        found[-1] = FileInfo(name, game.text, layers[0].header.title)
        return found

    def _names(self) -> list[str]:
        return list(dict.fromkeys([*self.folder.names(), *self.drafts]))

    # ---- Rule sets, and what to play with them

    def load(self, rules: str, layers: Sequence[str] = (), season: str | None = None) -> RuleSet:
        """What `rulesdsl.load` gives, with the drafts in place of their files."""
        *layers, target = self.located([*layers, rules])
        return load_from(self.library(), target, layers, season)

    def state_file(self, name: str) -> Source:
        return read_source(self.folder.path(name), limits.YAML_BYTES, StateError)

    @staticmethod
    def piped_state(stream: BinaryIO) -> Source:
        # The limit is on characters, and one may take four bytes.
        return Source("standard input", decode(stream.read(limits.YAML_BYTES * 4 + 1)))

    def play_request(
        self,
        rules: RuleSet,
        chart: str | None,
        settings: Sequence[tuple[str, str]],
        state: Source | None = None,
        cards: Sequence[str] = (),
    ) -> PlayRequest:
        """The state and arguments that a state file, KEY=VALUE `settings` and a roster give."""
        roster = rules.cards(map(self.folder.path, cards)) if cards else None
        request = play_request(rules, chart, settings, state, roster)
        return request if roster else with_known_players(rules, request)

    # ---- Checking and comparing

    def check(
        self, names: Sequence[str], layers: Sequence[str] = (), season: str | None = None
    ) -> Checked:
        from rulesdsl.checker.check import run_checks

        paths = list(map(self.folder.path, names))
        return run_checks(paths, self.located(layers), season, self.library())

    def piped(self, stream: BinaryIO, name: str | None) -> tuple[str, bytes]:
        """A name and the bytes for a stream. With no `name`, it is rules or a manifest."""
        data = within_limit("standard input", stream.read(limits.FILE_BYTES + 1), limits.FILE_BYTES)
        as_yaml = f"{_PIPED}.yaml"
        return name or (as_yaml if Library({as_yaml: data}).is_manifest(as_yaml) else _PIPED), data

    def fixed(self, name: str) -> Fixed:
        """A file or draft with the mends that have only one reading. Nothing is saved."""
        from rulesdsl.editing.desk import Desk
        from rulesdsl.editing.fixing import Fixed, fixed
        from rulesdsl.editing.shelf import Shelf

        path = self.folder.path(name)
        data = self.library().read(path)
        if has_suffix(path, *sheets.SUFFIXES):
            return Fixed(data, [])
        desk = Desk(partial(self.folder.library, dice=self._dice, read=self._read), {}, Shelf())
        return fixed(desk, path, data)

    def fix(self, names: Sequence[str]) -> Iterator[tuple[str, Mend]]:
        """Make those mends in the user's rules files and manifests, and give each once saved."""
        from rulesdsl.checker.targets import Targets

        # Manifests go first, since they say which rules files there are.
        for suffixes in (MANIFESTS, (".rules",)):
            targets = Targets(list(map(self.folder.path, names)), self.library())
            listed = (each.source.path for one in targets.leagues for each in one.all_documents)
            for path in dict.fromkeys([*targets.files, *listed]):
                if not (has_suffix(path, *suffixes) and _may_be_changed(path)):
                    continue
                # A file that cannot be read is for the check to report.
                with suppress(CheckError):
                    data, made = self.fixed(path)
                    if made:
                        write_file(path, data)
                    yield from ((path, each) for each in made)

    def run_tests(self, names: Sequence[str]) -> TestReport:
        from rulesdsl.checker.run_tests import report_tests

        return report_tests(list(map(self.folder.path, names)), self.library())

    def pairs(
        self, targets: Sequence[str], layers: Sequence[str], seasons: Sequence[str], each: bool
    ) -> Iterator[Pair]:
        """The rule sets to compare, for the words of a `diff` command."""
        from rulesdsl.analysis.pairs import pairs

        return pairs(self.located(targets), self.located(layers), seasons, each, self.library())

    def without_and_with(self, name: str, season: str | None) -> Pair:
        """A file's game without it, and with it; in `season`, if the game has that season."""
        from rulesdsl.analysis.pairs import pairs

        path, library = self.folder.path(name), self.library()
        seasons = [each for each in assemble(choose(library, path)).seasons if each == season]
        return next(pairs([path], [], seasons, each=False, library=library))

    # ---- Starting files

    def unused_name(self, stem: str, layers: Iterable[str] = ()) -> str:
        """A name for a new file, which is no other file's, nor that of one of some `layers`."""
        taken = [*self._names(), *(f"{each}.rules" for each in layers)]
        names = (f"{stem}-{number}.rules" if number > 1 else f"{stem}.rules" for number in count(1))
        return next(name for name in names if name not in taken)

    def start_house_rule(self, rules: RuleSet, chart: str) -> tuple[str, str]:
        """An unused name and the text for a house rule that amends a chart. Nothing is saved."""
        from rulesdsl.authoring.house_rules import house_rule, layer_name

        name = self.unused_name(f"my-{layer_name(chart).replace('_', '-')}", rules.layers)
        return name, house_rule(rules, name, chart)

    def import_upload(
        self, name: str, data: bytes, dice: str | None, read: Read | None = None
    ) -> tuple[str, Imported]:
        """An unused name and the rules for a spreadsheet that is not on disk. Nothing is saved."""
        from rulesdsl.authoring.house_rules import layer_name
        from rulesdsl.authoring.import_charts import imported

        name = os.path.basename(name)
        if not has_suffix(name, *sheets.SUFFIXES):
            raise sheets.unreadable(name)
        library = Library({name: data}, dice, read)
        library.in_leagues = False
        charts = imported(library.document(name))
        return self.unused_name(layer_name(os.path.splitext(name)[0])), charts

    def save_league(self, rules: RuleSet, title: str) -> Saved:
        """Write a new manifest that loads as these rules did."""
        from rulesdsl.authoring.house_rules import layer_name
        from rulesdsl.authoring.league import manifest

        name, choice = f"{layer_name(title)}.yaml", linked(rules).assembly.choice
        read = (each.source.path for each in choice.all_documents)
        if unsaved := self.drafts.keys() & map(self.folder.shorten, read):
            message = f"{min(unsaved)} has text that is not saved"
            raise RulesError.of("unsaved", message, "save it first")
        return self.save(name, manifest(rules, title, self.folder.root), None)

    # ---- Files on disk

    def open(self, name: str) -> Opened:
        """What is on disk, whatever the drafts. A file that is not there is empty."""
        data = self._on_disk(name)
        return Opened("", None) if data is None else Opened(decode(data), _stamp(data))

    def stamps(self) -> dict[str, str]:
        """Each saved file's stamp, by its name. One that cannot be read has an empty one."""
        found = dict.fromkeys(self.folder.names(), "")
        for name in found:
            with suppress(RulesError):
                found[name] = _stamp(self._on_disk(name) or b"")
        return found

    def has_windows_lines(self, name: str) -> bool:
        return b"\r" in (self._on_disk(name) or b"")

    def _on_disk(self, name: str) -> bytes | None:
        path = self.folder.path(name)
        return read_bytes(path, limits.FILE_BYTES) if os.path.exists(path) else None

    def save(self, name: str, text: str, stamp: str | None) -> Saved:
        """Write a file, unless what is there is not what was opened with this `stamp`."""
        data = text.encode(errors="replace")
        if len(data) > limits.FILE_BYTES:
            message = f"this is larger than {limits.FILE_BYTES:,} bytes"
            raise RulesError.of("limit", message, "split it")
        with self.folder.saving:
            there = self._on_disk(name)
            if there is not None and _stamp(there) != stamp:
                what = "has changed on disk since you opened it" if stamp else "is already there"
                mend = (
                    "your text is kept; save it under another name, or go back to the file on disk"
                )
                raise RulesError.of("changed", f"{name} {what}", mend)
            write_file(path := self.folder.path(name), data)
        return Saved(self.folder.name_of(path), _stamp(data))

    def overwrite(self, name: str, text: str) -> None:
        write_file(self.folder.path(name), text)

    def rules_files(self, names: Sequence[str]) -> list[str]:
        """The saved rules files among these files, and in these folders."""
        paths = map(self.folder.path, names)
        found = (files_under(path) if os.path.isdir(path) else [path] for path in paths)
        every = dict.fromkeys(path for each in found for path in each)
        return [path for path in every if has_suffix(path, ".rules")]

    def lay_out(self, name: str, *, write: bool) -> bool:
        """Whether `fmt` would change a saved file. With `write`, it does."""
        path = self.folder.path(name)
        data = read_bytes(path, limits.FILE_BYTES)
        formatted = self.laid_out(path, data)
        if write and formatted != data:
            write_file(path, formatted)
        return formatted != data

    @staticmethod
    def laid_out(path: str, data: bytes) -> bytes:
        """What `fmt` makes of a file's bytes."""
        from rulesdsl.syntax.formatter import format_rules

        if warning := encoding_warning(text_source(path, data), data):
            message = f"{warning.message}; it is left as it is"
            raise CheckError([warning._replace(severity="error", message=message)])
        encoding = text_encoding(data)
        text = unix_lines(data.decode(encoding, errors="replace"))
        formatted = format_rules(text, name=path)
        if formatted.rstrip("\n") == text.removesuffix("\n"):
            return data
        ended = formatted.replace("\n", "\r\n") if b"\r" in data else formatted
        # Other 8-bit text reads as Windows-1252 too, so it gets back the bytes that it had.
        return ended.encode("cp1252" if encoding == "cp1252" else "utf-8")


def _may_be_changed(path: str) -> bool:
    """Not if it is one of ours, or is marked as read-only."""
    is_users = os.path.isfile(path) and not is_shipped(os.path.abspath(path))
    return is_users and bool(os.stat(path).st_mode & stat.S_IWUSR)


def _stamp(data: bytes) -> str:
    return sha256(data).hexdigest()


def is_answer(question: Question, typed: str) -> bool:
    """Whether a play would take what was typed, so that a shell can ask again if not."""
    if not question.choices and typed.strip():
        return True
    return Kind("", question.choices).read(typed) is not INVALID
