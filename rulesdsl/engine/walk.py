"""The walk: weighted states carried forward through the steps, and equal ones merged after each.

docs/analysis.md describes it. In short: a play that comes to a *stretch* of steps makes one choice,
among the different states that the stretch can end in. A `survey` works those out once, and they
are remembered as a *summary* for any play that comes there in a like state.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from rulesdsl.diagnostics import Span
from rulesdsl.engine.arrivals import Ahead, Arrival, Shapes, rolls_in
from rulesdsl.engine.explorer import Branching, Explorer, Option
from rulesdsl.engine.expressions import Frame
from rulesdsl.engine.feeds import Asker
from rulesdsl.engine.footprints import RESULT
from rulesdsl.engine.run import Event, Run, StateKey
from rulesdsl.engine.summaries import Stretch, Summary
from rulesdsl.engine.survey import Survey
from rulesdsl.engine.unknowns import Open
from rulesdsl.kinds import Value

_NO_ROLLS: frozenset[Branching] = frozenset()


class Walk(Explorer):
    """An explorer for the closures of a `WalkCompiler`.

    `ahead` is what may be looked at after the stage in hand, and `summary` the one being made.
    `costs` has the work of each stage, by its place, and `crowd` is the most states
    that it has held at once. Those say what was too wide, if it runs out of work.
    """

    # Whether it keeps rolls, rows and words.
    tracing = True
    # Whether it keeps apart ways that say different things.
    wordy = False
    # Whether it keeps apart ways that would lay a fault to different lines.
    blaming = False

    def __init__(self, answers: Mapping[str, object], ask: Asker | None, most_work: int) -> None:
        super().__init__(answers, ask, most_work)
        self.ahead = Ahead(frozenset())
        self.summary = Summary()
        self.summaries: dict[Hashable, Summary] = {}
        self.costs: defaultdict[Span | None, int] = defaultdict(int)
        self._counted = 0
        self.crowd: list[Arrival] = []

    def charge(self, place: Span | None) -> None:
        """Put down to a stage the work done since the last charge."""
        self.costs[place] += self.work - self._counted
        self._counted = self.work

    # ---- What a use of the walk may refine

    def reach(self, place: object) -> None:
        """The path has come to a place that is watched, or uses a summary."""

    def heard(self, events: Sequence[Event]) -> Hashable:
        """As much of some events as matters."""
        return tuple(events)

    def labelled(self, result: str | None) -> Hashable:
        """As much of a result as matters, if no step ahead reads it."""
        return result

    def likelier(self, earlier: Any, later: Any) -> Any:
        """Which of two suspects a path keeps."""

    # ---- Going through a stretch

    def through(self, stretch: Stretch, run: Run, frame: Frame) -> Value:
        """Take the play to one of the stretch's ends, and give the value or raise the signal."""
        summary, end, _ = self.choose(self._ends, stretch, run, frame)
        given = {}
        if summary.given:
            own = rolls_in(_visible(stretch, run, frame)[0], self)
            given = dict(zip(summary.given, own, strict=True))
        result = run.result
        value = end.take_up(run, frame, self, summary.position, given)
        if not stretch.labels:
            run.result = result
        if end.suspect:
            self.path.suspect = self.likelier(self.path.suspect, end.suspect)
        if end.effort:
            run.spend(0, stretch.stages[0].span)
        if end.signal:
            raise end.signal.with_traceback(None)
        return value

    def _ends(self, stretch: Stretch, run: Run, frame: Frame) -> list[Option]:
        summary = self._summary(stretch, run, frame)
        self.reach(summary)
        self.work += len(summary.ends)
        both, start = self.weights.both, self.path.weight
        return [
            (summary, end, weight) for end in summary.ends if (weight := both(start, end.weight))
        ]

    def _summary(self, stretch: Stretch, run: Run, frame: Frame) -> Summary:
        """A summary serves any play that is alike in all that the stretch can see, and of which the
        same things may be looked at afterwards."""
        values, keys = _visible(stretch, run, frame)
        given: list[Branching] = []
        if Open in map(type, values):
            given = rolls_in(values, self)
            values = list(map(Shapes(self, given).of, values))
        ahead = self._after(stretch, run, given)
        position = run.position() if stretch.situational else None
        result: Hashable = run.result
        if RESULT not in stretch.names and RESULT not in ahead.names:
            result = stretch.labels and self.labelled(run.result)
        key = (
            stretch.identity,
            position or (stretch.counts_heads and run.present()),
            (result, run.over, run.busy, self.blaming and self.path.rolled, keys, *values),
            (ahead.names, ahead.again),
            tuple([(each.values, each in ahead.rolls) for each in given]) if given else (),
        )
        summary = self.summaries.get(key)
        if summary is None:
            summary = Summary(position, given)
            Survey(self, stretch, run, frame, ahead, summary).make()
            self.summaries[key] = summary
        return summary

    def _after(self, stretch: Stretch, run: Run, given: list[Branching]) -> Ahead:
        """Of what a stretch touches, what may be looked at once it is over."""
        outer = self.ahead
        names = stretch.names if stretch.midway else stretch.names & outer.names
        if stretch.labels and (stretch.midway or RESULT in outer.names):
            names |= {RESULT}
        rolls = frozenset(given) if given else _NO_ROLLS
        if given and not stretch.midway:
            rolls &= outer.rolls.union(rolls_in([change.new for change in run.changes], self))
        return Ahead(names, rolls, outer.again)


def _visible(stretch: Stretch, run: Run, frame: Frame) -> tuple[list[Value], tuple[StateKey, ...]]:
    """The values that a stretch can see, of those that plays differ in: first its slots, and then
    what has been set, of which the keys are given too."""
    values = [frame[slot] for slot in stretch.slots]
    if not (run.changes and stretch.names):
        return values, ()
    stored = {key: new for key, _, new in run.changes if key[1] in stretch.names}
    return [*values, *stored.values()], tuple(stored)
