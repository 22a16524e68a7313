"""Pitchers' grades, stamina and cards."""

from __future__ import annotations

from rulesdsl.game.cards.card_set import HITS, SHARED, CardSet, chance_of, faced_by
from rulesdsl.game.cards.faces import by_rank, fitted


def grade_pitchers(card_set: CardSet, pitchers: list[int]) -> list[float]:
    """Give each his PB and stamina, and give back the chance that his card is the one read."""
    records, method = [card_set.roles[index].record for index in pitchers], card_set.method
    padding, stamina = method["padding"]["batters_faced"], method["stamina"]
    usual = card_set.pitching["ER"] / card_set.pitching["IPouts"]
    eras = [
        27 * (r.pitching["ER"] + padding * usual) / (r.pitching["IPouts"] + padding)
        for r in records
    ]
    grades = by_rank([-era for era in eras], list(map(faced_by, records)), method["pb"])
    control = {}
    for pb in method["pb"]:
        state = {
            "P": {"pb": pb, "pitching": card_set.whole("K")},
            "batter": {"batting": card_set.whole("W")},
        }
        control[pb] = chance_of(
            card_set.rules.odds("plate_appearance", state), lambda e: e["type"] == "out"
        )
    most = card_set.ratings["sr"].kind.numbers[-1]
    for index, record, era, pb in zip(pitchers, records, eras, grades, strict=True):
        counts = record.pitching
        outs = (
            counts["IPouts"] / counts["G"]
            if counts["GS"] * 2 > counts["G"]
            else 3 * stamina["innings_in_a_start"]
        )
        runners = (counts["H"] + counts["BB"]) / counts["IPouts"] * outs
        sr = max(1, min(most, round(stamina["era"] * era + runners)))
        card_set.cells[index] |= {
            "hand": record.hand,
            "pb": pb,
            "sr": sr,
            "rr": max(1, round(sr * stamina["relief"])),
        }
        card_set.cells[index] |= {
            "starts": counts["GS"],
            "relieves": max(0, counts["G"] - counts["GS"]),
        }
    return [control[pb] for pb in grades]


def share_out_work(card_set: CardSet, pitchers: list[int]) -> None:
    """The batters that each pitcher will face in a season: stamina decides, not his record."""
    per_game = card_set.turns / card_set.games
    for team in card_set.season.teams:
        staff = [index for index in pitchers if card_set.roles[index].record.team == team]
        starts, reliefs = {}, {}
        for index in staff:
            record, cells = card_set.roles[index].record, card_set.cells[index]
            wear = (sum(record.pitching[each] for each in ("H", "BB", "R")) + 1) / faced_by(record)
            starts[index] = cells["starts"] * min(
                per_game, cells["sr"] / wear * card_set.method["stamina"]["used"]
            )
            reliefs[index] = cells["relieves"]
        left = per_game * sum(card_set.cells[index]["starts"] for index in staff) - sum(
            starts.values()
        )
        card_set.work |= {
            i: starts[i] + left * reliefs[i] / (sum(reliefs.values()) or 1) for i in staff
        }


def loose_faces(card_set: CardSet, control: float) -> dict[str, float]:
    """Faces for wild pitches and the like, which need a runner and a further draw to happen."""
    pitcher = {"pb": next(iter(card_set.method["pb"])), "pitching": card_set.whole("WP")}
    state = {"first": {}, "P": pitcher, "batter": {"batting": card_set.whole("K")}}
    outcomes = card_set.rules.odds("plate_appearance", state)
    happens = chance_of(outcomes, lambda e: e["type"] == "wild_pitch") * card_set.method["men_on"]
    happens /= 1 - chance_of(outcomes, lambda e: e["type"] == "out")
    passed = sum(r.fielding["C"]["PB"] for r in card_set.season.records if "C" in r.fielding)
    counts = {"WP": card_set.pitching["WP"], "BK": card_set.pitching["BK"], "PB": passed}
    return {r: card_set.faces * n / card_set.turns / control / happens for r, n in counts.items()}


def pitching_cards(
    card_set: CardSet,
    pitchers: list[int],
    control: list[float],
    typical: dict[str, float],
    loose: dict[str, float],
) -> None:
    """A pitcher's card makes up his own rate, given an average batter's card for the rest."""
    records = [card_set.roles[index].record for index in pitchers]
    padding = card_set.method["padding"]["batters_faced"]
    weights = [card_set.work[index] * p for index, p in zip(pitchers, control, strict=True)]
    live = card_set.faces - sum(loose.values())
    against = {"1B": sum(typical[each] for each in HITS), "K": typical["K"], "W": typical["W"]}
    faced = sum(map(faced_by, records))

    def rates(column: str, usual: float) -> list[float]:
        return [(r.pitching[column] + padding * usual) / (faced_by(r) + padding) for r in records]

    exact = {}
    for result, column in (("1B", "H"), ("K", "SO"), ("W", "BB")):
        own = zip(rates(column, card_set.pitching[column] / faced), control, strict=True)
        exact[result] = [live * (rate - (1 - p) * against[result]) / p for rate, p in own]
    for result, column in (("WP", "WP"), ("BK", "BK"), ("PB", "WP")):
        usual = (card_set.pitching[column] + 1) / faced
        exact[result] = [loose[result] * rate / usual for rate in rates(column, usual)]
    means = loose | {result: live * card_set.league[result] for result in SHARED}
    faces = {
        result: fitted(exact[result], weights, means[result], card_set.faces) for result in exact
    }
    for number, index in enumerate(pitchers):
        card_set.write_card(
            index, "pitching", {result: faces[result][number] for result in faces}, "S"
        )
