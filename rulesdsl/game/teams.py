"""Teams from sheets of cards."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rulesdsl.baseball.diamond import FIELDERS
from rulesdsl.diagnostics import Span
from rulesdsl.errors import StateError
from rulesdsl.kinds import INVALID, spell
from rulesdsl.loading.card_files import Sheets, card_paths, conventions_of, read_sheets
from rulesdsl.loading.kept_cards import roster_of
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.sheets.headings import Pairs
from rulesdsl.sheets.rosters import Player, Roster
from rulesdsl.vocabulary import REQUIRED
from rulesdsl.wording import brief, series, suggest

Ratings = dict[str, Any]
POSITIONS = (*FIELDERS, "DH")
# The key of a player's ListedAs. No rating can have a space in its name, so no rule can touch it.
LISTED = "as listed"


class ListedAs(NamedTuple):
    """What the loop goes by. `id` is unique among all teams, and what he is `called` on his own.
    `numbers` has the columns such as `order` and `real_obp`. His sheet has no column for the
    ratings that are `stood_in`. A pitcher is `unfit` for `starts` or `relieves` if he lacks the
    rating for it. `span` is his row."""

    id: int
    called: str
    position: str
    numbers: dict[str, int]
    stood_in: tuple[str, ...]
    unfit: tuple[str, ...]
    span: Span


class Team(NamedTuple):
    """A team's players. Each is his ratings, with a ListedAs under the key LISTED.

    `columns` has the last cell in each column, for those such as a ballpark that speak of the whole
    team. `stand_ins` are for a fielder who is out of his position.
    """

    name: str
    league: str
    by_position: dict[str, list[Ratings]]
    columns: Ratings
    stand_ins: Ratings

    @property
    def players(self) -> list[Ratings]:
        return [player for group in self.by_position.values() for player in group]


class Cards(NamedTuple):
    """The teams in some files, by name. A man's id is his place among the `roster`'s players."""

    paths: list[str]
    teams: dict[str, Team]
    roster: Roster


def read_teams(rules: RuleSet, given: Sequence[str] = ()) -> Cards:
    """With no paths, the manifest's cards, or else the latest that come with the game."""
    return _read(rules, read_sheets(card_paths(linked(rules).assembly.choice, given)))


@lru_cache(maxsize=4)
def _read(rules: RuleSet, sheets: Sheets) -> Cards:
    """Nothing changes a team, so games share it."""
    game = linked(rules).assembly.choice.game
    roster = roster_of(sheets, linked(rules).program.ratings, conventions_of(game))
    return Cards([path for path, _ in sheets], teams_of(roster), roster)


def teams_of(roster: Roster) -> dict[str, Team]:
    everyone = _readable(roster.conventions.stand_ins.get("everyone", {}), roster)
    pitchers = everyone | _readable(roster.conventions.stand_ins.get("pitchers", {}), roster)
    required = [name for name, each in roster.ratings.items() if each.default is REQUIRED]
    teams: dict[str, Team] = {}
    names = Counter[tuple[str, str]]()
    listed = [(n, each, _positions(each, roster)) for n, each in enumerate(roster.players)]
    # Those who have several positions go last, each to wherever his team is thinnest.
    for number, player, positions in sorted(listed, key=lambda each: len(each[2]) > 1):
        if player.team not in teams:
            league = player.listing.get("league", "")
            teams[player.team] = Team(player.team, league, {}, {}, everyone)
        groups, name = teams[player.team].by_position, str(player.ratings["name"])
        position = min(positions, key=lambda each: len(groups.get(each, ())))
        spare = (pitchers if position == "P" else everyone) | _following(player, roster)
        spare = {key: value for key, value in spare.items() if key not in player.columns}
        names[player.team, name.casefold()] += 1
        namesakes = names[player.team, name.casefold()]
        called = name if namesakes == 1 else f"{name} ({namesakes})"
        needed = roster.conventions.needed.items()
        unfit = tuple(job for job, key in needed if key in required and key not in player.ratings)
        listing = ListedAs(
            number, called, position, _numbers(player), tuple(spare), unfit, player.span
        )
        ratings = {"is_pitcher": position == "P", **spare, **player.ratings, LISTED: listing}
        groups.setdefault(position, []).append(ratings)
    for team in teams.values():
        for ratings in team.players:
            team.columns.update(ratings)
        if missing := [each for each in FIELDERS if each not in team.by_position]:
            first = next(each for each in roster.players if each.team == team.name)
            mend = "add a player there"
            if "team" not in first.columns:
                mend += "; or if he is on another sheet, give that too, and name both for the team"
            message = f"{team.name} has nobody at {series(missing)}"
            raise StateError.of("schema", message, mend, first.span)
    return teams


def _readable(pairs: Pairs, roster: Roster) -> Ratings:
    """Those of some ratings that these rules have, can take, and cannot do without."""
    stored = {key: roster.ratings[key] for key in pairs if key in roster.ratings}
    values = {
        key: pairs[key] if each.dice else each.kind.read(pairs[key])
        for key, each in stored.items()
        if each.default is REQUIRED
    }
    return {key: value for key, value in values.items() if value is not INVALID}


def _following(player: Player, roster: Roster) -> Ratings:
    """The ratings that can be told from his others."""
    found: dict[str, str | int] = {}
    for key, sources in roster.conventions.follows.items():
        for source, pairs in sources.items():
            if (typed := spell(player.ratings.get(source))) in pairs:
                found.setdefault(key, pairs[typed])
    return _readable(found, roster)


def _positions(player: Player, roster: Roster) -> list[str]:
    """Where he plays, from a cell such as `SS`, `OF` or `SS-120, 2B-14`."""
    words = re.findall(r"\d?[A-Za-z]+", player.listing.get("position", ""))
    spelt = (roster.conventions.respelt("position", word).upper() for word in words)
    positions = [each for word in spelt for each in word.split("/")]
    if not (player.team and positions and set(positions) <= set(POSITIONS)):
        message = f"{player.ratings['name']} has no place on a team"
        mend = f"give him a `team`, and a `position`: {series(POSITIONS, 'or')}"
        raise StateError.of("schema", message, mend, player.span)
    # A team that has a designated hitter uses one, so only a man who is nothing else counts as one.
    return [each for each in positions if each != "DH"] or positions


def _numbers(player: Player) -> dict[str, int]:
    numbers = {}
    for key, typed in player.listing.items():
        if key not in ("team", "league", "position"):
            digits = typed.removesuffix(".0").replace(",", "")
            if key.startswith("real_") and re.fullmatch(r"[01]?[.,][0-9]{1,3}", typed):
                digits = str(round(1000 * float(typed.replace(",", "."))))
            if not (digits.isascii() and digits.isdigit() and len(digits) < 9):
                message = f"{key} cannot be {brief(typed)}"
                raise StateError.of("unknown-value", message, "give a whole number", player.span)
            numbers[key] = int(digits)
    return numbers


def find_team(teams: dict[str, Team], typed: str) -> Team:
    for name, team in teams.items():
        if name.casefold() == typed.casefold():
            return team
    mend = f"choose from {series(teams, 'or', 60)}"
    raise StateError.of(
        "bad-value", f"there is no team {brief(typed)}", suggest(typed, teams, mend)
    )


def stood_in(teams: Iterable[Team]) -> list[str]:
    """The ratings that stand-ins give to some of these teams' players."""
    players = (player for team in teams for player in team.players)
    return list(dict.fromkeys(key for player in players for key in player[LISTED].stood_in))
