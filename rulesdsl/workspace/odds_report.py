"""Odds in a player's terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import lcm

from rulesdsl.analysis.odds_by import OddsCell
from rulesdsl.engine.plays import Outcome
from rulesdsl.engine.run import State
from rulesdsl.kinds import spell
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.wording import percent


def chances(outcomes: Iterable[Outcome]) -> Callable[[Fraction], str]:
    """Spells a chance over the denominator that these outcomes share, as a player counts faces."""
    whole = lcm(*(each.probability.denominator for each in outcomes))
    return lambda share: f"{share * whole}/{whole}"


def by_result(outcomes: Sequence[Outcome]) -> dict[str, Fraction]:
    """Each result's chance, likeliest first."""
    totals: dict[str, Fraction] = {}
    for outcome in outcomes:
        totals[outcome.result] = totals.get(outcome.result, 0) + outcome.probability
    return dict(sorted(totals.items(), key=lambda item: item[1], reverse=True))


def measures(rules: RuleSet, start: State, outcomes: Sequence[Outcome]) -> dict[str, str]:
    """The chances and averages that the game's vocabulary thinks worth telling."""
    measure = linked(rules).program.vocabulary.run.summary
    totals: dict[str, Fraction] = {}
    yes_or_no = set()
    for outcome in outcomes:
        for name, amount in measure(start, outcome.state, outcome.events).items():
            totals[name] = totals.get(name, 0) + outcome.probability * amount
            yes_or_no |= {name} if isinstance(amount, bool) else set()
    return {
        k: percent(total) if k in yes_or_no else f"{float(total):.2f}"
        for k, total in totals.items()
    }


class OddsTable:
    """The cells of `odds --by` as figures. `names` are the results, and then the measures."""

    def __init__(self, rules: RuleSet, cells: Sequence[OddsCell]) -> None:
        self._keys = list(cells[0].given)
        self._labels = [[spell(value) for value in cell.given.values()] for cell in cells]
        self._results = list(by_result([outcome for cell in cells for outcome in cell.outcomes]))
        self._figures = [self._figures_of(rules, cell) if cell.outcomes else {} for cell in cells]
        self.names = list(next(filter(None, self._figures)))

    def _figures_of(self, rules: RuleSet, cell: OddsCell) -> dict[str, str]:
        totals = by_result(cell.outcomes)
        shares = {name: percent(totals.get(name, Fraction())) for name in self._results}
        return shares | measures(rules, cell.state, cell.outcomes)

    def grids(self, title: str, only: Sequence[str] = ()) -> dict[str, list[list[str]]]:
        """By title: with two keys, a grid for each result; otherwise one, with a row to a cell."""
        keys, labels = self._keys, self._labels
        if len(keys) != 2:
            names = only or self.names
            rows = [
                [*label, *(figures.get(name, "-") for name in names)]
                for label, figures in zip(labels, self._figures, strict=True)
            ]
            return {title: [[*keys, *names], *rows]}
        heads, grids = list(dict.fromkeys(label[1] for label in labels)), {}
        for name in only or self._results:
            values = [figures.get(name, "-") for figures in self._figures]
            starts = range(0, len(values), len(heads))
            rows = [[labels[start][0], *values[start : start + len(heads)]] for start in starts]
            grids[f"{title}: {name}"] = [[" \\ ".join(keys), *heads], *rows]
        return grids
