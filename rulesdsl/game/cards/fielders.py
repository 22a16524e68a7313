"""Errors, clutch defense and arms."""

from __future__ import annotations

from collections import Counter

from rulesdsl.baseball.diamond import FIELDERS
from rulesdsl.game.cards.card_set import HITS, CardSet, chance_of, faced_by
from rulesdsl.game.cards.faces import by_count, by_rank, fitted


def _errors_per_point(
    card_set: CardSet, batters_share: float, typical: dict[str, float]
) -> dict[str, float]:
    """The errors a game that one point of E costs at each position, by the rules' own odds."""
    fielders = {position: {"e": 1} for position in FIELDERS}
    in_play = (1 - sum(card_set.league.values())) * card_set.turns / card_set.games
    found = dict.fromkeys(FIELDERS, 0.0)
    for kind in card_set.ratings["type"].kind.values:
        turns = [
            role.turns * (cells["type"] == kind)
            for role, cells in zip(card_set.roles, card_set.cells, strict=True)
        ]
        outcomes = card_set.rules.odds("ball_in_play", {"batter": {"type": kind}, **fielders})
        for position in FIELDERS:
            chance = chance_of(outcomes, lambda event, at=position: event.get("position") == at)  # type: ignore[misc]
            found[position] += (
                chance * in_play * sum(turns) / sum(role.turns for role in card_set.roles)
            )
    state = {"P": {"stamina": 0}, "batter": {"batting": card_set.whole("3B8")}, "CF": {"e": 1}}
    on_a_hit = chance_of(
        card_set.rules.odds("plate_appearance", state), lambda e: e["type"] == "error"
    )
    hits = batters_share * sum(typical[each] for each in HITS[:3]) * card_set.turns / card_set.games
    return {at: each + on_a_hit * hits / 3 * (at in FIELDERS[6:]) for at, each in found.items()}


def fielding(card_set: CardSet, batters_share: float, typical: dict[str, float]) -> None:
    method, padding = card_set.method, float(card_set.method["padding"]["games_in_field"])
    for position, per_point in _errors_per_point(card_set, batters_share, typical).items():
        kept_as = "OF" if position in FIELDERS[6:] else position
        league = sum(
            (r.fielding.get(kept_as, Counter()) for r in card_set.season.records), Counter[str]()
        )
        indexes = [index for index, role in enumerate(card_set.roles) if role.position == position]
        lines = [card_set.roles[index].record.fielding.get(kept_as, Counter()) for index in indexes]
        weights = [
            card_set.roles[i].turns if position != "P" else faced_by(card_set.roles[i].record)
            for i in indexes
        ]

        def rate(line: Counter[str], *columns: str, league: Counter[str] = league) -> float:
            usual = sum(league[each] for each in columns) / max(1, league["G"])
            return float(sum(line[each] for each in columns) + padding * usual) / (
                line["G"] + padding
            )

        made = league["E"] / card_set.games / (3 if kept_as == "OF" else 1)
        mean = made / per_point * method["errors"] * card_set.tilt.errors
        exact = [mean * rate(line, "E") / (rate(league, "E") or 1) for line in lines]
        errors = fitted(exact, weights, mean, card_set.ratings["e"].kind.numbers[-1])
        clutch = by_rank([rate(line, "PO", "A") for line in lines], weights, method["cd"])
        for index, line, e, cd in zip(indexes, lines, errors, clutch, strict=True):
            cells = card_set.cells[index]
            cells |= {"e": e, "cd": cd}
            if kept_as == "OF":
                cells["throw"] = by_count(rate(line, "A") * method["season_games"], method["throw"])
            if position == "C":
                tries = rate(line, "SB", "CS")
                cells["arm"] = (
                    by_count(rate(line, "CS") / tries, method["arm"])
                    if tries
                    else method["unknown_arm"]
                )
