"""The making of one summary: states carried through a stretch, and merged after each stage."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from rulesdsl import limits
from rulesdsl.engine.arrivals import Ahead, Arrival, Shapes, rolls_in, standing
from rulesdsl.engine.explorer import Branching, Impossible, Path
from rulesdsl.engine.expressions import Frame
from rulesdsl.engine.footprints import RESULT
from rulesdsl.engine.passages import tellings_of, with_values
from rulesdsl.engine.repeats import Again, Endless, RollAgain
from rulesdsl.engine.run import Run, Stop
from rulesdsl.engine.steps import Dropped, Refused, Replaced
from rulesdsl.engine.summaries import Stage, Stretch, Summary
from rulesdsl.engine.unknowns import Open, Unknown
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value

if TYPE_CHECKING:
    from rulesdsl.engine.walk import Walk

# What tells states apart: what the steps ahead can see, and what else is to be reported.
StateId = tuple[Hashable, Hashable]
States = dict[StateId, Arrival]

_SIGNALS = (Fault, Refused, RollAgain, Stop, Dropped, Replaced)
_SURVEY_WORK = 20


class Survey:
    """It borrows the play that came to the stretch, and leaves it as it was. `ahead` is what may be
    looked at once the stretch is over."""

    __slots__ = ("ahead", "frame", "given", "run", "start", "stretch", "summary", "walk")

    def __init__(
        self, walk: Walk, stretch: Stretch, run: Run, frame: Frame, ahead: Ahead, summary: Summary
    ) -> None:
        self.walk, self.stretch, self.run, self.frame = walk, stretch, run, frame
        self.ahead, self.summary = ahead, summary
        self.given: dict[Unknown, Branching] = {each: each for each in summary.given}
        self.start = run.state, run.changes, run.busy, len(walk.trail)

    def make(self) -> None:
        walk, run, stretch = self.walk, self.run, self.stretch
        outer = walk.path, walk.ahead, walk.summary
        borrowed = run.events, run.trace, run.rolls, run.effort
        walk.summary, walk.path = self.summary, Path([], walk.weights.whole)
        walk.path.rolled = walk.blaming and outer[0].rolled
        walk.work += _SURVEY_WORK
        run.events, run.effort = (), 0
        first = Arrival(run, walk.path, self.summary.position)
        if stretch.lasting:
            first.locals = tuple((slot, self.frame[slot]) for slot in stretch.lasting)
        try:
            ends = self._rounds(first) if stretch.repeats else self._stages(first)
            self.summary.ends = list(ends.values())
        finally:
            walk.charge(stretch.stages[-1].span)
            self._go_to(first)
            walk.path, walk.ahead, walk.summary = outer
            run.events, run.trace, run.rolls, run.effort = borrowed

    def _stages(self, first: Arrival) -> States:
        """A way that is cut short goes straight to the ends."""
        walk, stages = self.walk, self.stretch.stages
        ends: States = {}
        states = [first]
        for stage in stages:
            reached: States = ends if stage is stages[-1] else {}
            try:
                for state in states:
                    self._try(stage, state, reached, ends)
            finally:
                walk.charge(stage.span)
                states = list(reached.values())
                if len(states) > len(walk.crowd):
                    walk.crowd = states
        return ends

    def _rounds(self, first: Arrival) -> States:
        (stage,) = self.stretch.stages
        ends: States = {}
        states: States = {}
        self._try(stage._replace(code=lambda run, frame: None), first, states, states)
        while states:
            again: States = {}
            for (seen, _), state in states.items():
                for key, each in self._round(stage, state, seen).items():
                    old = (again if type(each.value) is Again else ends).setdefault(key, each)
                    if old is not each:
                        old.add(each.weight, each.effort, each.rolled, self.walk.weights)
                        old.also_told(each.tellings)
            states = again
        return ends

    def _round(self, stage: Stage, state: Arrival, seen: Hashable) -> States:
        """Where one round leads. A way that comes back to the very state that it left is not
        followed round again: the weights say what becomes of it."""
        weights, onward = self.walk.weights, States()
        self._try(stage, state, onward, onward)
        back = [key for key, each in onward.items() if key[0] == seen and type(each.value) is Again]
        if back:
            circle, *others = map(onward.pop, back)
            for other in others:
                circle.weight = weights.either(circle.weight, other.weight)
            ways = [each.weight for each in onward.values()]
            shares, stuck = weights.leave(state.weight, circle.weight, ways)
            for each, share in zip(onward.values(), shares, strict=True):
                each.weight = share
            if stuck:
                span = circle.value.span
                circle.weight, circle.value, circle.signal = stuck, None, Endless(span)
                onward[seen, span] = circle
        return onward

    def _try(self, stage: Stage, state: Arrival, reached: States, ends: States) -> None:
        """Take one state through one stage, in every way."""
        walk, run, frame, ahead = self.walk, self.run, self.frame, self.ahead
        if stage.names:
            ahead = Ahead(ahead.names | stage.names, ahead.rolls, ahead.again)
        within = ahead._replace(again=True) if self.stretch.repeats else ahead
        for path in walk.paths(state.weight):
            self._go_to(state)
            path.suspect, walk.ahead = state.suspect, within
            if stage.slots and (rolls := rolls_in([frame[slot] for slot in stage.slots], walk)):
                walk.ahead = Ahead(within.names, within.rolls.union(rolls), within.again)
            try:
                value = stage.code(run, frame)
            except Impossible:
                continue
            except _SIGNALS as signal:
                self._arrive(ends, self.stretch.stages[-1], self.ahead, None, signal)
            else:
                self._arrive(reached, stage, ahead, value if self.stretch.midway else None, None)
            walk.work += run.effort - path.recalled

    def _go_to(self, state: Arrival) -> None:
        run, walk = self.run, self.walk
        run.state, run.changes, run.busy, mark = self.start
        run.events, run.trace, run.rolls, run.effort = [], [], [], 0
        if len(walk.trail) > mark:
            walk.undo(mark)
        state.take_up(run, self.frame, walk, self.summary.position, self.given)

    def _arrive(
        self, states: States, stage: Stage, ahead: Ahead, value: Value, signal: Exception | None
    ) -> None:
        """Add the path that has just ended to the state that it came to."""
        walk, run, given = self.walk, self.run, self.summary.given
        path, made = walk.path, run.changes[len(self.start[1]) :]
        changes = standing(made, ahead.names) if made and ahead.names else ()
        own = tuple([(slot, self.frame[slot]) for slot in stage.own]) if stage.own else ()
        gives = value.span if type(value) is Again else value
        shapes = held = None
        if changes or own or given or type(value) is Open:
            shapes = Shapes(walk, given)
            shape = shapes.of
            stored = [(key, shape(new), ahead.again and shape(old)) for key, old, new in changes]
            held = frozenset(stored), *[shape(each) for _, each in own]
            gives = shape(gives)
            if given:
                later = rolls_in([self.frame[slot] for slot in stage.slots], walk)
                live = {*ahead.rolls, *shapes.met, *later}
                held += tuple([each.values if each in live else None for each in given])
            held = held if changes or own or given else None
        position = run.position() if self.stretch.situational else None
        result = run.result if RESULT in ahead.names else walk.labelled(run.result)
        key = (
            (position, walk.heard(run.events) if run.events else None, result, run.over, held),
            (
                gives,
                signal and _identity(signal),
                walk.blaming and (path.rolled, path.suspect),
                walk.wordy and tellings_of(run.trace),
            ),
        )
        if old := states.get(key):
            old.add(path.weight, run.effort, path.rolled, walk.weights)
            if walk.tracing and len(old.tellings) <= limits.TELLINGS:
                old.also_told(tellings_of(run.trace))
            return
        states[key] = new = Arrival(run, path, position)
        new.signal, new.value, new.changes, new.locals = signal, value, changes, own
        if shapes and (shapes.tables or given):
            new.value = shapes.kept(value)
            new.changes, new.locals = (with_values(each, shapes.kept) for each in (changes, own))
            new.unknowns = {each: each.values for each in (*given, *shapes.met)}
        if walk.tracing:
            new.keep_trace(run, path)


def _identity(signal: Exception) -> object:
    if isinstance(signal, Fault):
        return type(signal), signal.code, signal.span
    if isinstance(signal, Refused):
        return signal.step.span
    return type(signal), getattr(signal, "span", None)
