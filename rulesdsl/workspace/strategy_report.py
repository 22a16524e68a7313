"""Runs and wins in words and figures: the table, advice, and what a change is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rulesdsl.wording import advised, capital, markdown_table, markdown_text, percent, series

if TYPE_CHECKING:
    from rulesdsl.game.stepper import Game
    from rulesdsl.strategy.advice import Advice, Dilemma, RankedChoice
    from rulesdsl.strategy.expectancy import Expectancy
    from rulesdsl.strategy.worth import Worth

Rows = list[list[str]]
_FIGURES = ["Runs", "Scores", "Wins", "Works", "Needs"]
_MOST_CHARTS = 5


# ---- The table


def expectancy_rows(table: Expectancy) -> Rows:
    """Bases down the side; across, each figure for none, one and two out."""
    rows = [["", *(f"{name}" if outs == 1 else "" for name in _FIGURES[:3] for outs in range(3))]]
    rows.append(["Bases", *[f"{outs} out" for outs in range(3)] * 3])
    for bases in dict.fromkeys(each.bases for each in table.situations):
        some = [each for each in table.situations if each.bases == bases]
        chances = [percent(getattr(e, name)) for name in ("scores", "win") for e in some]
        rows.append([bases, *(f"{each.runs:.2f}" for each in some), *chances])
    return rows


def expectancy_key(table: Expectancy) -> str:
    half = f"{'bottom' if table.home_at_bat else 'top'} of inning {table.inning}"
    score = f"{'ahead' if table.margin > 0 else 'behind'} by {abs(table.margin)}"
    return (
        "Runs is the average to the end of the half inning, and Scores the chance of at least one."
        f" Wins is the batting side's chance in the {half}, {score if table.margin else 'tied'}."
    )


# ---- Advice


def advice_in(game: Game) -> Advice:
    from rulesdsl.game.stepper import sitting_of
    from rulesdsl.strategy.counsel import counsel

    return counsel(sitting_of(game))


def advice_rows(advice: Advice) -> Rows:
    """One table, with a heading row for each list of choices."""
    rows: Rows = []
    for heading, choices in (("At bat", advice.choices), ("In the field", advice.defense)):
        rows += _listed(heading, choices)
    for heading, each in _joined(advice.decisions):
        rows += _listed(heading, each.choices)
    if rows:
        rows[0][1:] = _FIGURES
    return rows


def _listed(heading: str, choices: Sequence[RankedChoice]) -> Rows:
    rows = [[f"  {capital(e.title)}{' *' if e.unless else ''}", *_figures(e)] for e in choices]
    footnotes = [[f"  * Only for some men: {each.unless}."] for each in choices if each.unless]
    return [[heading, *[""] * len(_FIGURES)], *rows, *footnotes] if rows else []


def _figures(choice: RankedChoice) -> list[str]:
    works, needs = ("" if e is None else percent(e, 0) for e in (choice.chance, choice.break_even))
    needs = "never" if choice.break_even == 1 else needs
    return [f"{choice.runs:.2f}", percent(choice.scores), percent(choice.win), works, needs]


def _joined(decisions: Sequence[Dilemma]) -> Iterator[tuple[str, Dilemma]]:
    """A heading for each decision. Those that differ only in their arguments go under one."""
    alike: dict[str, list[Dilemma]] = {}
    for each in decisions:
        alike.setdefault(repr((each.rule, list(map(_figures, each.choices)))), []).append(each)
    for some in alike.values():
        cases = series((", ".join(each.arguments) for each in some), "or")
        title = some[0].title.removeprefix("Whether to ").removeprefix("Whether ")
        yield capital(title) + (f" ({cases})" if cases else ""), some[0]


def advice_key(advice: Advice) -> str:
    order = "wins" if advice.by == "win" else "runs; give an inning and a margin to go by wins"
    return (
        f"Each list is best first for its side, by {order}. All figures are the batting side's, and"
        " Runs are to the end of the half inning. Of the times that a risk is really tried, it"
        " Works so often, and Needs so much to break even. Those are blank where it cannot both"
        " work and fail."
    )


# ---- What a change is worth


def worth_sentence(worth: Worth) -> str:
    if worth.method == "alike":
        return "No change in runs: the two play whole games alike."
    places = 2 if min(map(abs, (worth.low, worth.runs_per_game, worth.high))) >= 0.02 else 3
    interval = f"95% interval {worth.low:+.{places}f} to {worth.high:+.{places}f}"
    if worth.low <= 0 <= worth.high:
        return f"No clear change in runs a game for each team ({interval})."
    amount = f"{abs(worth.runs_per_game):.{places}f} {'more' if worth.low > 0 else 'fewer'}"
    return f"About {amount} runs a game for each team ({interval})."


def worth_rows(worth: Worth) -> Rows:
    """The charts that it comes from, with any past the first few in one row."""
    charts = worth.charts[: _MOST_CHARTS - (len(worth.charts) > _MOST_CHARTS)]
    rows = [
        [each.title, _times(each.played), _times(each.differs), f"{each.runs_per_game:+.3f}"]
        for each in charts
    ]
    if rest := worth.charts[len(charts) :]:
        differs, runs = sum(e.differs for e in rest), sum(e.runs_per_game for e in rest)
        rows.append([f"{len(rest)} other charts", "", _times(differs), f"{runs:+.3f}"])
    return [["For a team in a game", "Comes up", "Goes differently", "Runs"], *rows] if rows else []


def _times(often: float) -> str:
    return f"{often:.{2 if often >= 0.1 else 3}f}"


def worth_method(worth: Worth) -> str:
    unset = series(worth.unset)
    idle = unset and f"Nothing sets {unset}, so what depends on that is not measured. "
    giving = advised("A value may be given as KEY=VALUE, and a rating", "A rating may be given")
    idle += f"{giving} on the cards. " if idle else ""
    if worth.method == "alike":
        return idle.strip()
    how = f"From {worth.games:,} games, seed {worth.seed}"
    if worth.reason:
        how += f", each played in full under both rule sets, because {worth.reason}"
    elif not worth.charts:
        how += ", in which no play went differently"
    return idle + " ".join(f"{each}." for each in (how, worth.note) if each)


def worth_markdown(worth: Worth) -> str:
    rows = worth_rows(worth)
    table = markdown_table(rows) if rows else ""
    blocks = (f"**{worth_sentence(worth)}**", table, markdown_text(worth_method(worth)))
    return "\n\n".join(filter(None, blocks))
