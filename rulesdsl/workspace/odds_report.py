"""Odds in a player's terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import lcm

from rulesdsl.analysis.odds_by import OddsCell
from rulesdsl.engine.plays import Outcome
from rulesdsl.engine.run import State
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.wording import percent

__all__ = ["OddsCell", "by_result", "chances", "figures", "measures"]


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


def figures(rules: RuleSet, cell: OddsCell, results: list[str]) -> dict[str, str]:
    """Each result's chance in one cell of `odds --by`, and then the measures."""
    totals = by_result(cell.outcomes)
    shares = {name: percent(totals.get(name, Fraction())) for name in results}
    return shares | measures(rules, cell.state, cell.outcomes)
