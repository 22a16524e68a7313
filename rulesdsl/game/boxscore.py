"""`game`: one whole game, with its play-by-play, line score and box score."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

from rulesdsl.game.loop import LAYER, Side, Told, Umpire, check_settings
from rulesdsl.game.scorebook import BATTING, PITCHING
from rulesdsl.game.teams import LISTED, find_team, read_teams
from rulesdsl.loading.ruleset import PathLike, RuleSet, whole_seed


class BoxScore(TypedDict):
    """One team's game. A line of `batting` or `pitching` has a name and the scorebook's counts."""

    team: str
    runs: int
    hits: int
    errors: int
    innings: list[int]
    plate_appearances: int
    outs: int
    left_on_base: int
    placed: int
    batting: list[dict[str, Any]]
    pitching: list[dict[str, Any]]


class GameRecord(NamedTuple):
    """A finished game.

    `away` and `home` are box scores, and `plays` the play-by-play, in the forms of
    schemas/game.schema.json. `note` says what the rules for whole games are.
    """

    seed: int
    note: str
    away: BoxScore
    home: BoxScore
    plays: list[dict[str, Any]]


def chosen_seed(seed: int | None) -> int:
    return random.SystemRandom().randrange(10**6) if seed is None else whole_seed(seed)


def note_on(umpire: Umpire) -> str:
    layer = umpire.rules.layers.get(LAYER)
    return layer.title if layer else ""


def play_game(
    rules: RuleSet,
    away: str,
    home: str,
    *,
    cards: PathLike | None = None,
    seed: int | None = None,
    state: Mapping[str, object] | None = None,
) -> GameRecord:
    """Play one game between two teams of `cards`. `state` sets values such as a ballpark."""
    umpire, seed, told = Umpire(rules, state or {}), chosen_seed(seed), list[Told]()
    check_settings(state or {}, [umpire])
    teams = read_teams(umpire.rules, cards)
    visitors, hosts = umpire.play(find_team(teams, away), find_team(teams, home), str(seed), told)
    plays = [each._asdict() for each in told]
    return GameRecord(
        seed, note_on(umpire), box_score(visitors, hosts), box_score(hosts, visitors), plays
    )


def box_score(side: Side, other: Side) -> BoxScore:
    totals = side.book.totals()
    batting = [
        {"name": each["name"], "position": each[LISTED].position}
        | {key: side.book.batting[each[LISTED].id][key] for key in BATTING}
        for each in side.batters
        if each[LISTED].position != "P" or each[LISTED].id in side.book.batting
    ]
    pitching = [
        {"name": each["name"]}
        | {key: other.book.pitching[each[LISTED].id][key] for key in PITCHING}
        for each in side.pitchers
    ]
    return {
        "team": side.team.name,
        "runs": side.runs,
        "hits": totals["hits"],
        "errors": other.book.other["error"],
        "innings": side.book.innings,
        "plate_appearances": totals["pa"],
        "outs": totals["outs"],
        "left_on_base": totals["left_on_base"],
        "placed": totals["placed"],
        "batting": batting,
        "pitching": pitching,
    }
