"""Batters' cards, and their running and bunting."""

from __future__ import annotations

from rulesdsl.game.cards.depth import appearances, times_on
from rulesdsl.game.cards.draft import BATTING, SHARED, Draft
from rulesdsl.game.cards.faces import by_count, by_rank, fitted


def batting_cards(draft: Draft, share: float, typical: dict[str, float]) -> None:
    """A batter's card makes up his own rate, given an average pitcher's card for `share` of
    it."""
    padding, roles = draft.method["padding"]["plate_appearances"], draft.roles
    pitchers = [role.record for role in roles if role.position == "P"]
    faces = {}
    for result, column in BATTING.items():
        usual = draft.league[result]
        weak = (sum(r.batting[column] for r in pitchers) + usual) / (
            sum(map(appearances, pitchers)) + 1
        )
        exact = []
        for record, position, _, _ in roles:
            prior = weak if position == "P" else usual
            own = (record.batting[column] + padding * prior) / (appearances(record) + padding)
            own = own if column in record.batting or column == "1B" else usual
            exact.append(draft.faces * (own - share * usual * (result in SHARED)) / (1 - share))
        faces[result] = fitted(
            exact, [r.turns for r in roles], draft.faces * typical[result], draft.faces
        )
    for index, (record, position, _, _) in enumerate(roles):
        draft.write_card(
            index, "batting", {result: faces[result][index] for result in faces}, record.bats
        )
        power = "NP"[record.batting["HR"] >= draft.method["power"]]
        draft.cells[index]["type"] = "P" if position == "P" else record.bats + power
        draft.cells[index]["hit_run"] = by_count(faces["K"][index], draft.method["hit_run"])


def running(draft: Draft) -> None:
    padding = draft.method["padding"]["plate_appearances"]
    usual = (draft.batting["R"] - draft.batting["HR"]) / (draft.batting["H"] + draft.batting["BB"])
    scores = [
        (r.batting["R"] - r.batting["HR"] + padding * usual)
        / (times_on(r) - r.batting["HR"] + padding)
        * (at != "P")
        for r, at, _, _ in draft.roles
    ]
    grades = by_rank(scores, [role.turns for role in draft.roles], draft.method["obr"])
    for role, cells, obr in zip(draft.roles, draft.cells, grades, strict=True):
        counted = (("sp", "SB"), ("sac", "SH"), ("bd", "HR"))
        cells |= {
            name: by_count(role.record.batting[column], draft.method[name])
            for name, column in counted
        }
        cells["obr"] = obr
