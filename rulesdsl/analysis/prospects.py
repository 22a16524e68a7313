"""The weights of a diff: a chance that depends on the inputs, such as "15/64 if first.sp is C or
better, else 5/64". Each is a decision diagram with fractions at its ends."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from rulesdsl.engine.diagrams import ALWAYS, END, NEVER, Diagram, Diagrams, Variable
from rulesdsl.engine.unknowns import Unknown
from rulesdsl.kinds import Value

_ARITHMETIC_WORK = 4


class Prospects(Diagrams):
    """The `Weights` of diffs. `NEVER` is 0 and `ALWAYS` is 1."""

    # Classes of situations are read off from the top, and are fewest in the order of play:
    # which fielder it is, and then his arm.
    newest_first = False

    def __init__(self) -> None:
        super().__init__()
        self._amounts = {NEVER: Fraction(0), ALWAYS: Fraction(1)}
        self._ends = {(0, 1): NEVER, (1, 1): ALWAYS}
        self._branches: dict[Diagram, tuple[Variable, Callable[[Value], Diagram]]] = {}

    def constant(self, amount: Fraction) -> Diagram:
        number = self._ends.setdefault(amount.as_integer_ratio(), len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(END)
            self._amounts[number] = amount
        return number

    def place_of(self, variable: Variable) -> Diagram:
        """Which of its values an input has, counting from 0."""
        if variable not in self._answers:
            bits = enumerate(variable.bits.values())
            edges = {self.constant(Fraction(place)): bit for place, bit in bits}
            self._answers[variable] = self._node(variable.level, edges)
        return self._answers[variable]

    def amount(self, unknown_for: Callable[[Variable], Unknown], diagram: Diagram) -> Fraction:
        """What a diagram comes to, splitting each input that it tests on the way."""
        while diagram not in self._amounts:
            variable, branch = self._branches.get(diagram) or self._branching(diagram)
            diagram = unknown_for(variable).split(branch)
        return self._amounts[diagram]

    def _branching(self, diagram: Diagram) -> tuple[Variable, Callable[[Value], Diagram]]:
        level, edges = self._nodes[diagram]
        variable = next(each for each in self._variables.values() if each.level == level)
        self.spend(len(variable.values) * len(edges) // 8)
        table = {v: rest for rest, bits in edges for v, bit in variable.bits.items() if bit & bits}
        self._branches[diagram] = variable, table.__getitem__
        return self._branches[diagram]

    # ---- Arithmetic, done for all inputs at once

    def both(self, first: Diagram, then: Diagram) -> Diagram:
        low, high = (first, then) if first < then else (then, first)
        if low <= ALWAYS:
            return low and high
        return self._worked(Prospects.both, Fraction.__mul__, low, high)

    def either(self, one: Diagram, other: Diagram) -> Diagram:
        low, high = (one, other) if one < other else (other, one)
        return self._worked(Prospects.either, Fraction.__add__, low, high) if low else high

    def minus(self, one: Diagram, other: Diagram) -> Diagram:
        if one == other or not other:
            return NEVER if other else one
        return self._worked(Prospects.minus, Fraction.__sub__, one, other)

    def over(self, one: Diagram, other: Diagram) -> Diagram:
        """One divided by the other, or 0 where that is 0."""
        if not (one and other):
            return NEVER
        return self._worked(Prospects.over, Fraction.__truediv__, one, other)

    def excess(self, one: Diagram, other: Diagram) -> Diagram:
        """By how much one is above the other, or 0."""
        if one == other:
            return NEVER
        return self._worked(Prospects.excess, lambda a, b: max(a, b) - b, one, other)

    def wherever(self, diagram: Diagram) -> Diagram:
        """1 where a diagram is not 0."""
        return self.over(diagram, diagram)

    def _worked(
        self,
        how: Callable[[Prospects, Diagram, Diagram], Diagram],
        at_ends: Callable[[Fraction, Fraction], Fraction],
        a: Diagram,
        b: Diagram,
    ) -> Diagram:
        if (found := self._answers.get((how, a, b))) is not None:
            return found
        if a not in self._amounts or b not in self._amounts:
            return self._combined(how, a, b)
        self.spend(_ARITHMETIC_WORK)
        self._answers[how, a, b] = self.constant(at_ends(self._amounts[a], self._amounts[b]))
        return self._answers[how, a, b]

    # ---- What the walk asks of weights

    def shares(
        self, weight: Diagram, unknown: Unknown, groups: Iterable[Sequence[Value]]
    ) -> list[Diagram]:
        if isinstance(unknown.key, Variable):
            return [self.both(weight, self.among(unknown.key, group)) for group in groups]
        assert unknown.weights
        parts = [sum(map(unknown.weights.__getitem__, group)) for group in groups]
        whole = sum(parts)
        return [self.both(weight, self.constant(Fraction(part, whole))) for part in parts]

    def leave(
        self, start: Diagram, back: Diagram, onward: list[Diagram]
    ) -> tuple[list[Diagram], Diagram]:
        """The chance of coming back is shared among the ways onward, for inputs that have any."""
        leaving = self.minus(start, back)
        scale = self.over(start, leaving)
        stuck = self.minus(start, self.both(start, self.wherever(leaving)))
        return [self.both(each, scale) for each in onward], stuck
