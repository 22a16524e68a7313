"""Every way that a play can go, found by replaying it with recorded choices."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rulesdsl.diagnostics import Span
from rulesdsl.dice import Dice
from rulesdsl.engine.feeds import Asker, Circle, Feed
from rulesdsl.engine.repeats import Circled
from rulesdsl.engine.unknowns import Open, Unknown, View
from rulesdsl.kinds import Value

# The key of an unknown whose one value is to be viewed once, and then recalled by each replay.
ONCE = object()


class _Split:
    """The groups that an unknown split into, each (what the view gave, values, weight)."""

    __slots__ = ("groups", "taken", "total")

    def __init__(self, unknown: Unknown, view: View) -> None:
        groups: defaultdict[Value, list[Value]] = defaultdict(list)
        for value in unknown.values:
            groups[view(value)].append(value)
        weights = unknown.weights
        if weights is None:
            self.groups, self.total = [(key, values, 1) for key, values in groups.items()], 1
        else:
            weigh = weights.__getitem__
            self.groups = [(key, each, sum(map(weigh, each))) for key, each in groups.items()]
            self.total = sum(map(weigh, unknown.values))
        self.taken = 0


class _Branching(Unknown):
    __slots__ = ("explorer", "index")

    explorer: Explorer
    index: int

    def split(self, view: View) -> Value:
        if len(self.values) == 1 and self.key is not ONCE:
            return view(self.values[0])
        explorer = self.explorer
        choices, position = explorer.choices, explorer.position
        if position == len(choices):
            choices.append(_Split(self, view))
            explorer.work += len(self.values)
            if explorer.draw:
                choices[-1].taken = int(explorer.draw() * len(choices[-1].groups))
        choice = choices[position]
        explorer.position = position + 1
        found, values, weight = choice.groups[choice.taken]
        if len(choice.groups) > 1:
            explorer.numerator *= weight
            explorer.denominator *= choice.total
            explorer.splits.append((self, self.values))
            self.values = values
        return found

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> Open | None:
        return self.explorer.blend(function, operands)

    def table(self, view: View, size: int) -> dict[Value, Value]:
        self.explorer.work += len(self.values) * size // 4
        return super().table(view, size)


class Explorer(Feed):
    """A feed whose rolls are open. `paths` restarts it once for each way that they can split.

    `work` is counted, not timed, so that a limit on it is the same on every machine.
    """

    def __init__(self, answers: Mapping[str, object], ask: Asker | None = None) -> None:
        super().__init__(answers, ask)
        self.choices: list[_Split] = []
        self.work = 0
        self.draw: Callable[[], float] | None = None
        self.restart()

    def restart(self) -> None:
        self.position = 0
        self.numerator = self.denominator = 1
        self.opened = 0
        # Each unknown that was narrowed, with the values that it had before.
        self.splits: list[tuple[_Branching, Sequence[Value]]] = []
        self.circles: list[Circle] = []

    def paths(self) -> Iterator[None]:
        """Play the chart once for each item."""
        choices = self.choices
        while True:
            yield
            self.work += 20 + 3 * self.position
            while choices and choices[-1].taken + 1 == len(choices[-1].groups):
                choices.pop()
            if not choices:
                return
            choices[-1].taken += 1
            self.restart()

    def wander(self, draw: Callable[[], float] | None) -> None:
        """Start afresh, on one path picked by `draw`; or with None, on the first of them all."""
        self.choices.clear()
        self.draw = draw
        self.restart()

    def open(
        self, key: Hashable, values: Sequence[Value], weights: Mapping[Value, int] | None = None
    ) -> Open:
        unknown = _Branching()
        unknown.key, unknown.values, unknown.weights = key, values, weights
        unknown.explorer, unknown.index = self, self.opened
        self.opened += 1
        return Open(unknown)

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> Open | None:
        """See Unknown.blend."""
        return None

    def roll(self, dice: Dice, span: Span) -> Value:
        return self.open(None, dice.kind.values, dice.weights)

    def mark(self, ends: bool) -> Circle:
        key = (len(self.circles), *[choice.taken for choice in self.choices[: self.position]])
        chance = self.numerator, self.denominator
        self.circles.append(Circle(key, chance, self.opened, len(self.splits), ends))
        return self.circles[-1]

    def again(self, circle: Circle | None, span: Span, progress: bool) -> None:
        """Give the path up, unless it learnt something that the next time round would use."""
        assert circle
        if not progress and not any(
            self.lasts(unknown, circle) for unknown, _ in self.splits[circle.splits :]
        ):
            raise Circled(circle, span)

    def lasts(self, unknown: _Branching, circle: Circle) -> bool:
        return unknown.key is not None or unknown.index < circle.unknowns


# Where one replay ended: its chance as two numbers, the circles that it entered, the key of the one
# that it came back to if it did, and its run, its error, or the span of that `roll again`.
Path = tuple[int, int, list[Circle], Hashable, Any]


def renormalise(paths: list[Path], endless: Callable[[Any], Exception]) -> list[Path]:
    """Share the chance of rolling again among the paths that left that roll, innermost first.

    Where none leaves, those that came back end in the error that `endless` makes of their span.
    """
    chances = [Fraction(*path[:2]) for path in paths]
    members: dict[Circle, list[int]] = {}
    for index, path in enumerate(paths):
        for circle in path[2]:
            members.setdefault(circle, []).append(index)
    for circle, indexes in reversed(members.items()):
        back = [index for index in indexes if paths[index][3] == circle.key]
        if not back:
            continue
        whole = Fraction(*circle.chance)
        leaving = whole - sum(chances[index] for index in back)
        if not leaving:
            for index in back:
                paths[index] = (*paths[index][:3], None, endless(paths[index][4]))
            continue
        for index in indexes:
            chances[index] *= 0 if paths[index][3] == circle.key else whole / leaving
    return [(*c.as_integer_ratio(), *p[2:]) for p, c in zip(paths, chances, strict=True) if c]
