"""One question from the page, with the files and the rules that it is about."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Diagnostic
from rulesdsl.errors import RulesError
from rulesdsl.files import has_suffix, is_shipped
from rulesdsl.loading.library import MANIFESTS, Library
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.workspace.folder import ConfinedFolder, Folder
from rulesdsl.workspace.workspace import Workspace

Json = dict[str, Any]
# It is told how many more games have been played.
Progress = Callable[[int], object]
_MOST_KEPT = 12


class Kept:
    """The last few things that took time to make."""

    def __init__(self) -> None:
        self._things: dict[Hashable, Any] = {}

    def take(self, key: Hashable) -> Any:
        """None if it is not there. What is taken is one thread's until it is put back."""
        return self._things.pop(key, None)

    def put(self, key: Hashable, thing: object) -> None:
        self._things[key] = thing
        for old in list(self._things)[:-_MOST_KEPT]:
            self._things.pop(old, None)

    def shared(self, key: Hashable, make: Callable[[], object]) -> Any:
        """For a thing that threads may share."""
        thing = self._things.get(key) or make()
        self.take(key)
        self.put(key, thing)
        return thing


class _Loaded(NamedTuple):
    """Rules, and each of the user's files that they came from: its text, and its bytes."""

    rules: RuleSet
    texts: dict[str, str]
    data: dict[str, bytes]


def faults_in(folder: Folder, diagnostics: Iterable[Diagnostic]) -> list[Json]:
    return [
        {key: folder.shorten(v) if isinstance(v, str) else v for key, v in each.to_json().items()}
        | {"file": folder.name_of(each.file)}
        for each in diagnostics
    ]


class Request:
    """Its `body` may have `drafts`, the stamps that the page has `seen`, and a `choice`.

    A choice has `rules`, a `season` and `layers`. For a league it may be `without` some of the
    league's layers, or have `no_season`.
    """

    def __init__(self, folder: ConfinedFolder, kept: Kept, body: Json, progress: Progress) -> None:
        self.folder, self.kept, self.body, self.progress = folder, kept, body, progress
        self.choice: Json = body.get("choice", {})
        # One that could never be saved here must not stop all the others.
        self.drafts: dict[str, str] = {
            name: text
            for name, text in body.get("drafts", {}).items()
            if folder.holds(os.path.join(folder.root, name))
        }
        self.workspace = Workspace(folder, self.drafts)

    def __getitem__(self, key: str) -> Any:
        return self.body[key]

    def but(self, **parts: object) -> Request:
        return Request(self.folder, self.kept, self.body | parts, self.progress)

    def with_file(self, name: str) -> Request:
        """The same, with a file of layers ticked if these rules do not have it already. It stands
        in for any other file that has a layer of the same name, as a copy of one does."""
        choice = self.choice | {"without": [e for e in self.choice.get("without", ()) if e != name]}
        if name in (used := self.but(choice=choice).texts):
            return self.but(choice=choice)
        own, *others = (
            {each.name for each in self.library.document(self.folder.path(file)).layers}
            if has_suffix(file, ".rules")
            else set()
            for file in (name, *used)
        )
        twins = [file for file, names in zip(used, others, strict=True) if own & names]
        layers = [*(each for each in self.layers if each not in twins), name]
        without = choice["without"] + (twins if self.league else [])
        return self.but(choice=choice | {"layers": layers, "without": without})

    def faults(self, diagnostics: Iterable[Diagnostic]) -> list[Json]:
        return faults_in(self.folder, diagnostics)

    @cached_property
    def library(self) -> Library:
        return self.workspace.library()

    @property
    def league(self) -> str:
        """The path of the manifest that is chosen, if one is."""
        name = self.choice["rules"]
        return self.folder.path(name) if has_suffix(name, *MANIFESTS) else ""

    @property
    def layers(self) -> list[str]:
        """Those that are ticked, less any whose file has gone."""
        return [
            each
            for each in self.choice.get("layers", ())
            if not has_suffix(each, ".rules")
            or self.library.exists(os.path.join(self.folder.root, each))
        ]

    @cached_property
    def as_chosen(self) -> Workspace:
        """The workspace in which a league lacks what has been unticked."""
        if not (self.league and (self.choice.get("without") or self.choice.get("no_season"))):
            return self.workspace
        from rulesdsl.workspace.screens.choosing import league_text

        text = league_text(self.but(choice=self.choice | {"layers": [], "season": ""}))
        return self.workspace.with_drafts(self.drafts | {self.choice["rules"]: text})

    @property
    def rules(self) -> RuleSet:
        return self._loaded.rules

    @property
    def texts(self) -> Mapping[str, str]:
        """The user's rules files and manifest that the rules were made from, by name."""
        names = {path: self.folder.name_of(path) for path in self._loaded.texts}
        return {names[p]: text for p, text in self._loaded.texts.items() if self.folder.holds(p)}

    @cached_property
    def _loaded(self) -> _Loaded:
        """Loading takes longer than a play, so rules are kept for as long as their files stand."""
        names = sorted({*self.body.get("seen", ()), *self.drafts})
        key = json.dumps([self.choice, self.layers, names], sort_keys=True)
        found: _Loaded | None = self.kept.take(key)
        if not (found and all(self._stands(found, path) for path in found.texts)):
            season = self.choice.get("season") or None
            rules = self.as_chosen.load(self.choice["rules"], self.layers, season)
            sources = [each.source for each in linked(rules).assembly.choice.all_documents]
            texts = {each.path: each.text for each in sources if not is_shipped(each.path)}
            data = {path: self.library.read(path) for path in filter(None, [*texts, self.league])}
            if self.league:
                texts[self.league] = self._manifest_text()
            found = _Loaded(rules, texts, data)
        self.kept.put(key, found)
        return found

    def _manifest_text(self) -> str:
        return self.library.manifest(self.league).span().source.text

    def _stands(self, loaded: _Loaded, path: str) -> bool:
        if self.drafts.get(self.folder.name_of(path)) == loaded.texts[path]:
            return True
        with suppress(RulesError):
            return self.library.read(path) == loaded.data[path]
        return False
