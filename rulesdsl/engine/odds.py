"""Exact odds: every path through a chart, with equal outcomes merged.

The explorer plays the chart once for each way that its rolls can split, and each path comes with
its chance. A path that comes back to roll again is given up, and its chance is shared among those
that left that roll. Paths with the same result, moves and values set are then one outcome.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from math import lcm

from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.explorer import Explorer, Path, renormalise
from rulesdsl.engine.feeds import Asker, Need
from rulesdsl.engine.plays import Outcome, label
from rulesdsl.engine.repeats import Circled, endless
from rulesdsl.engine.run import Run, State
from rulesdsl.errors import CheckError, IllegalPlay, RulesError
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import REQUIRED

_ERROR_WORK = 20


class OddsFeed(Explorer):
    """Asks once for each missing rating, however many paths read it, and for no choice."""

    def __init__(self, answers: Mapping[str, object], ask: Asker | None) -> None:
        super().__init__(answers, ask)
        self._told: dict[Hashable, Value] = {}

    def missing(self, need: Need, span: Span | None) -> Value:
        if need.default is not REQUIRED:
            return need.default
        if need.key not in self._told:
            self._told[need.key] = super().missing(need, span)
        return self._told[need.key]

    def answer(self, question: m.Ask, default: Value) -> Value:
        given = self.answers.get(question.parameter.name) is not None
        return super().answer(question, default) if given else default


def ways(
    chart: CompiledChart, state: State, feed: Explorer
) -> tuple[list[tuple[int, Run | RulesError]], int]:
    """How each path ends, in a finished run or an error, with its weight; and the weights' sum."""
    paths: list[Path] = []
    circled = False
    for _ in feed.paths():
        back = None
        ending: Run | RulesError | Span
        try:
            ending = chart.run(state, feed)
            feed.work += len(ending.trace) + ending.effort
        except Circled as signal:
            circled, back, ending = True, signal.circle.key, signal.span
        except (IllegalPlay, CheckError) as error:
            if error.diagnostics[0].code == "limit":
                raise
            ending = error
            feed.work += _ERROR_WORK
        paths.append((feed.numerator, feed.denominator, feed.circles, back, ending))
        if feed.work > limits.ODDS_WORK:
            message = f"{chart.name} can go more than {len(paths):,} ways, too many to count"
            raise CheckError.of("limit", message, "ask for a part of it", chart.body.node.span)
    if circled:
        paths = renormalise(paths, lambda span: chart.failure(endless(span), None))
    whole = lcm(*{path[1] for path in paths})
    return [(share * whole // of, ending) for share, of, _, _, ending in paths], whole


def endings(
    chart: CompiledChart, state: State, feed: Explorer
) -> tuple[list[tuple[int, Run]], int]:
    """As `ways`, but a play that can end in an error raises it."""
    weighted, whole = ways(chart, state, feed)
    runs = []
    for weight, ending in weighted:
        if isinstance(ending, RulesError):
            raise ending
        runs.append((weight, ending))
    return runs, whole


def odds(
    chart: CompiledChart, state: State, answers: Mapping[str, object], ask: Asker | None
) -> list[Outcome]:
    """The outcomes, likeliest first."""
    weighted, whole = endings(chart, state, OddsFeed(answers, ask))
    weights: dict[Hashable, int] = {}
    runs: dict[Hashable, list[Run]] = {}
    for weight, run in weighted:
        changed = run.changes and frozenset({each.key: each.new for each in run.changes}.items())
        key = (run.result or label(run, chart.name), run.ending(), changed)
        weights[key] = weights.get(key, 0) + weight
        runs.setdefault(key, []).append(run)
    return [
        Outcome(Fraction(weights[key], whole), label(runs[key][0], chart.name), runs[key])
        for key in sorted(weights, key=weights.__getitem__, reverse=True)
    ]
