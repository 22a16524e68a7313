"""Rosters: a sheet with a player to a row, and a column for each rating and each result on a
card."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Diagnostic, Span, fault
from rulesdsl.errors import Fault, StateError
from rulesdsl.kinds import INVALID, Kind, Value
from rulesdsl.link.coverage import Coverage
from rulesdsl.link.report import Report
from rulesdsl.sheets.cells import SheetCell, SheetRow, unmarked
from rulesdsl.sheets.reading import read_pages
from rulesdsl.sheets.rolls import read_rolls
from rulesdsl.syntax import nodes as n
from rulesdsl.vocabulary import REQUIRED, Stored
from rulesdsl.wording import brief, count, nearest, series, suggest

_TOTALS = ("total", "totals")
_LISTING = ("team", "league", "position", "order", "plays", "starts", "relieves")
_NAME = ("name", "player", "playername", "fullname")


class Player(NamedTuple):
    """One row of a roster.

    `listing` has the columns that place him on a team, as they were typed.
    """

    ratings: dict[str, object]
    span: Span
    listing: dict[str, str]


def is_listing(column: str) -> bool:
    """Whether a column is one that whole games go by, whatever ratings the rules declare."""
    return column in _LISTING or column.startswith(("real_", "team_"))


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", unmarked(text)).casefold()
    return "".join(
        word
        for word in re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", letters))
        if word != "and"
    )


def _unguarded(text: str) -> str:
    """A name that starts like a formula is saved behind an apostrophe."""
    return re.sub(r"^'(?=[=+@-])", "", text) if text[0] == "'" else text


def _heads(line: SheetRow) -> bool:
    return any(
        _folded(cell.text) in _NAME
        for cell in line.cells
        if cell.text and cell.text[0] in "nNpPfF*<_"
    )


def _widest_heading(lines: list[SheetRow]) -> int:
    return max((len(line.filled) for line in lines[:50] if _heads(line)), default=0)


def _in_order(cells: list[tuple[Value, SheetCell]], dice: Kind) -> str:
    """The card, if its ranges simply follow one another over the dice, as nearly all do."""
    entries, reached = [], 0
    for result, cell in cells:
        low, _, high = cell.text.replace(" to ", "-").partition("-")
        if reached == len(dice.numbers) or low != str(dice.numbers[reached]):
            return ""
        top = dice.read(high or low)
        if type(top) is not int or top < dice.numbers[reached]:
            return ""
        reached = dice.numbers.index(top) + 1
        entries.append(f"{result} {low}-{top}")
    return ", ".join(entries) if reached == len(dice.numbers) else ""


@lru_cache(maxsize=1)
def _headings(path: str, data: bytes) -> list[str]:
    """A check asks this of one sheet for each league that it could belong to."""
    if not data.startswith(b"PK"):
        data = data[:8192]
    pages = read_pages(path, data, [], _widest_heading)
    lines = (line for page in pages for line in page.lines[:50] if _heads(line))
    return [cell.text for line in lines for cell in line.cells]


def card_names(path: str, data: bytes) -> set[str]:
    """The first word of each two-word heading of a roster: the cards that it may hold."""
    heads = map(str.split, _headings(path, data))
    return {words[0].casefold() for words in heads if len(words) == 2}


def columns_read(path: str, data: bytes, ratings: Mapping[str, Stored]) -> int:
    """How many of a roster's columns these ratings have a use for."""
    return sum(_column(head, ratings)[0] in ratings for head in _headings(path, data))


def _column(head: str, ratings: Mapping[str, Stored]) -> tuple[str, Value]:
    """The key that a column fills; with, for a card, which of its results."""
    folded = _folded(head)
    for name, stored in ratings.items():
        initials = "&".join(word[0] for word in name.split("_"))
        if folded == _folded(name) or ("_" in name and head.replace(" ", "").lower() == initials):
            return name, None
        for result in stored.kind.values if stored.dice else ():
            if folded == _folded(f"{name} {result}"):
                return name, result
    return "name" if folded in _NAME else "_".join(head.casefold().split()), None


