"""What a site needs of some rules: their files, the choice that loads them, and their readings."""

from __future__ import annotations

import os
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.errors import RulesError
from rulesdsl.files import (
    data_folder,
    files_under,
    has_suffix,
    is_inside,
    is_shipped,
    read_bytes,
    write_file,
)
from rulesdsl.game.teams import read_teams
from rulesdsl.game.umpire import with_whole_games
from rulesdsl.loading import cache
from rulesdsl.loading.card_files import card_paths, conventions_file, own_cards, read_conventions
from rulesdsl.loading.choice import Choice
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


def _target(choice: Choice) -> str:
    """The first of the choice's words; or if that is a league's folder, its manifest."""
    word = choice.words[0]
    leagues = (os.path.join(word, f"league{suffix}") for suffix in MANIFESTS)
    is_game = Library().has_game(word) or word.lower() in games()
    return word if is_game else next(filter(os.path.isfile, leagues), word)


def files_used(rules: RuleSet) -> list[str]:
    """The user's own files that the rules and their cards come from."""
    choice = linked(rules).assembly.choice
    paths = [each.source.path for each in choice.all_documents]
    if has_suffix(target := _target(choice), *MANIFESTS):
        (library := Library()).manifest(target)
        paths += [target, *(each.path for each in library.listed.values())]
    if choice.cards or own_cards(choice.game):
        cards = [each for each in card_paths(choice, ()) if not is_shipped(each)]
        if cards:
            # A sheet that is not cards at all, in a folder of them, must not go out with them.
            rules.cards()
        paths += [*cards, *filter(os.path.isfile, [conventions_file(choice.game)[0]])]
    paths += filter(None, [choice.deck])
    return sorted({os.path.normpath(each) for each in paths if not is_shipped(each)})


def published(rules: RuleSet) -> Published:
    choice = linked(rules).assembly.choice
    target, added = _target(choice), choice.words.count("--with")
    words = [target, *choice.asked[len(choice.asked) - added :]]
    own = list(map(os.path.abspath, files_used(rules)))
    for path in (each for each in own if not os.path.isfile(each)):
        raise RulesError.of("unsaved", f"{path} is not on disk", "save it first")
    names = [*choice.game.layers, *([choice.game.name] if choice.game.target in games() else [])]
    paths = {
        word: os.path.abspath(word)
        for word in words
        if word.lower() not in names and any(is_inside(path, word) for path in own)
    }
    folders = [*map(os.path.dirname, own), *filter(os.path.isdir, paths.values())]
    root = os.path.commonpath(folders) if own else ""

    def name(path: str) -> str:
        relative = os.path.relpath(path, root).replace(os.sep, "/")
        return f"{relative}/" if os.path.isdir(path) else relative

    first, *layers = (name(paths[each]) if each in paths else each for each in words)
    season = rules.season if "--season" in choice.words else ""
    chosen = {"rules": first, "season": season, "layers": layers}
    files = {name(path): read_bytes(path, limits.MARKUP_BYTES) for path in own}
    return Published(chosen, files, _readings(rules, chosen, files))


def _outline(rules: RuleSet) -> object:
    on = [each.name for each in linked(rules).assembly.on]
    return rules.game, rules.season, on, list(linked(rules).program.bodies)


def _readings(rules: RuleSet, choice: Json, files: dict[str, bytes]) -> dict[str, bytes]:
    """Load the rules from a copy of just these files, as the site will, and keep what was read."""
    with TemporaryDirectory() as scratch, cache.noted() as entries:
        folder = site_folder(os.path.join(scratch, "league"))
        for name, data in files.items():
            write_file(os.path.join(folder.root, name), data, make_folder=True)
        request = Request(folder, Kept(), {"choice": choice}, lambda games: None)
        try:
            game = linked(request.rules).assembly.choice.game
            if _outline(request.rules) != _outline(rules):
                raise RulesError.of("outside", "they would come out otherwise there")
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
        return entries


def shipped_files() -> dict[str, str]:
    """The path of each file that comes with rulesdsl, by its name within the package."""
    found = {}
    for name in ("rules", "schemas", "docs"):
        for path in files_under(folder := data_folder(name)):
            within = os.path.relpath(path, folder).replace(os.sep, "/")
            if name != "docs" or within in _QUOTED:
                found[f"data/{name}/{within}"] = path
    return found
