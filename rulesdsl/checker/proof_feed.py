"""The feed of a proof. The situation, arguments, ratings, cards and answers are all left open."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Sequence
from itertools import product, starmap
from math import prod

from rulesdsl.diagnostics import Span
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.explorer import ONCE, Explorer
from rulesdsl.engine.expressions import Frame
from rulesdsl.engine.feeds import Circle, Need
from rulesdsl.engine.repeats import Circled
from rulesdsl.engine.run import Run, State
from rulesdsl.engine.unknowns import Open, combine, decided
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value
from rulesdsl.link import model as m

SITUATION = (None, "the situation")
KnownValues = dict[Hashable, Sequence[Value]]


class ProofFeed(Explorer):
    """`given` has each open rating by its key; `told` the arguments, and each answer to a question;
    `cards` each card that was needed, and `readings` each reading of one, as
    (card, roll, result).

    `calls` is the stack of (span, whether dice had been rolled), and `moves` that stack at each
    verb. `pending` counts the callers that still have something to do, and `results` has the result
    that each chart under way will go back to if it gives none.

    A first pass is rough: a roll against a rating simply goes either way, without learning which
    rating it took. That finds every fault, and some that cannot happen. So each is then looked for
    exactly, `within` the ratings and situation of the path that showed it.
    """

    def __init__(
        self, chart: CompiledChart, most_work: int, within: KnownValues | None = None
    ) -> None:
        self.chart = chart
        self.most_work = most_work
        self.within = within
        self.blends: dict[Hashable, tuple[Value, ...]] = {}
        self.situations = list(chart.new_run.situations(chart.waived))
        self.situational = {"", *(key for each in self.situations for key in each)}
        self.refuses = False
        self.returns: set[Hashable] = set()
        self.reached: set[Span] = set()
        super().__init__({})

    def restart(self) -> None:
        super().restart()
        self.given: dict[Hashable, Open] = {}
        self.needs: dict[Hashable, Need] = {}
        self.told: dict[str, list[Open]] = {}
        self.results: tuple[str | None, ...] = ()
        self.cards: dict[Hashable, Need] = {}
        self.readings: list[tuple[Need, Value, Open]] = []
        self.calls: list[tuple[Span, bool]] = []
        self.moves: list[list[tuple[Span, bool]]] = []
        self.pending = 0
        self.trying = 0
        # The `after` hooks that are waiting, and the names that they may read.
        self.sequel: tuple[Hashable, ...] = ()
        self.sequel_reads: set[str] = set()
        self.entered = 0
        self.blended = False
        self.situation: State | None = None

    def start(self) -> tuple[Run, Frame]:
        """A run whose situation is chosen only when something first looks at it."""
        run = self.chart.new_run({}, self)
        run.begin(self.chart.waived)
        return run, self.chart.frame(self)

    def unknown(self, key: tuple[Hashable, ...], values: Sequence[Value]) -> Open:
        """The open value that goes by `key` on this path."""
        if key not in self.given:
            self.given[key] = self.open(
                key, self.within.get(key, values) if self.within else values
            )
        return self.given[key]

    def forget(self, since: int) -> None:
        """Undo what was learnt after the first `since` splits, apart from the situation."""
        learnt = self.splits[since:]
        self.splits[since:] = [split for split in learnt if split[0].key is SITUATION]
        for unknown, values in reversed(learnt):
            if unknown.key is not SITUATION:
                unknown.values, self.blended = values, True

    def box(self) -> KnownValues:
        """What this path has learnt, apart from the dice."""
        return {key: value.unknown.values for key, value in self.given.items()}

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> Open | None:
        if self.within is not None or min(len(each.unknown.values) for each in operands) == 1:
            return None
        values = self.open(ONCE, (0,)).test(lambda _: self._blend(function, operands))
        self.blended |= bool(values)
        return self.open(None, values) if values else None

    def _blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> tuple[Value, ...]:
        """Every value that `function` can give; or none, to have the operands split exactly."""
        sides = tuple(
            tuple(dict.fromkeys(map(each.view, each.unknown.values))) for each in operands
        )
        self.work += sum(len(each.unknown.values) for each in operands)
        if min(map(len, sides)) > 1 and (function, sides) not in self.blends:
            self.work += prod(map(len, sides))
            if self.work > self.most_work:
                return ()
            try:
                self.blends[function, sides] = tuple(
                    dict.fromkeys(starmap(function, product(*sides)))
                )
            except Fault:
                self.blends[function, sides] = ()
        return self.blends.get((function, sides), ())

    def situate(self, run: Run, who: str | None = "") -> None:
        if self.situation is None and who in self.situational:
            choice = self.unknown(SITUATION, range(len(self.situations)))
            self.situation = self.situations[choice.decide()]
            run.state = {**run.state, **self.situation}
            run.begin(self.chart.waived)

    def missing(self, need: Need, span: Span | None) -> Value:
        if need.dice:
            self.cards[need.key] = need
            return self._card(need)
        if need.key in self.given:
            return self.given[need.key]
        if need.default is None:
            # `set` looks at the old value without needing one, and so brings this default itself.
            need = need._replace(default=self.chart.reach.stored[need.key[1]].default)
        self.needs[need.key] = need
        values = self.chart.reach.samples(need.kind)
        if need.kind.pattern:
            # In a state, a blank is the same as no value at all.
            values = tuple(each for each in values if each != "" or need.default == "")
        return self.unknown(need.key, values)

    def _card(self, need: Need) -> Callable[[Value], Value]:
        """Any card: each roll may give any result, though equal rolls give the same one. The
        rough pass does not look into whether two rolls are equal."""
        dice, exact = need.dice, self.within is not None
        assert dice

        def read(face: Value) -> Value:
            if not (face.test(dice.types.__contains__) if type(face) is Open else face in dice):
                return None
            for card, earlier, result in self.readings:
                if card.key == need.key:
                    if earlier is face or (exact and _equal(earlier, face)):
                        return result
                    self.blended = True
            result = self.open((*need.key, "a reading") if exact else None, need.kind.values)
            self.readings.append((need, face, result))
            return result

        return read

    def argument(self, need: Need) -> Value:
        name = need.key[1]
        value = self.unknown((None, "an argument", name), self.chart.reach.samples(need.kind))
        self.told[name] = [value]
        return value

    def answer(self, question: m.Ask, default: Value) -> Value:
        """Nobody answers, and every default stands; or one answer is given beforehand; or each
        asking may go any way. The last takes in the second, but for plays that it lets end, so the
        rough pass makes do with it."""
        name, kind = question.parameter.name, question.parameter.kind
        if not self.unknown((None, name, "answered"), (False, True)).decide():
            return default
        values = self.chart.reach.samples(kind)
        if self.within is not None and self.unknown((None, name, "once"), (True, False)).decide():
            answer = self.unknown((None, name, "the answer", values), values)
        else:
            answer = self.open(None, values)
        self.blended |= name in self.told
        self.told.setdefault(name, []).append(answer)
        return answer

    def keep(self, value: Open) -> Value:
        return value

    def again(self, circle: Circle | None, span: Span, progress: bool) -> None:
        # Where the roll surely can end, a second time round has nothing that the first lacked.
        if circle and circle.ends and not progress:
            raise Circled(circle, span)
        super().again(circle, span, progress)


def _equal(a: Value, b: Value) -> Value:
    return decided(combine(operator.eq, (a, b), False)) if Open in (type(a), type(b)) else a == b
