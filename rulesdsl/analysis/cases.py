"""Every situation that two versions of a chart can tell apart, with the odds of each version.

One explorer holds the ratings, and splits them only when either version tests them. Within each
of its paths a second explorer counts the dice, so a whole class of situations costs one count.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.engine.charts import Chart
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.explorer import Explorer
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.odds import endings
from rulesdsl.engine.plays import label, telling
from rulesdsl.engine.run import Run, State
from rulesdsl.engine.unknowns import Open
from rulesdsl.errors import CheckError, IllegalPlay
from rulesdsl.kinds import Kind, Value, spell
from rulesdsl.link import model as m
from rulesdsl.vocabulary import REQUIRED

NOT_GIVEN = "not given"
_PROBES = 12

Box = dict[str, frozenset[Value]]


class Ending(NamedTuple):
    chance: Fraction
    result: str
    run: Run | str
    measures: Mapping[str, int]

    @property
    def text(self) -> str:
        """The play in words, or why it was not made."""
        return self.run if isinstance(self.run, str) else telling(self.run, self.result)


Odds = dict[Hashable, Ending]


class Case(NamedTuple):
    """The situations in `box` have these odds. A key that it lacks may have any value."""

    box: Box
    before: Odds
    after: Odds


class _Counting(Explorer):
    """The dice of one version. What its rules leave open comes from the comparison."""

    def __init__(self, comparison: Comparison) -> None:
        super().__init__({})
        self.comparison = comparison

    def missing(self, need: Need, span: Span | None) -> Value:
        return self.comparison.unknown(need.name, need.key[1], need.default)

    def argument(self, need: Need) -> Value:
        return self.missing(need, None)

    def answer(self, question: m.Question, default: Value) -> Value:
        answer = self.comparison.unknown(question.parameter.name, question.parameter.name, REQUIRED)
        return default if answer.test(NOT_GIVEN.__eq__) is True else answer


class Comparison:
    """`given` narrows the situations, by key. `complete` is false if only a sample was tried."""

    def __init__(
        self, sides: Sequence[tuple[m.Program, m.Body]], given: Mapping[str, Value]
    ) -> None:
        self.charts = [Chart(body, Compiler(program)) for program, body in sides]
        self.given = given
        self.ratings = Explorer({})
        self.complete = True
        # The values that each key can have, and the same by the name of the rating alone.
        self.kinds: dict[str, Kind] = {}
        self._by_name = _shared_kinds(sides)
        self._open: dict[str, Open] = {}
        everywhere = list(self.charts[0].new_run.situations(all(c.waived for c in self.charts)))
        self.parts = list(dict.fromkeys(key for each in everywhere for key in each))
        for key in self.parts:
            self.kinds[key] = Kind(key, (_part(each, key) for each in everywhere))
        self.situations = [
            each
            for each in everywhere
            if all(_part(each, key) == given[key] for key in self.parts if key in given)
        ]
        if not any(program.reach(body).situational for program, body in sides):
            self.situations, self.parts = self.situations[:1], []

    def unknown(self, key: str, name: str, default: Value) -> Open:
        if key not in self._open:
            kind = self.kinds[key] = self._by_name[name]
            values = [self.given[key]] if key in self.given else kind.values
            self._open[key] = self.ratings.open(key, values)
        value = self._open[key]
        if default is REQUIRED or NOT_GIVEN not in self.kinds[key].types:
            return value
        return value.map(lambda each: default if each == NOT_GIVEN else each)

    def cases(self) -> Iterator[Case]:
        """Every class of situations; or, where a few probes show there are too many, a sample."""
        ratings, draw = self.ratings, random.Random(0).random
        estimate = 0
        for _ in range(_PROBES):
            work = ratings.work
            ratings.wander(draw)
            self._case()
            estimate += (ratings.work - work) * prod(len(each.groups) for each in ratings.choices)
        ratings.wander(None)
        ratings.work = 0
        if estimate / _PROBES < limits.DIFF_WORK:
            for _ in ratings.paths():
                yield self._case()
                if ratings.work > 2 * limits.DIFF_WORK:
                    break
            else:
                return
        self.complete, ratings.work = False, 0
        while ratings.work < limits.DIFF_WORK / 8:
            ratings.wander(draw)
            yield self._case()

    def _case(self) -> Case:
        self._open = {}
        situation = self.situations[self.ratings.open(None, range(len(self.situations))).decide()]
        before, after = (self._odds(chart, situation) for chart in self.charts)
        box = {key: frozenset([_part(situation, key)]) for key in self.parts}
        box |= {key: frozenset(value.cell.values) for key, value in self._open.items()}
        return Case(box, before, after)

    def _odds(self, chart: Chart, state: State) -> Odds:
        feed, odds = _Counting(self), Odds()
        try:
            paths, whole = endings(chart, state, feed)
        except (IllegalPlay, CheckError) as error:
            result = "refused" if isinstance(error, IllegalPlay) else "fails"
            return {result: Ending(Fraction(1), result, error.diagnostics[0].message, {})}
        finally:
            self.ratings.work += feed.work
        for weight, run in paths:
            result, events, chance = (
                label(run, chart.name),
                run.public_events(),
                Fraction(weight, whole),
            )
            sets = {key: new for key, _, new in run.changes}
            olds = {key: old for key, old, _ in reversed(run.changes)}
            changed = frozenset(item for item in sets.items() if not _equal(olds[item[0]], item[1]))
            key = (result, run.ending(), changed)
            if key in odds:
                odds[key] = odds[key]._replace(chance=odds[key].chance + chance)
            else:
                measures = run.summary(state, run.new_state(), events)
                for (who, name), value in changed:
                    measures[f"{'.'.join(filter(None, (who, name)))} becomes {spell(value)}"] = True
                odds[key] = Ending(chance, result, run, measures)
        return odds


def _equal(old: Value, new: Value) -> Value:
    return old.test(lambda value: value == new) if type(old) is Open else old == new


def _part(situation: State, key: str) -> Any:
    value = situation.get(key)
    return "open" if value is None else "occupied" if value == {} else value


def declared(program: m.Program, chart: m.Body) -> list[tuple[str, Kind, Value]]:
    """The name, kind and default of each argument and rating that a chart can read."""
    stored = program.reach(chart).stored.values()
    return [each[:3] for each in chart.parameters] + [each[:3] for each in stored]


def _shared_kinds(sides: Sequence[tuple[m.Program, m.Body]]) -> dict[str, Kind]:
    """The values that both versions know, and `not given` where they would take that
    differently."""
    found: dict[str, list[tuple[Kind, Value]]] = {}
    for program, body in sides:
        reach = program.reach(body)
        for name, kind, default in declared(program, body):
            found.setdefault(name, []).append((kind, default))
        for name, question in reach.questions.items():
            found.setdefault(name, []).extend([(question.parameter.kind, x) for x in (0, 1)])
    kinds = {}
    for name, versions in found.items():
        offered = (value for kind, _ in versions for value in kind.values)
        values = [
            value
            for value in offered
            if all(value in kind or value is None is default for kind, default in versions)
        ]
        defaults = {default for _, default in versions}
        unsaid = [NOT_GIVEN] * (len(defaults) > 1 and REQUIRED not in defaults)
        kinds[name] = versions[-1][0].like([*(values or versions[-1][0].values), *unsaid])
    return kinds
