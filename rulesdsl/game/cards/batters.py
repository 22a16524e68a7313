"""Batters' cards, and their running and bunting."""

from __future__ import annotations

from rulesdsl.game.cards.card_set import BATTING, SHARED, CardSet
from rulesdsl.game.cards.depth import appearances, times_on
from rulesdsl.game.cards.faces import by_count, by_rank, fitted


def batting_cards(card_set: CardSet, share: float, typical: dict[str, float]) -> None:
    """A batter's card makes up his own rate, given an average pitcher's card for `share` of
    it."""
    padding, roles = card_set.method["padding"]["plate_appearances"], card_set.roles
    pitchers = [role.record for role in roles if role.position == "P"]
    faces = {}
    for result, column in BATTING.items():
        usual = card_set.league[result]
        weak = (sum(r.batting[column] for r in pitchers) + usual) / (
            sum(map(appearances, pitchers)) + 1
        )
        exact = []
        for record, position, _, _ in roles:
            prior = weak if position == "P" else usual
            own = (record.batting[column] + padding * prior) / (appearances(record) + padding)
            own = own if column in record.batting or column == "1B" else usual
            exact.append(card_set.faces * (own - share * usual * (result in SHARED)) / (1 - share))
        faces[result] = fitted(
            exact, [r.turns for r in roles], card_set.faces * typical[result], card_set.faces
        )
    for index, (record, position, _, _) in enumerate(roles):
        card_set.write_card(
            index, "batting", {result: faces[result][index] for result in faces}, record.bats
        )
        power = "NP"[record.batting["HR"] >= card_set.method["power"]]
        card_set.cells[index]["type"] = "P" if position == "P" else record.bats + power
        card_set.cells[index]["hit_run"] = by_count(faces["K"][index], card_set.method["hit_run"])


def running(card_set: CardSet) -> None:
    padding = card_set.method["padding"]["plate_appearances"]
    usual = (card_set.batting["R"] - card_set.batting["HR"]) / (
        card_set.batting["H"] + card_set.batting["BB"]
    )
    scores = [
        (r.batting["R"] - r.batting["HR"] + padding * usual)
        / (times_on(r) - r.batting["HR"] + padding)
        * (at != "P")
        for r, at, _, _ in card_set.roles
    ]
    grades = by_rank(scores, [role.turns for role in card_set.roles], card_set.method["obr"])
    for role, cells, obr in zip(card_set.roles, card_set.cells, grades, strict=True):
        counted = (("sp", "SB"), ("sac", "SH"), ("bd", "HR"))
        cells |= {
            name: by_count(role.record.batting[column], card_set.method[name])
            for name, column in counted
        }
        cells["obr"] = obr
