"""The ways that two versions of a play end, in one class of situations, made ready to compare.

A value that is set from its own old value, as in `set P.stamina = P.stamina - 1`, is left open. The
class is split on it only as far as it takes to tell the endings apart, unless the two versions
leave it differently: then the report has to name each value, and so each is a class of its own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.feeds import key_name
from rulesdsl.engine.odds import CountingWalk, ways
from rulesdsl.engine.plays import label, telling
from rulesdsl.engine.run import Run, State, StateKey
from rulesdsl.engine.unknowns import Open, decided, itself, sample
from rulesdsl.errors import IllegalPlay, RulesError
from rulesdsl.kinds import Value, folded, spell

Changed = dict[StateKey, Value]


class Ending(NamedTuple):
    """One way that a play ends: its finished `run`, or the reason that it was not made. It began in
    the state `start`, and `changed` has the values that it left otherwise."""

    chance: Fraction
    result: str
    run: Run | str
    start: State
    changed: Changed

    @property
    def text(self) -> str:
        """The play in words, or why it was not made."""
        return self.run if isinstance(self.run, str) else telling(self.run, self.result)

    @property
    def measures(self) -> Mapping[str, int]:
        if isinstance(self.run, str):
            return {}
        found = self.run.summary(self.start, self.run.new_state(), self.run.public_events())
        for key, value in self.changed.items():
            found[f"{key_name(key)} becomes {spell(value)}"] = True
        return found


Odds = dict[Hashable, Ending]


class Version:
    """One version's ways through a chart, each with its weight out of `whole`."""

    def __init__(self, chart: CompiledChart, state: State, feed: CountingWalk) -> None:
        self.chart, self.state = chart, state
        found, self.whole = ways(chart, state, feed)
        self.ways = [(weight, run, _changed(run, chart)) for weight, run in found]

    def chances(self, key: StateKey) -> dict[Value, Fraction]:
        """The chance that one value is changed to each thing."""
        weights: Counter[Value] = Counter()
        for weight, _, changed in self.ways:
            if key in changed:
                weights[sample(changed[key])] += weight
        return {value: Fraction(weight, self.whole) for value, weight in weights.items()}

    def odds(self) -> Odds:
        weights: dict[Hashable, int] = {}
        first: dict[Hashable, tuple[str, Run | str, State, Changed]] = {}
        for weight, run, changed in self.ways:
            key: Hashable
            if isinstance(run, RulesError):
                key = "refused" if isinstance(run, IllegalPlay) else "fails"
                first.setdefault(key, (key, run.diagnostics[0].message, self.state, {}))
            else:
                result = label(run, self.chart.name)
                values = {name: sample(value) for name, value in changed.items()}
                key = (result, run.ending(), frozenset(values.items()))
                first.setdefault(key, (result, run, self.state, values))
            weights[key] = weights.get(key, 0) + weight
        return {key: Ending(Fraction(weights[key], self.whole), *first[key]) for key in first}


def comparable(before: Version, after: Version) -> tuple[Odds, Odds]:
    """The odds of both, once the class is narrow enough for any of its members to stand for all."""
    everywhere = [changed for each in (before, after) for _, _, changed in each.ways if changed]
    left_open = [key for each in everywhere for key, value in each.items() if type(value) is Open]
    for key in dict.fromkeys(left_open):
        values = [each[key] for each in everywhere if key in each]
        unknown, *others = dict.fromkeys(each.unknown for each in values if type(each) is Open)
        if not others:
            unknown.split(_likeness(values))
        if others or before.chances(key) != after.chances(key):
            for value in values:
                decided(value)
    return before.odds(), after.odds()


def _likeness(values: Sequence[Value]) -> Callable[[Value], Hashable]:
    """Which of these are equal, for each value of the one unknown behind them."""

    def likeness(base: Value) -> Hashable:
        closed = [each.view(base) if type(each) is Open else each for each in values]
        return tuple(map(closed.index, closed))

    return likeness


def _changed(run: Run | RulesError, chart: CompiledChart) -> Changed:
    """Each value that a play left other than it was given. One that was not given counts whatever
    it is set to, since the two versions have different defaults for it."""
    found: Changed = {}
    if isinstance(run, RulesError) or not run.changes:
        return found
    olds = {key: old for key, old, _ in reversed(run.changes)}
    for key, new in {key: new for key, _, new in run.changes}.items():
        plainly = folded if chart.reach.stored[key[1]].kind.any_case else itself
        if type(new) is Open and new.unknown is olds[key].unknown:
            new = new.map(plainly) if plainly is folded else new
        else:
            new = plainly(decided(new))
        if olds[key].unknown.split(_differs(new, plainly)):
            found[key] = new
    return found


def _differs(new: Value, plainly: Callable[[Value], Value]) -> Callable[[Value], bool]:
    return lambda base: plainly(base) != (new.view(base) if type(new) is Open else new)
