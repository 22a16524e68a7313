"""The walk as a proof uses it. Arguments, ratings, cards and answers are all left open, and a
state's weight is the set of them that can lead to it.

To stay quick it may *guess*, and let a value be anything that it could be by itself: a card read on
an open roll, a sum or comparison of two open values, a value that is stored, or all that a `repeat`
has set so far. A guess only adds ways, so it hides no fault. But it might show a way out of an
endless roll that is not there, so none is made where a roll may yet be made again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import Enum, auto
from itertools import product, starmap
from typing import Any, NamedTuple

from rulesdsl.checker.conditions import Condition, Conditions
from rulesdsl.checker.proof_cards import NO_SUCH_CARD, OpenCard
from rulesdsl.checker.proof_compiler import ProofCompiler, Suspect, culprit
from rulesdsl.diagnostics import Span
from rulesdsl.dice import Dice
from rulesdsl.engine.arrivals import standing
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.diagrams import ALWAYS, NEVER, Variable
from rulesdsl.engine.explorer import Impossible, Option
from rulesdsl.engine.expressions import Frame
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.run import Assignment, Event, Run, State
from rulesdsl.engine.steps import Refused
from rulesdsl.engine.summaries import Summary
from rulesdsl.engine.unknowns import Open
from rulesdsl.engine.walk import Walk
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import Stored

# Guessing `WHEN_WIDE` works exactly with two open values if one has no more values than this.
_NARROW = 16
# How many views of one stored value there may be before it is guessed; and before it is decided.
_FEW_VIEWS, _MANY_VIEWS = 6, 64
UNANSWERED, ONCE, EACH_TIME = _MANNERS = ("not answered", "answered once", "answered each time")


class Guessing(Enum):
    """How much a walk guesses. A proof tries these in order. `SPARINGLY` guesses only what a
    `repeat` has set, and what a studied card gives on a face."""

    FREELY = auto()
    WHEN_WIDE = auto()
    SPARINGLY = auto()
    NEVER = auto()


class Failure(NamedTuple):
    """One way that a play goes wrong, the inputs that it takes, and any line to `blame`."""

    fault: Fault
    blame: Span | None
    situation: State
    condition: Condition
    run: Run
    notes: tuple[Any, ...]

    @property
    def cause(self) -> Hashable:
        """What is known of it without laying blame."""
        return self.fault.code, self.fault.span

    @property
    def key(self) -> Hashable:
        """One line gets one report of a code."""
        return self.fault.code, self.blame and (self.blame.source.path, self.blame.line)


class ProofFeed(Walk):
    """The walk of one chart. It lays blame if its compiler does."""

    tracing = favours_rolls = False
    weights: Conditions

    def __init__(
        self,
        chart: CompiledChart,
        compiler: ProofCompiler,
        conditions: Conditions,
        most_work: int,
        guessing: Guessing,
    ) -> None:
        self.weights = conditions
        super().__init__({}, None, most_work)
        self.chart, self.compiler, self.guessing = chart, compiler, guessing
        self.blaming = compiler.blaming
        self._idle = chart.program.vocabulary.idle_results
        self._reactions = chart.program.reactions
        self._variables: dict[Hashable, Variable] = {}
        self._views: defaultdict[str, set[Hashable]] = defaultdict(set)

    def failures(self, situation: State) -> Iterator[Failure]:
        """Walk the chart from one situation."""
        chart = self.chart
        self.weights.spend = self.spend
        for path in self.paths():
            run, frame = chart.begun(situation, self)
            if fault := self._fault(run, frame):
                settling = path.suspect.span if path.suspect else chart.body.node.span
                blame = culprit(path.suspect, fault.span or settling)
                yield Failure(
                    fault, blame if self.blaming else None, situation, path.weight, run, path.notes
                )
            self.work += run.effort - path.recalled
            self.trail.clear()

    def _fault(self, run: Run, frame: Frame) -> Fault | None:
        try:
            self.chart.code(run, frame)
        except Impossible:
            return None
        except Refused as refusal:
            message = f"this can refuse the play after dice were rolled: {refusal.step.message}"
            mend = "put the same `needs` before the roll, or test with `if can ...` first"
            late = Fault("late-refusal", message, mend, refusal.step.span)
            return late if self.path.rolled else None
        except RecursionError:
            self.path.suspect = None
            return Fault("limit", "calls and hooks are nested too deep", "merge some rules")
        except Fault as fault:
            return None if fault.code == NO_SUCH_CARD else fault
        if run.result in self._idle and run.moves() is not None:
            message = f"this play is called {run.result}, though something happened"
            return Fault("idle-result", message, "give it another result, or take the move out")
        return None

    # ---- The walk

    def reach(self, place: object) -> None:
        reached = self.summary.reached
        reached[place] = self.weights.either(reached.get(place, NEVER), self.path.weight)

    def places(self) -> Iterator[m.Row | Span]:
        """The rows and branches that some play comes to, leaving out any that an earlier walk with
        the same summaries gave. A summary knows nothing of the inputs that its callers rule out, so
        those are handed down from the top."""
        weights, waiting = self.weights, [(self.summary, ALWAYS)]
        weights.spend = int
        while waiting:
            summary, condition = waiting.pop()
            summary.used = weights.either(summary.used or NEVER, condition)
            for place, needed in summary.reached.items():
                if not isinstance(place, Summary):
                    if weights.both(condition, needed):
                        yield place
                elif place.used != ALWAYS:
                    there = weights.both(condition, needed)
                    if new := weights.without(there, place.used or NEVER):
                        waiting.append((place, new))

    def heard(self, events: Sequence[Event]) -> Hashable:
        """Only the events that hooks wait for, and whether there are any at all."""
        return len(events) > 0 and tuple(
            [(each.name, each.arguments) for each in events if each.name in self._reactions]
        )

    def labelled(self, result: str | None) -> Hashable:
        """Only whether there is one, and whether it claims that nothing happened."""
        return result if result is None or result in self._idle else True

    def likelier(self, earlier: Suspect | None, later: Suspect | None) -> Suspect | None:
        return self.compiler.likelier(earlier, later)

    def keep(self, value: Open, stored: Stored) -> Value:
        """What is stored stays a view of its input or roll, which is one state for all its values.

        But views can multiply without end, so once there have been many it is guessed, or decided.
        """
        count, values, _ = self.choose(self._counted_view, value, stored)
        if self.may_guess() and self.guessing is Guessing.FREELY:
            if count > _FEW_VIEWS:
                return self.open(None, stored.kind.values if None in values else stored.kind.given)
            if value.unknown.key is None:
                return self.open(None, values)
        return value.decide() if count > max(len(stored.kind.values), _MANY_VIEWS) else value

    def loosen(self, run: Run, names: set[str]) -> None:
        """Between the rounds of a `repeat`, let what has been set be anything. Each round then
        starts from the same few states, however many rounds there are."""
        if self.may_guess_a_little():
            for key, _, new in standing(run.changes, frozenset(names)):
                kind = self.chart.reach.stored[key[1]].kind
                if not kind.pattern:
                    guess = self.open(None, kind.values)
                    run.changes += (Assignment(key, new, guess),)
                    run.put(key, guess)

    def _counted_view(self, value: Open, stored: Stored) -> list[Option]:
        """How many different views have been stored under this name, and the values of this one."""
        table, views = tuple(map(value.view, value.unknown.values)), self._views[stored.name]
        self.work += len(table) // 2
        # A text has more values than its kind lists, so it is never guessed.
        if not stored.kind.pattern:
            views.add((value.unknown.values, table))
        return [(len(views), tuple(dict.fromkeys(table)), self.path.weight)]

    def spoken(self, value: Value) -> Value:
        """A proof keeps no words, so it need not split on one."""
        return ""

    # ---- What is left open

    def input(
        self, name: Hashable, values: Callable[[], tuple[Value, ...]], default: Value
    ) -> Open:
        inputs = self.path.inputs
        if name not in inputs:
            if name not in self._variables:
                self._variables[name] = self.weights.variable(name, values())
            variable = self._variables[name]
            inputs[name] = self.open(variable, self.left_to(variable, default))
        return inputs[name]

    def left_to(self, variable: Variable, default: Value) -> tuple[Value, ...]:
        """The values to try for an input."""
        return variable.values

    def note(self, *record: Any) -> None:
        """What the command that shows a fault has to give. See `witness`."""

    def roll(self, dice: Dice, span: Span) -> Value:
        self.path.rolled = True
        return self.open(None, dice.kind.values, {})

    def missing(self, need: Need, span: Span | None) -> Value:
        if need.dice:
            return OpenCard(self, need)
        reach = self.chart.reach
        # `set` looks at the old value without needing one, and so brings a default of its own.
        default = reach.stored[need.key[1]].default

        def values() -> tuple[Value, ...]:
            # In a state, a blank is the same as no value at all.
            blank = "" if need.kind.pattern and default != "" else ...
            return tuple(each for each in reach.samples(need.kind) if each != blank)

        value = self.input(need.key, values, default)
        self.note("value", need._replace(default=default), value)
        return value

    def argument(self, need: Need) -> Value:
        name = "an argument", need.name
        value = self.input(name, lambda: self.chart.reach.samples(need.kind), need.default)
        self.note("argument", need, value)
        return value

    def answer(self, question: m.Ask, default: Value) -> Value:
        """Nobody answers, and every default stands; or one answer is given beforehand; or each
        asking may go any way."""
        name, values = question.parameter.name, self.chart.reach.samples(question.parameter.kind)
        manner = self.input(("a manner", name), lambda: _MANNERS, UNANSWERED).decide()
        if manner == UNANSWERED:
            return default
        if manner == ONCE:
            answer = self.input(("an answer", name, values), lambda: values, values[0])
        else:
            answer = self.open(None, values)
        self.note("answer", Need((None, name), question.parameter.kind), answer)
        return answer

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> Open | None:
        narrow = 1 if self.guessing is Guessing.FREELY else _NARROW
        if not self.may_guess() or min(len(each.unknown.values) for each in operands) <= narrow:
            return None
        values = self.choose(self._blended, function, operands)[0]
        return self.open(None, values) if values else None

    def _blended(self, function: Callable[..., Value], operands: Sequence[Open]) -> list[Option]:
        """Every value that `function` can give; or none, to have the operands split exactly."""
        a, b = (dict.fromkeys(map(each.view, each.unknown.values)) for each in operands)
        values: tuple[Value, ...] = ()
        if min(len(a), len(b)) > 1:
            self.spend(len(a) * len(b) // 4)
            try:
                values = tuple(dict.fromkeys(starmap(function, product(a, b))))
            except Fault:
                pass
        return [(values, None, self.path.weight)]

    @property
    def is_last_try(self) -> bool:
        return self.guessing is Guessing.NEVER

    def may_guess(self) -> bool:
        return self.guessing in (Guessing.FREELY, Guessing.WHEN_WIDE) and not self.ahead.again

    def may_guess_a_little(self) -> bool:
        return not (self.is_last_try or self.ahead.again)
