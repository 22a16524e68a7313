"""Decision diagrams: things that depend on a play's inputs, as trees of tests with equal branches
shared. They are the weights of proofs and diffs.

A diagram is known by the number of its top node, so equal ones are the same number. A node tests
one variable, and has an edge for each different diagram that is left, marked with that variable's
values as bits. A node with no edges is an end.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Self

from rulesdsl.kinds import Value

Diagram = int
NEVER, ALWAYS = 0, 1
Edges = tuple[tuple[Diagram, int], ...]
END: tuple[int, Edges] = (-sys.maxsize, ())
ALL_VALUES = -1


class Variable:
    """One input of a play. The one with the higher `level` is tested first."""

    __slots__ = ("bits", "level", "values")

    def __init__(self, level: int, values: tuple[Value, ...]) -> None:
        self.level = level
        self.values = values
        self.bits = {value: 1 << index for index, value in enumerate(values)}


class Diagrams:
    """A store of diagrams. It tells `spend` of the work that it does."""

    whole = ALWAYS
    # A test of a new variable is quickest to add on top.
    newest_first = True

    def __init__(self) -> None:
        self.spend: Callable[[int], object] = int
        self._variables: dict[Hashable, Variable] = {}
        self.clear()

    def clear(self) -> None:
        """Drop every diagram, and keep the variables."""
        self._nodes: list[tuple[int, Edges]] = [END, END]
        self._numbers: dict[tuple[int, Edges], Diagram] = {}
        self._answers: dict[Hashable, Diagram] = {}

    def variable(self, name: Hashable, values: tuple[Value, ...]) -> Variable:
        key = name, values, tuple(map(type, values))
        if key not in self._variables:
            count = len(self._variables)
            self._variables[key] = Variable(count if self.newest_first else -count, values)
        return self._variables[key]

    def among(self, variable: Variable, values: Iterable[Value]) -> Diagram:
        inside = sum(map(variable.bits.__getitem__, values))
        outside = (1 << len(variable.values)) - 1 - inside
        return self._node(variable.level, {NEVER: outside, ALWAYS: inside}) if outside else ALWAYS

    def _combined(self, how: Callable[[Self, int, int], int], a: Diagram, b: Diagram) -> Diagram:
        found = self._answers.get((how, a, b))
        if found is None:
            (a_level, a_edges), (b_level, b_edges) = self._nodes[a], self._nodes[b]
            a_edges = a_edges if a_level >= b_level else ((a, ALL_VALUES),)
            b_edges = b_edges if b_level >= a_level else ((b, ALL_VALUES),)
            self.spend(4 + len(a_edges) + len(b_edges) + len(a_edges) * len(b_edges) // 16)
            edges: dict[Diagram, int] = {}
            for a_rest, a_bits in a_edges:
                for b_rest, b_bits in b_edges:
                    if bits := a_bits & b_bits:
                        rest = how(self, a_rest, b_rest)
                        edges[rest] = edges.get(rest, 0) | bits
            found = self._answers[how, a, b] = self._node(max(a_level, b_level), edges)
        return found

    def _node(self, level: int, edges: dict[Diagram, int]) -> Diagram:
        if len(edges) == 1:
            return next(iter(edges))
        node = level, tuple(sorted(edges.items()))
        number = self._numbers.setdefault(node, len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(node)
        return number
