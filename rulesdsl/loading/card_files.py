"""Finding and reading the sheets that a game is played with: players' cards, and a deck."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from rulesdsl import limits
from rulesdsl.dice import Dice
from rulesdsl.errors import CheckError, RulesError, StateError
from rulesdsl.files import files_under, has_suffix, read_bytes
from rulesdsl.link.model import Program
from rulesdsl.loading.choice import Choice
from rulesdsl.loading.library import GameFiles, cards_folder
from rulesdsl.schema import schema
from rulesdsl.sheets import SPREADSHEETS
from rulesdsl.syntax import nodes as n
from rulesdsl.text import text_source
from rulesdsl.wording import advised

if TYPE_CHECKING:
    from rulesdsl.sheets.decks import Deck
    from rulesdsl.sheets.headings import Conventions

# Each file's path and bytes.
Sheets = tuple[tuple[str, bytes], ...]
CARD_SUFFIXES = (".csv", ".tsv", ".xlsx")


def own_cards(game: GameFiles) -> dict[str, str]:
    """The path of each sheet that comes with a game, by its name, the latest last."""
    folder = cards_folder(game)
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return {name[:-4]: os.path.join(folder, name) for name in names if name.endswith(".csv")}


def card_paths(choice: Choice, given: Sequence[str]) -> list[str]:
    """The files for some paths, folders, or names of the game's own sheets. With none given, those
    of the manifest, or else the latest of the game's own."""
    own, paths = own_cards(choice.game), []
    for each in given or choice.cards or list(own.values())[-1:]:
        if each in own and not os.path.isfile(each):
            paths.append(own[each])
        elif not os.path.isdir(each):
            paths.append(each)
        elif held := _sheets_in(each):
            paths += [path for path in held if path != choice.deck]
        else:
            raise StateError.of("unreadable", f"{each} has no sheets", "name a sheet of cards")
    if not paths:
        message = f"{choice.game.name} comes with no cards"
        mend = advised("add --cards FILE", "name a sheet of them under `cards` in a league's file")
        raise RulesError.of("unreadable", message, mend)
    return list({os.path.realpath(path): path for path in paths}.values())


def _sheets_in(folder: str) -> list[str]:
    """A sheet in another form is taken only where there are none of the usual, of which it may be
    the original."""
    found = list(files_under(folder))
    usual = [path for path in found if has_suffix(path, *CARD_SUFFIXES)]
    return usual or [path for path in found if has_suffix(path, *SPREADSHEETS)]


def read_sheets(paths: Sequence[str]) -> Sheets:
    return tuple((path, read_bytes(path, limits.FILE_BYTES, StateError)) for path in paths)


def conventions_of(game: GameFiles) -> Conventions:
    return _conventions(*conventions_file(game))


def conventions_file(game: GameFiles) -> tuple[str, bytes]:
    path = os.path.join(cards_folder(game), "sheets.yaml")
    return path, read_bytes(path, limits.YAML_BYTES) if os.path.isfile(path) else b"{}"


def read_conventions(path: str, raw: bytes) -> Conventions:
    from rulesdsl.loading import cache
    from rulesdsl.sheets.headings import Conventions

    if (parts := cache.fetch("sheets", raw)) is None:
        from rulesdsl.loading.yaml_data import read_data

        data = read_data(text_source(path, raw), CheckError)
        data.validate(schema("sheets"), CheckError)
        cache.keep("sheets", raw, parts := data.value)
    return Conventions(**parts)


_conventions = lru_cache(maxsize=8)(read_conventions)


def declared_dice(game: GameFiles) -> list[str]:
    """The names of the dice of a game and of all its layers, on or off."""
    nodes = (node for layer in (*game.own, *game.layers.values()) for node in layer.declarations)
    return [node.name.text for node in nodes if isinstance(node, n.Dice)]


def _dice_of(program: Program) -> dict[str, Dice]:
    """All the dice that are declared or rolled, by name."""
    reaches = (program.reach(chart).dice for chart in program.charts.values())
    return program.dice | {name: dice for each in reaches for name, dice in each.items()}


def deck_of(path: str, data: bytes, game: GameFiles, program: Program) -> Deck:
    from rulesdsl.sheets.decks import read_deck

    return read_deck(path, data, _dice_of(program), conventions_of(game), declared_dice(game))
