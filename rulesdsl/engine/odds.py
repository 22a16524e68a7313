"""Exact odds: every path through a chart, with equal outcomes merged."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any

from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.engine.charts import Chart
from rulesdsl.engine.explorer import Circled, Explorer, Path, renormalise
from rulesdsl.engine.feeds import Asker, Need
from rulesdsl.engine.plays import Outcome, label, telling
from rulesdsl.engine.repeats import endless
from rulesdsl.engine.run import Run, State
from rulesdsl.errors import CheckError
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import REQUIRED


class Counting(Explorer):
    """Asks once for each missing rating, however many paths read it, and for no choice."""

    def __init__(self, answers: Mapping[str, Any], ask: Asker | None) -> None:
        super().__init__(answers, ask)
        self._told: dict[Hashable, Value] = {}

    def missing(self, need: Need, span: Span | None) -> Value:
        if need.default is not REQUIRED:
            return need.default
        if need.key not in self._told:
            self._told[need.key] = super().missing(need, span)
        return self._told[need.key]

    def answer(self, question: m.Question, default: Value) -> Value:
        given = self.answers.get(question.parameter.name) is not None
        return super().answer(question, default) if given else default


def endings(chart: Chart, state: State, feed: Explorer) -> list[tuple[Fraction, Run]]:
    """The finished run of each path, with its chance."""
    paths: list[Path] = []
    circled = False
    for _ in feed.paths():
        back, end = None, None
        try:
            end = chart.run(state, feed)
        except Circled as signal:
            circled, back, end = True, signal.args[0].key, signal.args[1]
        paths.append(Path(Fraction(feed.numerator, feed.denominator), feed.circles, back, end))
        feed.work += len(end.trace) + end.effort if isinstance(end, Run) else 0
        if feed.work > limits.ODDS_WORK:
            message = f"{chart.name} can go more than {len(paths):,} ways, too many to count"
            raise CheckError.of("limit", message, "ask for a part of it", chart.body.node.span)
    if circled:
        paths = renormalise(paths, lambda span: chart.failure(endless(span), None))
    return [(path.chance, path.end) for path in paths]


def odds(
    chart: Chart, state: State, answers: Mapping[str, Any], ask: Asker | None
) -> list[Outcome]:
    """The outcomes, likeliest first."""
    merged: dict[Hashable, Outcome] = {}
    texts: dict[Hashable, dict[str, None]] = {}
    for chance, run in endings(chart, state, Counting(answers, ask)):
        result, events = label(run, chart.name), run.public_events()
        changed = frozenset({key: new for key, _, new in run.changes}.items())
        key = (result, repr(events), run.ending(), changed)
        texts.setdefault(key, {})[telling(run, result)] = None
        if old := merged.get(key):
            merged[key] = old._replace(probability=old.probability + chance)
        else:
            merged[key] = Outcome(chance, result, "", events, run.new_state())
    outcomes = [outcome._replace(text=" / ".join(texts[key])) for key, outcome in merged.items()]
    return sorted(outcomes, key=lambda outcome: outcome.probability, reverse=True)
