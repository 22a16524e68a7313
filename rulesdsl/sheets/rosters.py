"""Rosters: a sheet with a player to a row, and a column for each rating and each result on a
card."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Diagnostic, Span, fault
from rulesdsl.errors import Fault, StateError
from rulesdsl.kinds import INVALID, Kind, Value
from rulesdsl.link.coverage import Coverage
from rulesdsl.link.report import Report
from rulesdsl.sheets.cells import SheetCell, SheetPage, SheetRow
from rulesdsl.sheets.headings import (
    CardColumn,
    Conventions,
    Headings,
    is_listing,
    letters_of,
    may_head,
)
from rulesdsl.sheets.rolls import read_rolls
from rulesdsl.syntax import nodes as n
from rulesdsl.text import plain
from rulesdsl.vocabulary import REQUIRED, Stored
from rulesdsl.wording import brief, count, nearest, series, suggest

_TOTALS = ("total", "totals")
_ROLES = re.compile(
    r"[\W_]*((?<![^\W_])|(?=[A-Z][a-z]))(?i:(batt|hitt|pitch)(ers?|ing)|roster)(?![^\W_])"
)


class Player(NamedTuple):
    """One row of a roster.

    `listing` has the columns that place him on a team, as they were typed. `columns` are the keys
    that his sheet has a column for. His `team` is from such a column, or else from the sheet's
    name.
    """

    ratings: dict[str, object]
    span: Span
    listing: dict[str, str]
    columns: frozenset[str]
    team: str


def _unguarded(text: str) -> str:
    """A name that starts like a formula is saved behind an apostrophe."""
    return re.sub(r"^'(?=[=+@-])", "", text) if text[0] == "'" else text


def _widest_heading(lines: list[SheetRow]) -> int:
    return max((len(line.filled) for line in lines[:50] if may_head(line)), default=0)


def _pages(path: str, data: bytes, faults: list[Diagnostic]) -> list[SheetPage]:
    from rulesdsl.sheets.formats.pages import read_pages

    return read_pages(path, data, faults, _widest_heading)


def _team_named_by(page: SheetPage) -> str:
    """`SLN`, for a worksheet, file or folder called `SLN` or `SLN batters`."""
    folder, file = os.path.split(os.path.abspath(page.source.path))
    names = (page.name, os.path.splitext(file)[0], os.path.basename(folder))
    return next(filter(None, (_ROLES.sub("", name).strip(" _-.") for name in names)), "")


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
def headings_in(path: str, data: bytes) -> list[str]:
    """A check asks this of one sheet for each league that it could belong to."""
    from rulesdsl.sheets.formats.pages import opening

    pages = _pages(path, opening(data), [])
    lines = (line for page in pages for line in page.lines[:50] if may_head(line))
    return [cell.text for line in lines for cell in line.cells]


def columns_read(path: str, data: bytes, ratings: Mapping[str, Stored]) -> int:
    """How many of a roster's columns these ratings have a use for."""
    headings = Headings(ratings, Conventions())
    return sum(headings.own(head).key in ratings for head in headings_in(path, data))


