"""Pitchers' grades, stamina and cards."""

from __future__ import annotations

from rulesdsl.game.cards.draft import HITS, SHARED, Draft, chance_of, faced_by
from rulesdsl.game.cards.faces import by_rank, fitted


def grade_pitchers(draft: Draft, pitchers: list[int]) -> list[float]:
    """Give each his PB and stamina, and give back the chance that his card is the one read."""
    records, method = [draft.roles[index].record for index in pitchers], draft.method
    padding, stamina = method["padding"]["batters_faced"], method["stamina"]
    usual = draft.pitching["ER"] / draft.pitching["IPouts"]
    eras = [
        27 * (r.pitching["ER"] + padding * usual) / (r.pitching["IPouts"] + padding)
        for r in records
    ]
    grades = by_rank([-era for era in eras], list(map(faced_by, records)), method["pb"])
    control = {}
    for pb in method["pb"]:
        state = {
            "P": {"pb": pb, "pitching": draft.whole("K")},
            "batter": {"batting": draft.whole("W")},
        }
        control[pb] = chance_of(
            draft.rules.odds("plate_appearance", state), lambda e: e["type"] == "out"
        )
    most = draft.ratings["sr"].kind.numbers[-1]
    for index, record, era, pb in zip(pitchers, records, eras, grades, strict=True):
        counts = record.pitching
        outs = (
            counts["IPouts"] / counts["G"]
            if counts["GS"] * 2 > counts["G"]
            else 3 * stamina["innings_in_a_start"]
        )
        runners = (counts["H"] + counts["BB"]) / counts["IPouts"] * outs
        sr = max(1, min(most, round(stamina["era"] * era + runners)))
        draft.cells[index] |= {
            "hand": record.hand,
            "pb": pb,
            "sr": sr,
            "rr": max(1, round(sr * stamina["relief"])),
        }
        draft.cells[index] |= {
            "starts": counts["GS"],
            "relieves": max(0, counts["G"] - counts["GS"]),
        }
    return [control[pb] for pb in grades]


def share_out_work(draft: Draft, pitchers: list[int]) -> None:
    """The batters that each pitcher will face in a season: stamina decides, not his record."""
    per_game = draft.turns / draft.games
    for team in draft.season.teams:
        staff = [index for index in pitchers if draft.roles[index].record.team == team]
        starts, reliefs = {}, {}
        for index in staff:
            record, cells = draft.roles[index].record, draft.cells[index]
            wear = (sum(record.pitching[each] for each in ("H", "BB", "R")) + 1) / faced_by(record)
            starts[index] = cells["starts"] * min(
                per_game, cells["sr"] / wear * draft.method["stamina"]["used"]
            )
            reliefs[index] = cells["relieves"]
        left = per_game * sum(draft.cells[index]["starts"] for index in staff) - sum(
            starts.values()
        )
        draft.work |= {
            i: starts[i] + left * reliefs[i] / (sum(reliefs.values()) or 1) for i in staff
        }


def loose_faces(draft: Draft, control: float) -> dict[str, float]:
    """Faces for wild pitches and the like, which need a runner and a further draw to happen."""
    pitcher = {"pb": next(iter(draft.method["pb"])), "pitching": draft.whole("WP")}
    state = {"first": {}, "P": pitcher, "batter": {"batting": draft.whole("K")}}
    outcomes = draft.rules.odds("plate_appearance", state)
    happens = chance_of(outcomes, lambda e: e["type"] == "wild_pitch") * draft.method["men_on"]
    happens /= 1 - chance_of(outcomes, lambda e: e["type"] == "out")
    passed = sum(r.fielding["C"]["PB"] for r in draft.season.records if "C" in r.fielding)
    counts = {"WP": draft.pitching["WP"], "BK": draft.pitching["BK"], "PB": passed}
    return {r: draft.faces * n / draft.turns / control / happens for r, n in counts.items()}


def pitching_cards(
    draft: Draft,
    pitchers: list[int],
    control: list[float],
    typical: dict[str, float],
    loose: dict[str, float],
) -> None:
    """A pitcher's card makes up his own rate, given an average batter's card for the rest."""
    records = [draft.roles[index].record for index in pitchers]
    padding = draft.method["padding"]["batters_faced"]
    weights = [draft.work[index] * p for index, p in zip(pitchers, control, strict=True)]
    live = draft.faces - sum(loose.values())
    against = {"1B": sum(typical[each] for each in HITS), "K": typical["K"], "W": typical["W"]}
    faced = sum(map(faced_by, records))

    def rates(column: str, usual: float) -> list[float]:
        return [(r.pitching[column] + padding * usual) / (faced_by(r) + padding) for r in records]

    exact = {}
    for result, column in (("1B", "H"), ("K", "SO"), ("W", "BB")):
        own = zip(rates(column, draft.pitching[column] / faced), control, strict=True)
        exact[result] = [live * (rate - (1 - p) * against[result]) / p for rate, p in own]
    for result, column in (("WP", "WP"), ("BK", "BK"), ("PB", "WP")):
        usual = (draft.pitching[column] + 1) / faced
        exact[result] = [loose[result] * rate / usual for rate in rates(column, usual)]
    means = loose | {result: live * draft.league[result] for result in SHARED}
    faces = {result: fitted(exact[result], weights, means[result], draft.faces) for result in exact}
    for number, index in enumerate(pitchers):
        draft.write_card(
            index, "pitching", {result: faces[result][number] for result in faces}, "S"
        )
