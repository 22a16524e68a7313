"""Games in figures and words: a box score, a league's rates, and the changes in those."""

from __future__ import annotations

from rulesdsl.game.boxscore import BoxScore, GameRecord
from rulesdsl.game.simulation import GamesCompared
from rulesdsl.game.stepper import record_of
from rulesdsl.wording import markdown_table, markdown_text

__all__ = [
    "box_tables",
    "effect_rows",
    "effects_markdown",
    "figure",
    "method",
    "rate_name",
    "record_of",
]

Rows = list[list[object]]
# The columns of a box score, and the count that each shows.
_BATTING = {
    "AB": "ab",
    "R": "runs",
    "H": "hits",
    "RBI": "rbi",
    "HR": "home_runs",
    "BB": "walks",
    "SO": "strikeouts",
    "SB": "steals",
}
_PITCHING = {
    "H": "hits",
    "R": "runs",
    "ER": "earned_runs",
    "HR": "home_runs",
    "BB": "walks",
    "SO": "strikeouts",
}


def rate_name(rate: str) -> str:
    return rate.replace("on_base_percentage", "on-base percentage").replace("_", " ").capitalize()


def figure(rate: str, value: float, signed: bool = False) -> str:
    """Averages as .257, and counts a game as 4.33. A change has one place more."""
    text = (
        f"{value:{'+' if signed and value else ''}.{(2 if rate.endswith('game') else 3) + signed}f}"
    )
    return text if rate.endswith("game") else text.replace("0.", ".", 1)


def effect_rows(comparison: GamesCompared) -> list[list[str]]:
    rows = [["", "Before", "After", "Change", "95% interval", ""]]
    for rate, each in comparison.effects.items():
        change, low, high = (figure(rate, value, signed=True) for value in each[2:5])
        verdict = (
            ""
            if each.clear
            else "within the noise"
            if each.high != each.low or each.change
            else "no change"
        )
        values = (figure(rate, each.before), figure(rate, each.after), change, f"{low} to {high}")
        rows.append([rate_name(rate), *values, verdict])
    return rows


def method(played: GamesCompared) -> str:
    return f"{played.games:,} games each with the same dice, seed {played.seed}. {played.note}."


def effects_markdown(played: GamesCompared) -> str:
    return f"{markdown_text(method(played))}\n\n{markdown_table(effect_rows(played))}"


def box_tables(game: GameRecord, over: bool = True) -> list[Rows]:
    """The line score, then each team's batting and pitching. A row of one cell is a footnote."""
    tables = [line_score(game, over)]
    for box in (game.away, game.home):
        tables += [_batting_rows(box) + ([[_balance(box)]] if over else []), _pitching_rows(box)]
    return tables


def line_score(game: GameRecord, over: bool) -> Rows:
    innings = range(1, len(game.away["innings"]) + 1)
    rows: Rows = [["", *innings, "", "R", "H", "E"]]
    for box in (game.away, game.home):
        runs = [*box["innings"], "x" if over else ""][: len(innings)]
        rows.append([box["team"], *runs, "", box["runs"], box["hits"], box["errors"]])
    return rows


def _batting_rows(box: BoxScore) -> Rows:
    lines = [
        [f"{man['name']}, {man['position']}", *(man[key] for key in _BATTING.values())]
        for man in box["batting"]
    ]
    totals = [sum(man[key] for man in box["batting"]) for key in _BATTING.values()]
    return [[box["team"], *_BATTING], *lines, ["Totals", *totals]]


def _balance(box: BoxScore) -> str:
    """The sum by which a scorer proves a box score."""
    placed = f" + {box['placed']} placed" if box["placed"] else ""
    return (
        f"{box['plate_appearances']} plate appearances{placed} = {box['outs']} outs"
        f" + {box['runs']} runs + {box['left_on_base']} left on base"
    )


def _pitching_rows(box: BoxScore) -> Rows:
    rows: Rows = [["Pitching", "IP", *_PITCHING]]
    for man in box["pitching"]:
        innings = "{}.{}".format(*divmod(man["outs"], 3))
        name = man["name"] + (f" ({man['decision'][0].upper()})" if man["decision"] else "")
        rows.append([name, innings, *(man[key] for key in _PITCHING.values())])
    return rows