class Roster:
    """The players of some sheets, each given as its path and its bytes. Raises StateError with
    every fault in them. If the players are `known` from an earlier reading, nothing is read."""

    def __init__(
        self,
        sheets: Sequence[tuple[str, bytes]],
        ratings: Mapping[str, Stored],
        conventions: Conventions,
        known: Sequence[Player] = (),
    ) -> None:
        self.path = series(path for path, _ in sheets)
        self.players = list(known)
        self.ratings, self.conventions = ratings, conventions
        self._headings = Headings(ratings, conventions)
        self._report = Report()
        self._cards: dict[tuple[str, ...], str] = {}
        self._places: dict[tuple[str, str], int] = {}
        for path, data in () if known else sheets:
            pages = _pages(path, data, self._report.diagnostics)
            if not sum(map(self._read_page, pages)):
                mend = "head one column `name`, and the others with the ratings"
                self._report.add(fault("no-chart", f"no players were found in {path}", None, mend))
        if not known:
            self._share_listing()
        if self._report.failures:
            raise StateError(self._report.diagnostics[:50])
        self.warnings: list[Diagnostic] = self._report.diagnostics

    def _read_page(self, page: SheetPage) -> int:
        """Read each heading's block of rows, and say how many players they have."""
        blocks: list[list[SheetRow]] = []
        for line in page.lines:
            if self._headings.heads(line):
                blocks.append([line])
            elif blocks and line.filled and letters_of(line.filled[0].text) not in _TOTALS:
                blocks[-1].append(line)
        found, team = 0, _team_named_by(page)
        faults = (e for rows in blocks for row in rows for e in page.faults.get(row.number, ()))
        self._report.diagnostics += [e.fault._replace(severity="warning") for e in faults][:10]
        for heading, *rows in blocks:
            columns = self._headings.columns(heading, rows)
            self._check_heading(heading, columns)
            keys = frozenset(key for each in columns for key in (each.key, each.other))
            for line in rows:
                if read := self._read(line, columns):
                    ratings, listing = read
                    if "position" not in keys and letters_of(heading.at(0).text) == "pitcher":
                        listing["position"] = "P"
                    named = listing.get("team", "" if "team" in keys else team)
                    self._add(Player(ratings, line.span, listing, keys, named))
                    found += 1
        return found

    def _add(self, player: Player) -> None:
        """A pitcher whose batting card is among the batters is one man on two rows."""
        name = (player.team, str(player.ratings["name"]))
        place = self._places.setdefault(name, len(self.players))
        if place < len(self.players):
            old = self.players[place]
            cards = [
                {key for key in each.columns if key in self.ratings and self.ratings[key].dice}
                for each in (old, player)
            ]
            if all(cards) and cards[0].isdisjoint(cards[1]):
                self.players[place] = old._replace(
                    ratings=player.ratings | old.ratings,
                    listing=player.listing | old.listing,
                    columns=player.columns | old.columns,
                )
                return
        self.players.append(player)

    def _borrows(self, key: str) -> bool:
        """Whether a rating has the name of a listing's column, and can do without that column."""
        return key in self.ratings and is_listing(key) and self.ratings[key].default is not REQUIRED

    def _share_listing(self) -> None:
        """Such a rating takes the column only if it can take every cell: `rating order: 1-9 = 9`
        is the batting order, and `rating plays: 0-3 = 0` is something else."""
        for key in filter(self._borrows, self.ratings):
            listed = [each for each in self.players if key in each.listing]
            values = [self.ratings[key].kind.read(each.listing[key]) for each in listed]
            if all(value is not INVALID for value in values):
                for player, value in zip(listed, values, strict=True):
                    player.ratings[key] = value

    def _check_heading(self, line: SheetRow, columns: list[CardColumn]) -> None:
        used = [each.key for each in columns]
        cards = self._headings.bare_cards([cell.text for cell in line.filled])
        for index, (cell, column) in enumerate(zip(line.cells, columns, strict=True)):
            match = nearest(column.key, [name for name in self.ratings if name not in used])
            if not (cell.text and column.key):
                continue
            if column[:2] in [each[:2] for each in columns[:index]]:
                self._report.error(
                    "duplicate", f"two columns are {cell.text}", cell.span, "keep one"
                )
            elif column.key in self.ratings or column.key in ("name", "team", "position"):
                continue
            elif other := next((c for c in cards if self._headings.result_in(c, cell.text)), None):
                if cards[0] in used:
                    message = f"{cell.text} is on the {other} card, and most here are {cards[0]}"
                    mend = f"give each card its own sheet, or head this `{other} {cell.text}`"
                    self._report.error("unknown-name", message, cell.span, mend)
            elif match and not self.conventions.meant_by(cell.text):
                message, mend = (
                    f"these rules do not use {brief(cell.text)}",
                    f"did you mean {match}?",
                )
                self._report.add(
                    fault("unknown-name", message, cell.span, mend, severity="warning")
                )

    def _read(
        self, line: SheetRow, columns: list[CardColumn]
    ) -> tuple[dict[str, object], dict[str, str]] | None:
        """A player's ratings and his listing."""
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
            return None
        for column, cell in zip(columns, line.cells, strict=False):
            key, result, other = column
            if not (key and cell.text) or (
                cell.text[0] in "0-–—" and self._headings.is_blank(column, cell.text)
            ):
                continue
            if other and not self._headings.takes(key, cell.text):
                key = other if self._headings.takes(other, cell.text) else key
            if result is not None:
                cards.setdefault(key, []).append((result, cell))
            elif "-" in key and key in self.conventions.headings:
                halves = re.split(" ?[-/] ?", plain(cell.text), maxsplit=1)
                listing |= zip(key.split("-"), halves, strict=False)
            else:
                if is_listing(key):
                    listing[key] = _unguarded(cell.text)
                if not self._borrows(key):
                    with self._report:
                        player[key] = self._value(key, cell)
        for key, cells in cards.items():
            player[key] = self._card(key, cells, str(player.get("name", "this player")), line)
        if "name" not in player and len(line.filled) > 1:
            self._report.error("schema", "this row has no name", line.span, "give the player one")
        return (player, listing) if "name" in player else None

    def _value(self, key: str, cell: SheetCell) -> Value:
        stored = self.ratings.get(key)
        if stored is None or stored.dice:
            return _unguarded(cell.text)
        value = self._headings.value(key, cell.text)
        if value is INVALID:
            message = f"{key} cannot be {brief(cell.text)}"
            raise Fault("unknown-value", message, f"give it {stored.kind.describe()}", cell.span)
        return value

    def _card(
        self, key: str, cells: list[tuple[Value, SheetCell]], who: str, line: SheetRow
    ) -> str:
        """A card is a chart, and is held to the same proof: each face once."""
        signature = (key, *(f"{result} {cell.text}" for result, cell in cells))
        dice = self.ratings[key].dice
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

    def matching(self, typed: str, last_names: bool = True) -> list[Player]:
        """The players who go by a name, by `Name (TEAM)`, or failing those by a last name."""
        wanted = letters_of(typed)
        for spell in (_full, _with_team, _last)[: 3 if last_names else 2]:
            if found := [each for each in self.players if wanted in map(letters_of, spell(each))]:
                return found
        return []

    def find(self, typed: str) -> dict[str, Any]:
        """A player by his name, by `Name (TEAM)`, or by a last name that only he has."""
        found = self.matching(typed)
        if len(found) == 1:
            return dict(found[0].ratings)
        if found:
            names = series((next(_with_team(each)) for each in found), "or")
            mend = f"write one of those, or make their names differ in {self.path}"
            raise StateError.of("bad-value", f"{brief(typed)} could be {names}", mend)
        known = [name for each in self.players for name in (*_full(each), *_last(each))]
        mend = suggest(typed, known, "add him to it")
        raise StateError.of("bad-value", f"{self.path} has no player {brief(typed)}", mend)


def last_name(name: str) -> str:
    return name.partition(",")[0] if "," in name else name.split()[-1]


def _full(player: Player) -> Iterator[str]:
    yield str(player.ratings["name"])


def _with_team(player: Player) -> Iterator[str]:
    for name in (*_full(player), *_last(player)):
        yield f"{name} ({player.team})" if player.team else name


def _last(player: Player) -> Iterator[str]:
    yield last_name(str(player.ratings["name"]))
