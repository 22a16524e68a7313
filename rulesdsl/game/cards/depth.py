"""A team's depth chart: who gets a card, at which position, and where he bats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulesdsl.baseball.diamond import FIELDERS
from rulesdsl.errors import StateError
from rulesdsl.game.cards.lahman import Record


class Role(NamedTuple):
    """A player's place on his team.

    `turns` is how many plate appearances he can expect in one of his team's games.
    """

    record: Record
    position: str
    order: int
    turns: float


def appearances(record: Record) -> int:
    return sum(record.batting[each] for each in ("AB", "BB", "HBP", "SF"))


def times_on(record: Record) -> int:
    return sum(record.batting[each] for each in ("H", "BB", "HBP"))


def total_bases(record: Record) -> int:
    batting = record.batting
    return batting["H"] + batting["2B"] + 2 * batting["3B"] + 3 * batting["HR"]


def _production(record: Record) -> float:
    return (times_on(record) + total_bases(record)) / max(1, appearances(record))


def depth_chart(records: Sequence[Record], games: int, method: dict[str, Any]) -> list[Role]:
    least = method["least"]
    staff = [each for each in records if each.pitching["IPouts"] >= least["outs_pitched"]]
    pitchers = [
        each
        for each in staff
        if each.pitching["G"] * 2 >= each.batting["G"]
        or appearances(each) < each.pitching["IPouts"]
    ]
    hitters = [each for each in records if each not in pitchers and appearances(each)]
    designated = sum(each.games["DH"] for each in records) > games / 2
    positions = [*FIELDERS[1:], *["DH"] * designated]
    if not pitchers or len(hitters) < len(positions):
        message = f"{records[0].team} has too few players on record to take the field"
        raise StateError.of("bad-state", message, "use the whole of the database's files")
    groups: dict[str, list[Record]] = {}
    # Each position first gets the man who played there most; the rest go where they played most.
    options = ((each, position) for each in hitters for position in positions)
    for record, position in sorted(options, key=lambda pair: -pair[0].games[pair[1]]):
        if position not in groups and record in hitters:
            groups[position] = [record]
            hitters.remove(record)
    for record in sorted(hitters, key=appearances, reverse=True):
        if appearances(record) >= least["plate_appearances"]:
            groups[_backs_up(record, groups)].append(record)
    leadoff = max(
        groups,
        key=lambda at: (
            groups[at][0].batting["SB"] + times_on(groups[at][0]) / 10 - groups[at][0].batting["HR"]
        ),
    )
    rest = sorted(groups.keys() - {leadoff}, key=lambda at: (-_production(groups[at][0]), at))
    places = {leadoff: 1, **dict(zip(rest, method["order"], strict=False))}
    first, drop = method["turns"]["first"], method["turns"]["drop"]
    roles = [
        Role(
            each,
            at,
            places[at],
            (first - drop * (places[at] - 1)) * appearances(each) / sum(map(appearances, group)),
        )
        for at, group in groups.items()
        for each in group
    ]
    innings = sum(each.pitching["IPouts"] for each in pitchers)
    turns = 0 if designated else first - drop * len(method["order"])
    roles.sort(key=lambda role: role.order)
    pitchers.sort(key=lambda each: -each.pitching["IPouts"])
    last = len(method["order"]) + 1
    return roles + [
        Role(each, "P", last, turns * each.pitching["IPouts"] / innings) for each in pitchers
    ]


def _backs_up(record: Record, groups: dict[str, list[Record]]) -> str:
    """Of the positions that he really played a good deal, the one with least playing time so
    far."""
    most = max(record.games[at] for at in groups)
    played = [at for at in groups if record.games[at] * 3 >= most]
    return min(played, key=lambda at: sum(map(appearances, groups[at])))
