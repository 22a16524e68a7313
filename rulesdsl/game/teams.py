"""Teams from a sheet of cards, and each game's line-up."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rulesdsl.baseball.diamond import FIELDERS
from rulesdsl.diagnostics import Span
from rulesdsl.errors import RulesError, StateError
from rulesdsl.loading.ruleset import PathLike, RuleSet, linked
from rulesdsl.sheets.rosters import Player, Roster
from rulesdsl.wording import brief, series, suggest

Ratings = dict[str, Any]
Draw = Callable[[], float]
POSITIONS = (*FIELDERS, "DH")
# The key of a player's ListedAs. No rating can have a space in its name, so no rule can touch it.
LISTED = "as listed"


class ListedAs(NamedTuple):
    """What the loop goes by. `id` is unique among all teams, and `numbers` has the columns such as
    `order` and `real_obp`."""

    id: int
    position: str
    numbers: dict[str, int]


class Team(NamedTuple):
    """A team's players. Each is his ratings, with a ListedAs under the key LISTED."""

    name: str
    league: str
    by_position: dict[str, list[Ratings]]

    @property
    def players(self) -> list[Ratings]:
        return [player for group in self.by_position.values() for player in group]


def cards_folder(rules: RuleSet) -> str:
    return os.path.join(
        os.path.dirname(linked(rules).assembly.choice.game.documents[0].source.path), "cards"
    )


def read_teams(rules: RuleSet, path: PathLike | None) -> dict[str, Team]:
    """With no path, the latest cards that come with the game."""
    if path is None:
        folder = cards_folder(rules)
        found = (
            sorted(n for n in os.listdir(folder) if n.endswith(".csv"))
            if os.path.isdir(folder)
            else []
        )
        if not found:
            raise RulesError.of(
                "unreadable", f"{rules.game} comes with no cards", "add --cards FILE"
            )
        path = os.path.join(folder, found[-1])
    return teams_of(rules.cards(path))


def teams_of(roster: Roster) -> dict[str, Team]:
    teams: dict[str, Team] = {}
    places: dict[str, Span] = {}
    for number, player in enumerate(roster.players):
        listed, name = _listing(player, number), player.listing["team"]
        ratings = {"is_pitcher": listed.position == "P", **player.ratings, LISTED: listed}
        team = teams.setdefault(name, Team(name, player.listing.get("league", ""), {}))
        team.by_position.setdefault(listed.position, []).append(ratings)
        places.setdefault(team.name, player.span)
    for team in teams.values():
        if missing := [each for each in FIELDERS if each not in team.by_position]:
            message = f"{team.name} has nobody at {series(missing)}"
            raise StateError.of("schema", message, "add a player there", places[team.name])
    return teams


def _listing(player: Player, number: int) -> ListedAs:
    columns, span = player.listing, player.span
    position = columns.get("position", "").upper()
    if "team" not in columns or position not in POSITIONS:
        message = f"{player.ratings['name']} has no place on a team"
        mend = f"give him a `team`, and a `position`: {series(POSITIONS, 'or')}"
        raise StateError.of("schema", message, mend, span)
    numbers = {}
    for key, typed in columns.items():
        if key not in ("team", "league", "position"):
            digits = typed.removesuffix(".0").replace(",", "")
            if key.startswith("real_") and re.fullmatch(r"[01]?[.,][0-9]{1,3}", typed):
                digits = str(round(1000 * float(typed.replace(",", "."))))
            if not (digits.isascii() and digits.isdigit() and len(digits) < 9):
                raise StateError.of(
                    "unknown-value", f"{key} cannot be {brief(typed)}", "give a whole number", span
                )
            numbers[key] = int(digits)
    return ListedAs(number, position, numbers)


def find_team(teams: dict[str, Team], typed: str) -> Team:
    for name, team in teams.items():
        if name.casefold() == typed.casefold():
            return team
    mend = f"choose from {series(teams, 'or', 60)}"
    raise StateError.of(
        "bad-value", f"there is no team {brief(typed)}", suggest(typed, teams, mend)
    )


def pick(players: Sequence[Ratings], column: str, draw: Draw) -> Ratings:
    """One player, each as likely as his number in `column`. With no numbers, all are alike."""
    weights = [player[LISTED].numbers.get(column, 0) for player in players]
    weights = weights if any(weights) else [1] * len(players)
    point = draw() * sum(weights)
    for player, weight in zip(players, weights, strict=True):
        point -= weight
        if point < 0:
            return player
    return players[-1]


def line_up(team: Team, designated: bool, draw: Draw) -> tuple[dict[str, Ratings], list[Ratings]]:
    """The men in the field and the batting order, as copies that the game may change."""
    groups = team.by_position
    chosen = {at: pick(groups[at], "starts" if at == "P" else "plays", draw) for at in FIELDERS}
    bench = groups.get("DH") or [
        each
        for each in team.players
        if each[LISTED].position != "P" and each not in chosen.values()
    ]
    field = {position: dict(player) for position, player in chosen.items()}
    last = field["P"]
    if designated and bench:
        last = dict(pick(bench, "plays", draw))
        last[LISTED] = last[LISTED]._replace(position="DH")
    batters = [*(player for position, player in field.items() if position != "P"), last]

    def place(player: Ratings) -> tuple[bool, int, int]:
        listed: ListedAs = player[LISTED]
        return player is field["P"], listed.numbers.get("order", len(POSITIONS)), listed.id

    batters.sort(key=place)
    return field, batters
