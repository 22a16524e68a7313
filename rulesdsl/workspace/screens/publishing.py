"""What a site needs of some rules: their files, the choice that loads them, and their readings."""

from __future__ import annotations

import os
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.errors import RulesError
from rulesdsl.files import data_folder, files_under, has_suffix, is_shipped, read_bytes, write_file
from rulesdsl.game.teams import read_teams
from rulesdsl.game.umpire import with_whole_games
from rulesdsl.loading import cache
from rulesdsl.loading.card_files import card_paths, conventions_file, read_conventions
from rulesdsl.loading.library import MANIFESTS, Library, games
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.workspace.folder import site_folder
from rulesdsl.workspace.screens.request import Json, Kept, Request

# The pages of the manual that a hover quotes.
_QUOTED = ("baseball.md", "language.md")


class Published(NamedTuple):
    """The `files` that some rules were made from, and no others, by their names in one folder. The
    `cache` spares a browser from parsing them, and those of the games."""

    choice: Json
    files: dict[str, bytes]
    cache: dict[str, bytes]


def published(rules: RuleSet) -> Published:
    choice = linked(rules).assembly.choice
    target, added = choice.words[0], choice.words.count("--with")
    layers = choice.asked[len(choice.asked) - added :]
    if os.path.isdir(target) and target.lower() != choice.asked[0]:
        leagues = (os.path.join(target, f"league{suffix}") for suffix in MANIFESTS)
        target = next(filter(os.path.isfile, leagues), choice.all_documents[0].source.path)
    paths = [each.source.path for each in choice.all_documents]
    if has_suffix(target, *MANIFESTS):
        (library := Library()).manifest(target)
        paths += [target, *(each.path for each in library.listed.values())]
    paths += card_paths(choice, ()) if choice.cards else []
    paths += filter(None, [choice.deck])
    paths += files_under(os.path.dirname(conventions_file(choice.game)[0]))
    own = [os.path.abspath(each) for each in paths if not is_shipped(each)]
    for path in (each for each in own if not os.path.isfile(each)):
        raise RulesError.of("unsaved", f"{path} is not on disk", "save it first")
    root = os.path.commonpath(list(map(os.path.dirname, own))) if own else ""

    def name(word: str) -> str:
        is_file = word.lower() not in (*games(), *choice.game.layers) and os.path.exists(word)
        return os.path.relpath(word, root).replace(os.sep, "/") if is_file else word

    listed = [each for layer in layers for each in _files_of(layer, own)]
    season = rules.season if "--season" in choice.words else ""
    chosen = {"rules": name(target), "season": season, "layers": list(map(name, listed))}
    files = {name(path): read_bytes(path, limits.MARKUP_BYTES) for path in sorted(own)}
    return Published(chosen, files, _readings(chosen, files))


def _files_of(layer: str, own: list[str]) -> list[str]:
    within = os.path.join(os.path.abspath(layer), "")
    return [each for each in own if each.startswith(within)] or [layer]


def _readings(choice: Json, files: dict[str, bytes]) -> dict[str, bytes]:
    """Load the rules from a copy of just these files, as the site will, and keep what was read."""
    with TemporaryDirectory() as scratch, cache.kept_in(kept := os.path.join(scratch, "cache")):
        folder = site_folder(os.path.join(scratch, "league"))
        for name, data in files.items():
            write_file(os.path.join(folder.root, name), data, make_folder=True)
        request = Request(folder, Kept(), {"choice": choice}, lambda games: None)
        try:
            game = linked(request.rules).assembly.choice.game
        except RulesError as error:
            why = folder.shorten(error.diagnostics[0].message)
            mend = "name each file by its path from the manifest, and keep none in a hidden folder"
            raise RulesError.of(
                "outside", f"these rules would not load on a site: {why}", mend
            ) from None
        for each in (game, *map(request.library.game_named, games())):
            read_conventions(*conventions_file(each))
        # Cards that no game can be played with are for the page to tell of.
        with suppress(RulesError):
            read_teams(with_whole_games(request.rules))
        return {os.path.basename(p): read_bytes(p, limits.MESSAGE_BYTES) for p in files_under(kept)}


def shipped_files() -> dict[str, str]:
    """The path of each file that comes with rulesdsl, by its name within the package."""
    found = {}
    for name in ("rules", "schemas", "docs"):
        for path in files_under(folder := data_folder(name)):
            within = os.path.relpath(path, folder).replace(os.sep, "/")
            if name != "docs" or within in _QUOTED:
                found[f"data/{name}/{within}"] = path
    return found
