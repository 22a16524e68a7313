"""Every situation that two versions of a chart can tell apart, with the odds of each version.

One explorer holds the ratings, and splits them only when either version tests them. Within each of
its paths a walk counts the dice, so a whole class of situations costs one count.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import prod
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.analysis.endings import Odds, Version, comparable
from rulesdsl.diagnostics import Span
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.explorer import Explorer, Path, TooWide
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.odds import CountingWalk
from rulesdsl.engine.run import State
from rulesdsl.engine.unknowns import Open
from rulesdsl.errors import CheckError
from rulesdsl.kinds import Kind, Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import REQUIRED, Stored

NOT_GIVEN = "not given"
_PROBES = 40

Box = dict[str, frozenset[Value]]


class Input(NamedTuple):
    """A rating or state value; or one that is `passed` to the play, as an argument or answer."""

    name: str
    passed: bool


class Case(NamedTuple):
    """The situations in `box` have these odds. A key that it lacks may have any value."""

    box: Box
    before: Odds
    after: Odds


class _Unshared(Exception):
    """A play read something for which no value is left that both versions have."""


class _VersionDice(CountingWalk):
    """The dice of one version. What its rules leave open comes from the comparison."""

    def __init__(self, comparison: Comparison) -> None:
        super().__init__({}, None)
        self.comparison = comparison
        self._read: dict[Hashable, Open] = {}

    def missing(self, need: Need, span: Span | None) -> Value:
        known = need.key, need.default is None
        if known not in self._read:
            what = Input(need.key[1], False)
            self._read[known] = self.comparison.unknown(need.name, what, need.default)
        return self._read[known]

    def keep(self, value: Open, stored: Stored) -> Value:
        return value.decide() if value.unknown.key is None else value

    def argument(self, need: Need) -> Value:
        return self.comparison.unknown(need.name, Input(need.name, True), need.default)

    def answer(self, question: m.Ask, default: Value) -> Value:
        name, kind = question.parameter.name, question.parameter.kind
        answer = self.comparison.unknown(name, Input(name, True), REQUIRED)
        return answer if answer.test(lambda each: each != NOT_GIVEN and each in kind) else default


class Comparison:
    """Two versions of one chart, to be played in every situation.

    `given` narrows the situations, by key. `complete` is false if some were left untried.
    """

    def __init__(
        self, sides: Sequence[tuple[m.Program, m.Body]], given: Mapping[str, Value]
    ) -> None:
        self.charts = [CompiledChart(body, Compiler(program)) for program, body in sides]
        self.given = given
        self.ratings = Explorer({}, None, 2 * limits.DIFF_WORK)
        self.complete = True
        # The values that each key can have, and the same whoever's rating it is.
        self.kinds: dict[str, Kind] = {}
        self._shared = _shared_kinds(sides)
        self._open: dict[str, Open] = {}
        # For the case in hand: the ratings' path in each version, and the old one's work.
        self._paths: tuple[Path, ...] = ()
        self._old_work = 0
        waivers = {chart.waived for chart in self.charts}
        everywhere = list(self.charts[0].new_run.situations(any(waivers)))
        self.parts = list(dict.fromkeys(key for each in everywhere for key in each))
        for key in self.parts:
            self.kinds[key] = Kind(key, (_part(each, key) for each in everywhere))
        self.situations = [
            each
            for each in everywhere
            if all(_part(each, key) == given[key] for key in self.parts if key in given)
        ]
        if len(waivers) == 1 and not any(chart.reach.situational for chart in self.charts):
            self.situations, self.parts = self.situations[:1], []

    def unknown(self, key: str, what: Input, default: Value) -> Open:
        narrowed = self.given.get(key, ...)
        if what.passed and (key in self.parts or Input(key, False) in self._shared):
            key = f"the argument {key}"
        if key not in self._open:
            kind = self._shared[what]
            self.kinds[key] = kind
            values = kind.values if narrowed is ... else (narrowed,)
            if not values or (narrowed is not ... and narrowed not in kind):
                raise _Unshared
            self._open[key] = self.ratings.open(key, values)
        value = self._open[key]
        if default is REQUIRED or NOT_GIVEN not in self.kinds[key].types:
            return value
        return value.map(lambda each: default if each == NOT_GIVEN else each)

    def cases(self) -> Iterator[Case]:
        """Every class of situations; or, where a few probes show there are too many, a sample."""
        try:
            yield from filter(None, self._cases() if self.situations else ())
        except CheckError:
            # Even one situation can go too many ways to count.
            self.complete = False

    def _cases(self) -> Iterator[Case | None]:
        ratings = self.ratings
        ratings.draw, estimate = (draw := random.Random(0).random), 0
        for _ in range(_PROBES):
            ratings.work = 0
            next(self._each_case())
            # The old version is played once for all the classes that only the new one tells apart.
            old, new = (prod(len(fork.options) for fork in path.choices) for path in self._paths)
            estimate += old * (self._old_work + new * (ratings.work - self._old_work))
        ratings.draw, ratings.work = None, 0
        if estimate / _PROBES < limits.DIFF_WORK:
            with suppress(TooWide):
                yield from self._each_case()
                return
        self.complete, ratings.draw, ratings.work = False, draw, 0
        while ratings.work < limits.DIFF_WORK / 8:
            yield next(self._each_case())

    def _each_case(self) -> Iterator[Case | None]:
        """A case for each class of situations, or None for one that the versions do not share."""
        ratings, (old, new) = self.ratings, self.charts
        for outer in ratings.paths():
            self._open, self._paths = {}, (outer, Path([], None))
            situation = self.situations[
                ratings.open(None, tuple(range(len(self.situations)))).decide()
            ]
            before = self._played(old, situation)
            self._old_work = ratings.work
            if before is None:
                yield None
                continue
            ratings.trail.clear()
            opened = self._open
            for inner in ratings.paths():
                ratings.undo(0)
                self._open, self._paths = opened.copy(), (outer, inner)
                after = self._played(new, situation)
                yield self._case(situation, *comparable(before, after)) if after else None

    def _case(self, situation: State, before: Odds, after: Odds) -> Case:
        box = {key: frozenset([_part(situation, key)]) for key in self.parts}
        box |= {key: frozenset(value.unknown.values) for key, value in self._open.items()}
        return Case(box, before, after)

    def _played(self, chart: CompiledChart, state: State) -> Version | None:
        feed = _VersionDice(self)
        try:
            return Version(chart, state, feed)
        except _Unshared:
            self.ratings.work += 1
            return None
        finally:
            self.ratings.work += feed.work


def _part(situation: State, key: str) -> object:
    value: object = situation.get(key)
    return "open" if value is None else "occupied" if value == {} else value


def inputs_of(program: m.Program, chart: m.Body) -> dict[Input, tuple[Kind, Value]]:
    """The kind and default of all that a chart can read. A question's default is NOT_GIVEN."""
    reach = program.reach(chart)
    found = {Input(each.name, False): (each.kind, each.default) for each in reach.stored.values()}
    for name, kind, _, _ in reach.answers:
        # Two questions may share a name, and so take one answer between them.
        other = found.get(Input(name, True), (kind,))[0]
        wider = kind if kind.pattern else other
        found[Input(name, True)] = wider.like(other.values + kind.values), NOT_GIVEN
    return found | {Input(each.name, True): (each.kind, each.default) for each in chart.parameters}


