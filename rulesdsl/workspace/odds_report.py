"""Odds in a player's terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm

from rulesdsl.analysis.odds_by import OddsCell
from rulesdsl.engine.plays import Outcome
from rulesdsl.engine.run import State
from rulesdsl.kinds import Kind, Value, spell
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.wording import advised, percent, series
from rulesdsl.workspace.play_report import values_text

_MOST_WAYS = 24
_LONGEST_WORDS = 100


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


def ways_of(
    outcomes: Sequence[Outcome], most: int = _MOST_WAYS
) -> list[tuple[Fraction | None, str]]:
    """The outcomes of one result, a line each, with the values that they changed. If there are more
    than `most`, there is a line with no chance for each value."""
    if len(outcomes) > most and any(each.changed for each in outcomes):
        return [(None, line) for line in _spreads(outcomes)]
    lines: dict[str, Fraction] = {}
    for outcome in sorted(outcomes, key=lambda each: [*map(_order, each.changed.items())]):
        text, values = outcome.text, values_text(outcome.changed)
        if values:
            first, several, _ = text.partition(" / ")
            text = f"{first} / ..." if several and len(text) > _LONGEST_WORDS else text
            text += f"  ({values})"
        lines[text] = lines.get(text, 0) + outcome.probability
    return [(share, text) for text, share in lines.items()]


def _order(item: tuple[str, Value]) -> tuple[str, int, str]:
    name, value = item
    return (name, value, "") if type(value) is int else (name, 0, spell(value))


def _spreads(outcomes: Sequence[Outcome]) -> list[str]:
    lines = [f"in {len(outcomes):,} ways{advised(', which --json lists', '')}"]
    changes = [each.changed for each in outcomes]
    for name in dict.fromkeys(name for each in changes for name in each):
        values = Kind(name, (each[name] for each in changes if name in each))
        kept = [] if all(name in each for each in changes) else ["as it was"]
        lines.append(f"{name} {series([*values.runs(values.values), *kept], 'or')}")
    return lines


def _averages(rules: RuleSet, outcomes: Sequence[Outcome]) -> Iterator[tuple[str, Fraction]]:
    """Of each of the game's own numbers that the play can change."""
    changed = {name for each in outcomes for name in each.changed}
    for name, stored in linked(rules).program.state.items():
        if name in changed:
            given = [each.state.get(name) for each in outcomes]
            values = [
                stored.default
                if typed in (None, "") and name not in outcome.changed
                else stored.kind.read(typed)
                for typed, outcome in zip(given, outcomes, strict=True)
            ]
            if all(type(value) is int for value in values):
                shares = (each.probability * v for each, v in zip(outcomes, values, strict=True))
                yield f"average {name}", sum(shares, Fraction())


def measures(rules: RuleSet, start: State, outcomes: Sequence[Outcome]) -> dict[str, str]:
    """The chances and averages that the game's vocabulary thinks worth telling, and the average of
    each number that the play sets."""
    measure = linked(rules).program.vocabulary.run.summary
    totals: dict[str, Fraction] = {}
    yes_or_no = set()
    for outcome in outcomes:
        for name, amount in measure(start, outcome.state, outcome.events).items():
            totals[name] = totals.get(name, 0) + outcome.probability * amount
            yes_or_no |= {name} if isinstance(amount, bool) else set()
    totals.update(_averages(rules, outcomes))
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
        self.names = list(dict.fromkeys(name for each in self._figures for name in each))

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
