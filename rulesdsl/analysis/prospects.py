"""The weights of a diff: a chance that depends on the inputs, such as "15/64 if first.sp is C or
better, else 5/64". Each is a decision diagram with fractions at its ends."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache

from rulesdsl.engine.diagrams import ALL_VALUES, ALWAYS, END, NEVER, Diagram, Diagrams, Variable
from rulesdsl.engine.unknowns import Unknown
from rulesdsl.kinds import Value

_ARITHMETIC_WORK = 4

# A class of situations: the values that each input has in it. One that it lacks may have any.
Region = dict[Variable, frozenset[Value]]
# What a diagram comes to in the class in hand.
Look = Callable[[Diagram], Fraction]


class Prospects(Diagrams):
    """The `Weights` of diffs. `NEVER` is 0 and `ALWAYS` is 1."""

    # Classes of situations are read off from the top, and are fewest in the order of play:
    # which fielder it is, and then his arm.
    newest_first = False

    def clear(self) -> None:
        super().clear()
        self._amounts = {NEVER: Fraction(0), ALWAYS: Fraction(1)}
        self._ends = {(0, 1): NEVER, (1, 1): ALWAYS}
        self._tests: dict[Diagram, tuple[Variable, dict[Diagram, frozenset[Value]]]] = {}
        self._counts: dict[Diagram, int] = {}

    def constant(self, amount: Fraction) -> Diagram:
        number = self._ends.setdefault(amount.as_integer_ratio(), len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(END)
            self._amounts[number] = amount
        return number

    def table(self, variable: Variable, numbers: Mapping[Value, int]) -> Diagram:
        """A number for each value of an input; 0 for any that is left out."""
        self.spend(len(variable.values))
        edges = defaultdict[int, int](int)
        for value, bit in variable.bits.items():
            edges[numbers.get(value, 0)] |= bit
        return self._node(variable.level, {self.constant(Fraction(n)): edges[n] for n in edges})

    # ---- Reading a diagram

    def amount(self, unknown_for: Callable[[Variable], Unknown], diagram: Diagram) -> Fraction:
        """What a diagram comes to, splitting each input that it tests on the way."""
        while diagram not in self._amounts:
            variable, edges = self._test(diagram)
            leads = {value: rest for rest, values in edges.items() for value in values}
            diagram = unknown_for(variable).split(leads.__getitem__)
        return self._amounts[diagram]

    def count(self, diagram: Diagram) -> int:
        """How many `regions` a diagram has."""
        if diagram not in self._counts:
            rests = (rest for rest, _ in self._nodes[diagram][1])
            self._counts[diagram] = sum(map(self.count, rests)) or 1
        return self._counts[diagram]

    def regions(self, diagram: Diagram) -> dict[Fraction, list[Region]]:
        """Where a diagram comes to each of its amounts."""
        found = defaultdict(list)
        pending: list[tuple[Diagram, Region]] = [(diagram, {})]
        while pending:
            diagram, region = pending.pop()
            if diagram in self._amounts:
                found[diagram].append(region)
            else:
                variable, edges = self._test(diagram)
                pending += [(rest, region | {variable: edges[rest]}) for rest in reversed(edges)]
        return {self._amounts[end]: regions for end, regions in found.items()}

    def _test(self, diagram: Diagram) -> tuple[Variable, dict[Diagram, frozenset[Value]]]:
        """The input on top, and its values on each edge, in their declared order."""
        if diagram not in self._tests:
            level, edges = self._nodes[diagram]
            variable = next(each for each in self._variables.values() if each.level == level)
            self.spend(len(variable.values))
            ordered = sorted(edges, key=lambda edge: edge[1] & -edge[1])
            self._tests[diagram] = variable, {rest: _marked(variable, b) for rest, b in ordered}
        return self._tests[diagram]

    # ---- Arithmetic, done for all inputs at once

    def both(self, first: Diagram, then: Diagram) -> Diagram:
        low, high = (first, then) if first < then else (then, first)
        if low <= ALWAYS:
            return low and high
        return self._worked(Prospects.both, Fraction.__mul__, low, high)

    def either(self, one: Diagram, other: Diagram) -> Diagram:
        low, high = (one, other) if one < other else (other, one)
        return self._worked(Prospects.either, Fraction.__add__, low, high) if low else high

    def total(self, diagrams: Sequence[Diagram]) -> Diagram:
        """Their sum. Taken by halves, it makes few large diagrams on the way."""
        if (half := len(diagrams) // 2) == 0:
            return diagrams[0] if diagrams else NEVER
        return self.either(self.total(diagrams[:half]), self.total(diagrams[half:]))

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

    def judged(self, diagrams: Sequence[Diagram], judge: Callable[[Look], int]) -> Diagram:
        """The number that `judge` gives, for any inputs, when it may look at these diagrams."""

        @cache
        def judged(row: tuple[Diagram, ...]) -> Diagram:
            nodes = [self._nodes[each] for each in row]
            level = max(nodes)[0]
            self.spend(4 * len(row))
            if level == END[0]:
                amounts = dict(zip(diagrams, map(self._amounts.__getitem__, row), strict=True))
                return self.constant(Fraction(judge(amounts.__getitem__)))
            parts = [(ALL_VALUES, row)]
            for place, (its_level, its_edges) in enumerate(nodes):
                if its_level == level:
                    self.spend(len(parts) * len(its_edges) // 16)
                    parts = [
                        (bits & its_bits, (*rests[:place], rest, *rests[place + 1 :]))
                        for bits, rests in parts
                        for rest, its_bits in its_edges
                        if bits & its_bits
                    ]
                    self.spend(len(parts) * (1 + len(row) // 32))
            edges = defaultdict[Diagram, int](int)
            for bits, rests in parts:
                edges[judged(rests)] |= bits
            return self._node(level, edges)

        return judged(tuple(diagrams))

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


def _marked(variable: Variable, bits: int) -> frozenset[Value]:
    found = []
    while bits:
        place = bits.bit_length() - 1
        found.append(variable.values[place])
        bits ^= 1 << place
    return frozenset(found)
