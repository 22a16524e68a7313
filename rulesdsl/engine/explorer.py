"""Every way that one closure can go, found by running it again with recorded choices.

This is how a single step is tried. `walk` carries the results from one step to the next.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from rulesdsl.diagnostics import Span
from rulesdsl.dice import Dice
from rulesdsl.engine.feeds import Asker, Feed
from rulesdsl.engine.unknowns import Open, Unknown, View
from rulesdsl.engine.weights import Chances, Weight, Weights
from rulesdsl.kinds import Value

PATH_WORK = 20


class TooWide(Exception):
    """The work has passed its limit."""


class Impossible(Exception):
    """No input leads this way, so the path is given up."""


# One way on from a choice: what is found there, a detail, and the path's weight if it is taken.
Option = tuple[Value, Any, Weight]


class Fork:
    __slots__ = ("options", "taken")

    def __init__(self, options: Sequence[Option], taken: int) -> None:
        self.options = options
        self.taken = taken


class Path:
    """One try of a closure: the `choices` that it is to make, how many it has `made`, and its
    `weight` so far.

    It has `rolled` if any dice were. The rest serve proofs: the `inputs` read, `notes` for the
    command that shows a fault, and the `suspect` for one.
    """

    __slots__ = ("choices", "inputs", "made", "notes", "recalled", "rolled", "suspect", "weight")

    def __init__(self, choices: list[Fork], weight: Weight) -> None:
        self.choices = choices
        self.made = 0
        self.weight = weight
        self.rolled = False
        # How much of the play's effort was remembered, and so took no work.
        self.recalled = 0
        self.inputs: dict[Hashable, Open] = {}
        self.notes: tuple[Any, ...] = ()
        self.suspect: Any = None


class Branching(Unknown):
    """An unknown that makes a choice of its explorer's when it splits."""

    __slots__ = ("explorer",)

    def __init__(
        self,
        explorer: Explorer,
        key: Hashable,
        values: tuple[Value, ...],
        weights: Mapping[Value, int] | None,
    ) -> None:
        self.explorer, self.key, self.values, self.weights = explorer, key, values, weights

    def split(self, view: View) -> Value:
        if len(self.values) == 1:
            return view(self.values[0])
        explorer = self.explorer
        explorer.trail.append((self, self.values))
        found, self.values, _ = explorer.choose(Branching._groups, self, view)
        return found

    def narrow(self, values: tuple[Value, ...]) -> None:
        self.explorer.trail.append((self, self.values))
        self.values = values

    def _groups(self, view: View) -> list[Option]:
        explorer = self.explorer
        explorer.work += len(self.values)
        groups: defaultdict[Value, list[Value]] = defaultdict(list)
        for value in self.values:
            groups[view(value)].append(value)
        if len(groups) == 1:
            return [(next(iter(groups)), self.values, explorer.path.weight)]
        weights = explorer.weights.shares(explorer.path.weight, self, groups.values())
        return [
            (found, tuple(values), weight)
            for (found, values), weight in zip(groups.items(), weights, strict=True)
            if weight
        ]

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> Open | None:
        return self.explorer.blend(function, operands)

    def standing(self) -> tuple[bool, int]:
        return self.explorer.favours_rolls and self.weights is not None, len(self.values)

    def table(self, view: View, size: int) -> dict[Value, Value]:
        self.explorer.work += len(self.values) * size // 4
        return super().table(view, size)


class Explorer(Feed):
    """A feed whose rolls are open.

    `trail` has each unknown that was narrowed, with the values that it had before. `work` is
    counted, not timed, so that a limit on it is the same on every machine.
    """

    weights: Weights = Chances()
    # See Unknown.standing. A proof counts no chances, and so just splits whichever is smaller.
    favours_rolls = True

    def __init__(self, answers: Mapping[str, object], ask: Asker | None, most_work: int) -> None:
        super().__init__(answers, ask)
        self.path = Path([], self.weights.whole)
        self.trail: list[tuple[Unknown, tuple[Value, ...]]] = []
        self.work = 0
        self.most_work = most_work
        # If this is set, each new choice is made at random by it.
        self.draw: Callable[[], float] | None = None

    def paths(self, weight: Weight = None) -> Iterator[Path]:
        """Run the closure once for each item. Each starts with this weight, or the whole."""
        choices: list[Fork] = []
        while True:
            self.path = path = Path(choices, weight or self.weights.whole)
            yield path
            self.spend(PATH_WORK + 3 * path.made)
            while choices and choices[-1].taken + 1 == len(choices[-1].options):
                choices.pop()
            if not choices:
                return
            choices[-1].taken += 1

    def undo(self, mark: int) -> None:
        """Give back to the unknowns what they had when the trail was this long."""
        trail = self.trail
        while len(trail) > mark:
            unknown, values = trail.pop()
            unknown.values = values

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.most_work:
            raise TooWide

    def choose(self, options: Callable[..., Sequence[Option]], *arguments: Any) -> Option:
        """The option that this path takes. They are listed only when a path first comes here."""
        path = self.path
        if path.made == len(path.choices):
            listed = options(*arguments)
            if not listed:
                raise Impossible
            path.choices.append(Fork(listed, int(self.draw() * len(listed)) if self.draw else 0))
        choice = path.choices[path.made]
        path.made += 1
        option = choice.options[choice.taken]
        path.weight = option[2]
        return option

    def open(
        self, key: Hashable, values: tuple[Value, ...], weights: Mapping[Value, int] | None = None
    ) -> Open:
        return Open(Branching(self, key, values, weights))

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> Open | None:
        """See Unknown.blend."""
        return None

    def roll(self, dice: Dice, span: Span) -> Value:
        self.path.rolled = True
        return Open(Branching(self, None, dice.kind.values, dice.weights))
