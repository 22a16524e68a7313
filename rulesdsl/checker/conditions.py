"""The weights of a proof: sets of inputs, such as "first.sp is A or B, and C.arm is not TA".

A set is a decision diagram, and is known by the number of its top node. A node tests one variable,
and has an edge for each different set that is left, marked with that variable's values as bits.
Equal sets are the same node, so ways that split on a rating and meet again leave no mark of it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence

from rulesdsl.engine.unknowns import Unknown
from rulesdsl.kinds import Value

Condition = int
NEVER, ALWAYS = 0, 1
Edges = tuple[tuple[Condition, int], ...]
_ALL_VALUES = -1


class Variable:
    """One input of a play. Those met later have a higher `level`, and are tested first."""

    __slots__ = ("bits", "level", "values")

    def __init__(self, level: int, values: tuple[Value, ...]) -> None:
        self.level = level
        self.values = values
        self.bits = {value: 1 << index for index, value in enumerate(values)}


class Conditions:
    """The `Weights` of proofs. It tells `spend` of the work that it does."""

    whole = ALWAYS

    def __init__(self) -> None:
        self.spend: Callable[[int], object] = int
        self._variables: dict[Hashable, Variable] = {}
        self._nodes: list[tuple[int, Edges]] = [(-1, ()), (-1, ())]
        self._numbers: dict[tuple[int, Edges], Condition] = {}
        self._answers: dict[Hashable, Condition] = {}

    def variable(self, name: Hashable, values: tuple[Value, ...]) -> Variable:
        key = name, values, tuple(map(type, values))
        if key not in self._variables:
            self._variables[key] = Variable(len(self._variables), values)
        return self._variables[key]

    def among(self, variable: Variable, values: Iterable[Value]) -> Condition:
        inside = sum(map(variable.bits.__getitem__, values))
        outside = (1 << len(variable.values)) - 1 - inside
        return self._node(variable.level, {NEVER: outside, ALWAYS: inside}) if outside else ALWAYS

    def shares(
        self, weight: Condition, unknown: Unknown, groups: Iterable[Sequence[Value]]
    ) -> list[Condition]:
        """The dice can fall any way whatever the inputs are."""
        variable = unknown.key
        if not isinstance(variable, Variable):
            return [weight for _ in groups]
        return [self.both(weight, self.among(variable, group)) for group in groups]

    def both(self, first: Condition, then: Condition) -> Condition:
        low, high = (first, then) if first < then else (then, first)
        if low <= ALWAYS or low == high:
            return low and high
        return self._combined(Conditions.both, low, high)

    def either(self, one: Condition, other: Condition) -> Condition:
        low, high = (one, other) if one < other else (other, one)
        if low <= ALWAYS or low == high:
            return low or high
        return self._combined(Conditions.either, low, high)

    def without(self, one: Condition, other: Condition) -> Condition:
        if other in (ALWAYS, one) or one == NEVER:
            return NEVER
        return self._combined(Conditions.without, one, other) if other else one

    def leave(
        self, start: Condition, back: Condition, onward: list[Condition]
    ) -> tuple[list[Condition], Condition]:
        """A roll goes round for ever with just those inputs that have no way onward."""
        for each in onward:
            back = self.without(back, each)
        return onward, back

    def _combined(
        self, how: Callable[[Conditions, int, int], int], a: Condition, b: Condition
    ) -> Condition:
        found = self._answers.get((how, a, b))
        if found is None:
            (a_level, a_edges), (b_level, b_edges) = self._nodes[a], self._nodes[b]
            a_edges = a_edges if a_level >= b_level else ((a, _ALL_VALUES),)
            b_edges = b_edges if b_level >= a_level else ((b, _ALL_VALUES),)
            self.spend(4 + len(a_edges) + len(b_edges) + len(a_edges) * len(b_edges) // 16)
            edges: dict[Condition, int] = {}
            for a_rest, a_bits in a_edges:
                for b_rest, b_bits in b_edges:
                    if bits := a_bits & b_bits:
                        rest = how(self, a_rest, b_rest)
                        edges[rest] = edges.get(rest, 0) | bits
            found = self._answers[how, a, b] = self._node(max(a_level, b_level), edges)
        return found

    def _node(self, level: int, edges: dict[Condition, int]) -> Condition:
        if len(edges) == 1:
            return next(iter(edges))
        node = level, tuple(sorted(edges.items()))
        number = self._numbers.setdefault(node, len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(node)
        return number
