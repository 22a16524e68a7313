"""Every class of situations in which two versions of a chart differ in one way.

Each version is walked once from each situation, with all its ratings left open, and the classes are
read off the `Contrast` of the two. Where that is too much work, classes are drawn at random, and
the dice are counted in each.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import prod
from typing import NamedTuple, TypedDict

from rulesdsl import limits
from rulesdsl.analysis.contrast import Contrast, Look, Shift
from rulesdsl.analysis.endings import Ending, Way
from rulesdsl.analysis.inputs import AcrossClasses, Inputs, WithinClass
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.diagrams import ALWAYS, Diagram, Variable
from rulesdsl.engine.explorer import PATH_WORK, Branching, Explorer, TooWide
from rulesdsl.engine.odds import walked, ways
from rulesdsl.engine.run import Run, State
from rulesdsl.engine.unknowns import Unknown
from rulesdsl.errors import CheckError, Fault, IllegalPlay, RulesError
from rulesdsl.kinds import Kind, Value
from rulesdsl.link import model as m

# Most classes can lie down one branch in ten, so a dozen probes would often miss them.
_PROBES = 40
_SAMPLE_SHARE = 8

Box = dict[str, frozenset[Value]]


class ListedEnding(TypedDict):
    probability: Fraction
    result: str
    text: str


Odds = dict[Ending, ListedEnding]


class Example(NamedTuple):
    """One situation, and the whole odds of each version in it."""

    situation: dict[str, Value]
    before: list[ListedEnding]
    after: list[ListedEnding]


class Case(NamedTuple):
    """In each situation of `box` the odds have these `shifts`, and a chance of `size` moves. A key
    that it lacks may have any value. The biggest case so far with its shifts has an `example`."""

    box: Box
    size: Fraction = Fraction()
    shifts: tuple[Shift, ...] = ()
    example: Example | None = None


class _Class(dict[Variable, Unknown]):
    """The values left to each input that has been looked at. Any other starts with `values`."""

    def __init__(
        self, explorer: Explorer, values: Callable[[Variable], tuple[Value, ...]] | None = None
    ) -> None:
        self._explorer, self._values = explorer, values
        # No class is ever widened again, so the record of narrowings need not grow.
        explorer.trail.clear()

    def __missing__(self, variable: Variable) -> Unknown:
        values = self._values(variable) if self._values else variable.values
        self[variable] = Branching(self._explorer, variable, values, None)
        return self[variable]

    def first_member(self) -> _Class:
        return _Class(self._explorer, lambda each: (self.get(each) or each).values[:1])


class Comparison:
    """Two versions of one chart, to be played in every situation.

    `given` narrows the situations, by key. `complete` is false if some were left untried.
    """

    def __init__(
        self, sides: Sequence[tuple[m.Program, m.Body]], given: Mapping[str, Value]
    ) -> None:
        self.charts = [CompiledChart(body, Compiler(program)) for program, body in sides]
        self.given = given
        self.complete = True
        self._hints = sides[1][0].vocabulary.hints
        # It holds the classes, and keeps count of all the work.
        self._classes = Explorer({}, None, limits.DIFF_WORK)
        self._biggest: dict[tuple[Shift, ...], Fraction] = {}
        waivers = {chart.waived for chart in self.charts}
        everywhere = list(self.charts[0].new_run.situations(any(waivers)))
        self.parts = list(dict.fromkeys(key for each in everywhere for key in each))
        kinds = {key: Kind(key, (_part(each, key) for each in everywhere)) for key in self.parts}
        self.situations = [
            each
            for each in everywhere
            if all(_part(each, key) == given[key] for key in self.parts if key in given)
        ]
        if len(waivers) == 1 and not any(chart.reach.situational for chart in self.charts):
            self.situations, self.parts = self.situations[:1], []
        self.inputs = Inputs(sides, given, self.parts)
        self.inputs.kinds |= kinds
        self.inputs.prospects.spend = self._classes.spend

    def cases(self) -> list[Case]:
        """The classes that differ, and those alike in which the play is allowed; or a sample."""
        with suppress(TooWide, CheckError):
            return list(self._every_case())
        self.complete, self._biggest = False, {}
        found: list[Case] = []
        # Even one situation can go too many ways to count.
        with suppress(TooWide, CheckError):
            found.extend(self._sample())
        return found

    def _every_case(self) -> Iterator[Case]:
        classes, feeds = self._classes, [AcrossClasses(self.inputs) for _ in self.charts]
        contrasts, to_come = [], 0
        for situation in self.situations:
            contrasts.append(self._contrast(situation, feeds))
            to_come += self._estimate(contrasts[-1])
            if classes.work + to_come > classes.most_work:
                raise TooWide
        for situation, contrast in zip(self.situations, contrasts, strict=True):
            for _ in classes.paths():
                yield from self._case(situation, contrast, _Class(classes))

    def _estimate(self, contrast: Contrast) -> int:
        """The work of going through every class, judged by a few that are drawn at random."""
        probe, work = Explorer({}, None, limits.DIFF_WORK), 0
        probe.draw = random.Random(0).random
        for _ in range(_PROBES):
            path, look = next(probe.paths()), self._looking(_Class(probe))
            if look(contrast.size):
                contrast.shifts(look)
            classes = prod(len(fork.options) for fork in path.choices)
            work += classes * (PATH_WORK + 3 * path.made)
        return work // _PROBES

    def _looking(self, within: _Class) -> Look:
        return partial(self.inputs.prospects.amount, within.__getitem__)

    def _sample(self) -> Iterator[Case]:
        classes, draw = self._classes, random.Random(0)
        classes.draw, classes.work, classes.most_work = draw.random, 0, 4 * limits.ODDS_WORK
        while classes.work < limits.DIFF_WORK / _SAMPLE_SHARE:
            next(classes.paths())
            situation, drawn = draw.choice(self.situations), _Class(classes)
            feeds = [WithinClass(self.inputs, drawn.__getitem__) for _ in self.charts]
            yield from self._case(situation, self._contrast(situation, feeds), drawn)

    def _contrast(self, situation: State, feeds: Sequence[WithinClass]) -> Contrast:
        old, new = (self._ways(c, situation, f) for c, f in zip(self.charts, feeds, strict=True))
        return Contrast(old, new, self.inputs.prospects, self._hints)

    def _ways(self, chart: CompiledChart, situation: State, feed: WithinClass) -> list[Way]:
        classes, worked = self._classes, feed.work
        found: list[tuple[Diagram, Run | RulesError]]
        try:
            if isinstance(feed, AcrossClasses):
                feed.most_work = worked + classes.most_work - classes.work
                found = walked(chart, situation, feed)
            else:
                counted, whole = ways(chart, situation, feed)
                constant = self.inputs.prospects.constant
                found = [(constant(Fraction(weight, whole)), run) for weight, run in counted]
        except IllegalPlay as error:
            found = [(ALWAYS, error)]
        except Fault as unshared:
            found = [(ALWAYS, CheckError.of(unshared.code, unshared.message))]
        feed.trail.clear()
        classes.spend(feed.work - worked + len(found))
        return [Way(chance, run, situation, chart, feed) for chance, run in found]

    def _case(self, situation: State, contrast: Contrast, within: _Class) -> Iterator[Case]:
        """The case of a class, which is narrowed until one case holds for all of it."""
        look = self._looking(within)
        if look(contrast.unshared):
            return
        if not (size := look(contrast.size)):
            if not look(contrast.refused):
                yield Case(self._box(situation, within))
            return
        if not (shifts := contrast.shifts(look)):
            contrast.narrow_to_outcomes(look)
            shifts = (_greatest_gain(*self._odds(situation, within.first_member())),)
        example = None
        if size > self._biggest.get(shifts, 0):
            self._biggest[shifts], example = size, self._example(situation, within)
        yield Case(self._box(situation, within), size, shifts, example)

    def _box(self, situation: State, within: _Class) -> Box:
        keys = self.inputs.keys
        box = {key: frozenset([_part(situation, key)]) for key in self.parts}
        box |= {key: frozenset(each.values) for each, key in keys.items() if key in self.given}
        return box | {keys[each]: frozenset(unknown.values) for each, unknown in within.items()}

    def _example(self, situation: State, within: _Class) -> Example:
        member = within.first_member()
        before, after = (
            sorted(odds.values(), key=lambda ending: ending["probability"], reverse=True)
            for odds in self._odds(situation, member)
        )
        values = {key: _part(situation, key) for key in self.parts}
        values |= {self.inputs.keys[each]: member[each].values[0] for each in [*member, *within]}
        return Example(values, before, after)

    def _odds(self, situation: State, member: _Class) -> Iterator[Odds]:
        """The odds of each version, where each input has just one value."""
        for chart in self.charts:
            odds: Odds = {}
            for way in self._ways(chart, situation, WithinClass(self.inputs, member.__getitem__)):
                olds = {each.variable: member[each.variable].values[0] for each in way.settings}
                ending = way.ending_for(olds)
                if ending not in odds:
                    odds[ending] = ListedEnding(
                        probability=Fraction(), result=ending.result, text=way.text
                    )
                odds[ending]["probability"] += self._looking(member)(way.chance)
            yield odds


def _greatest_gain(before: Odds, after: Odds) -> Shift:
    """Where no total shifts, the change is told by the outcome that has gained most."""
    was = {ending: listed["probability"] for ending, listed in before.items()}
    ending = max(after, key=lambda each: after[each]["probability"] - was.get(each, 0))
    now = after[ending]
    return Shift(f'"{now["text"]}"', was.get(ending, Fraction()), now["probability"])


def _part(situation: State, key: str) -> object:
    value: object = situation.get(key)
    return "open" if value is None else "occupied" if value == {} else value