def _shared_kinds(sides: Sequence[tuple[m.Program, m.Body]]) -> dict[Input, Kind]:
    """The values that both versions know, and `not given` where they might take that
    differently."""
    reaches = [program.reach(body) for program, body in sides]
    met = [value for reach in reaches for value in reach.met]
    strangers = len(reaches[0].patterned | reaches[1].patterned)
    found: dict[Input, list[tuple[Kind, Value]]] = {}
    for side in sides:
        for key, version in inputs_of(*side).items():
            found.setdefault(key, []).append(version)
    kinds = {}
    for key, versions in found.items():
        defaults = {default for _, default in versions}
        # A version that never reads a value still leaves it at its own default.
        declared = [(each.ratings | each.state).get(key.name) for each, _ in sides]
        defaults |= {each.default for each in declared if each and not key.passed} - {REQUIRED}
        values = [
            value
            for offered, _ in versions
            for value in offered.samples(met, strangers)
            if all(value in kind for kind, _ in versions)
            # In a state, a blank is the same as no value at all.
            and (value != "" or key.passed or "" in defaults)
        ]
        if REQUIRED not in defaults and (len(defaults) > 1 or NOT_GIVEN in defaults):
            values.append(NOT_GIVEN)
        kinds[key] = versions[-1][0].like(values)
    return kinds