class Roster:
    """The players of a sheet. Raises StateError with every fault in it."""

    def __init__(self, path: str, data: bytes, ratings: Mapping[str, Stored]) -> None:
        self.path = path
        self.players: list[Player] = []
        self._ratings = ratings
        self._report = Report()
        self._cards: dict[tuple[str, ...], str] = {}
        for page in read_pages(path, data, self._report.diagnostics, _widest_heading):
            columns: list[tuple[str, Value]] = []
            for line in page.lines:
                if _heads(line):
                    columns = [_column(cell.text, ratings) for cell in line.cells]
                    self._check_heading(line, columns)
                elif columns and line.filled and _folded(line.filled[0].text) not in _TOTALS:
                    self._read(line, columns)
        self._share_listing()
        if not self.players:
            mend = "head one column `name`, and the others with the ratings"
            self._report.add(fault("no-chart", f"no players were found in {path}", None, mend))
        if self._report.failures:
            raise StateError(self._report.diagnostics[:50])
        self.warnings: list[Diagnostic] = self._report.diagnostics

    def _borrows(self, key: str) -> bool:
        """Whether a rating has the name of a listing's column, and can do without that column."""
        return (
            key in self._ratings and is_listing(key) and self._ratings[key].default is not REQUIRED
        )

    def _share_listing(self) -> None:
        """Such a rating takes the column only if it can take every cell: `rating order: 1-9 = 9`
        is the batting order, and `rating plays: 0-3 = 0` is something else."""
        for key in filter(self._borrows, self._ratings):
            listed = [each for each in self.players if key in each.listing]
            values = [self._ratings[key].kind.read(each.listing[key]) for each in listed]
            if all(value is not INVALID for value in values):
                for player, value in zip(listed, values, strict=True):
                    player.ratings[key] = value

    def _check_heading(self, line: SheetRow, columns: list[tuple[str, Value]]) -> None:
        used = [name for name, _ in columns]
        for index, (cell, column) in enumerate(zip(line.cells, columns, strict=True)):
            match = nearest(column[0], [name for name in self._ratings if name not in used])
            if cell.text and column in columns[:index]:
                self._report.error(
                    "duplicate", f"two columns are {cell.text}", cell.span, "keep one"
                )
            elif match and column[0] not in (*self._ratings, "name", "team", "position"):
                message, mend = (
                    f"these rules do not use {brief(cell.text)}",
                    f"did you mean {match}?",
                )
                self._report.add(
                    fault("unknown-name", message, cell.span, mend, severity="warning")
                )

    def _read(self, line: SheetRow, columns: list[tuple[str, Value]]) -> None:
        player: dict[str, object] = {}
        listing: dict[str, str] = {}
        cards: dict[str, list[tuple[Value, SheetCell]]] = {}
        if any(cell.text for cell in line.cells[len(columns) :]):
            message = (
                f"this row has {count(len(line.cells), 'cell')}, and the heading {len(columns)}"
            )
            self._report.error(
                "cell-count", message, line.span, "put quotes round text with commas"
            )
            return
        for (key, result), cell in zip(columns, line.cells, strict=False):
            if result is not None and cell.text:
                cards.setdefault(key, []).append((result, cell))
            elif key and cell.text:
                if is_listing(key):
                    listing[key] = _unguarded(cell.text)
                if not self._borrows(key):
                    with self._report:
                        player[key] = self._value(key, cell)
        for key, cells in cards.items():
            player[key] = self._card(key, cells, str(player.get("name", "this player")), line)
        if "name" in player:
            self.players.append(Player(player, line.span, listing))
        elif len(line.filled) > 1:
            self._report.error("schema", "this row has no name", line.span, "give the player one")

    def _value(self, key: str, cell: SheetCell) -> Value:
        stored = self._ratings.get(key)
        if stored is None or stored.dice:
            return _unguarded(cell.text)
        value = stored.kind.read(cell.text)
        if value is INVALID and (rolls := read_rolls(cell.text)):
            value = stored.kind.read(rolls.parts[0].text)
        if value is INVALID:
            message = f"{key} cannot be {brief(cell.text)}"
            raise Fault("unknown-value", message, f"give it {stored.kind.describe()}", cell.span)
        return value

    def _card(
        self, key: str, cells: list[tuple[Value, SheetCell]], who: str, line: SheetRow
    ) -> str:
        """A card is a chart, and is held to the same proof: each face once."""
        signature = (key, *(f"{result} {cell.text}" for result, cell in cells))
        dice = self._ratings[key].dice
        assert dice
        if signature not in self._cards and (plain := _in_order(cells, dice)):
            self._cards[signature] = plain
        if signature not in self._cards:
            coverage = Coverage[Value](dice, f"{who}'s {key} card", self._report)
            entries = []
            for result, cell in cells:
                rolls = read_rolls(cell.text)
                if rolls is None:
                    coverage.unsure = True
                    self._report.error(
                        "no-roll",
                        f"{brief(cell.text)} is not a roll",
                        cell.span,
                        "write it like 11-15",
                    )
                    continue
                parts = [rolls.other] if rolls.other and rolls.low not in dice else rolls.parts
                keys = (
                    n.Key(cell.span, n.Word(cell.span, part.text), part.bound) for part in parts
                )
                coverage.add(n.Cell(cell.span, tuple(keys)), result)
            held = coverage.close()
            coverage.report_gaps({face: cell for face, (cell, _) in held.items()}, line.span)
            for result, _ in cells:
                entries += [
                    f"{result} {run}" for run in dice.runs(f for f in held if held[f][1] == result)
                ]
            self._cards[signature] = ", ".join(entries)
        return self._cards[signature]

    def find(self, typed: str) -> dict[str, Any]:
        """A player by his name, by `Name (TEAM)`, or by a last name that only he has."""
        wanted = _folded(typed)
        for spell in (_full, _with_team, _last):
            found = [
                each.ratings for each in self.players if wanted in map(_folded, spell(each.ratings))
            ]
            if len(found) == 1:
                return dict(found[0])
            if found:
                names = series((next(_with_team(each)) for each in found), "or")
                mend = f"write one of those, or make their names differ in {self.path}"
                raise StateError.of("bad-value", f"{brief(typed)} could be {names}", mend)
        known = [
            name for each in self.players for name in (*_full(each.ratings), *_last(each.ratings))
        ]
        mend = suggest(typed, known, "add him to it")
        raise StateError.of("bad-value", f"{self.path} has no player {brief(typed)}", mend)


def _full(player: Mapping[str, object]) -> Iterator[str]:
    yield str(player["name"])


def _with_team(player: Mapping[str, object]) -> Iterator[str]:
    for name in (*_full(player), *_last(player)):
        yield f"{name} ({player['team']})" if "team" in player else name


def _last(player: Mapping[str, object]) -> Iterator[str]:
    name = str(player["name"])
    yield name.partition(",")[0] if "," in name else name.split()[-1]
