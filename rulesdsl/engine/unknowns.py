"""Values not yet decided.

In analysis a roll or a rating is a set of values. Arithmetic on it makes a view of the same set,
and the set splits only when a view is tested. So a roll read twice stays one roll, and a rating
that makes no difference makes no branch.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from rulesdsl.errors import Fault
from rulesdsl.kinds import Value

View = Callable[[Value], Value]


def itself(value: Value) -> Value:
    return value


class Cell:
    """The values that one roll, rating or argument may still have."""

    __slots__ = ("key", "values", "weights")

    key: Hashable
    values: Sequence[Value]
    weights: dict[Value, int] | None

    def split(self, view: View) -> Value:
        """Narrow the values to ones that agree on `view`, and give what they agree on."""
        raise NotImplementedError

    def blend(self, function: Callable[..., Value], operands: Sequence[Any]) -> Open | None:
        """A proof may stand one new cell in for a function of several. Nothing else does."""
        return None


class Open:
    """A view of a cell."""

    __slots__ = ("cell", "view")

    def __init__(self, cell: Cell, view: View = itself) -> None:
        self.cell = cell
        self.view = view

    def map(self, function: View) -> Open:
        view = self.view
        return Open(self.cell, function if view is itself else lambda base: function(view(base)))

    def decide(self) -> Value:
        return self.cell.split(self.view)

    def test(self, function: View) -> Value:
        view = self.view
        return self.cell.split(function if view is itself else lambda base: function(view(base)))

    def known(self) -> Value:
        """The value if only one is left, else None. This never makes a choice."""
        return self.view(self.cell.values[0]) if len(self.cell.values) == 1 else None


def decided(value: Value) -> Value:
    return value.decide() if type(value) is Open else value


def sample(value: Value) -> Value:
    """One of the values that this can still be. It makes no choice."""
    return value.view(value.cell.values[0]) if type(value) is Open else value


def combine(function: Callable[..., Value], operands: Sequence[Any], fallible: bool) -> Value:
    """`function` of one or two operands, not all decided. A roll stays open rather than a
    rating, so that how the dice split never depends on how much is known of the rating."""
    a, b = operands[0], operands[-1]
    if type(a) is type(b) and a.cell is not b.cell:
        if blended := a.cell.blend(function, operands):
            return blended
        if _standing(a.cell) < _standing(b.cell):
            a = a.decide()
        else:
            b = b.decide()
    result: Open
    if len(operands) == 1:
        result = a.map(function)
    elif type(b) is not Open:
        result = a.map(lambda value: function(value, b))
    elif type(a) is not Open:
        result = b.map(lambda value: function(a, value))
    else:
        result = Open(a.cell, lambda base: function(a.view(base), b.view(base)))
    if fallible and result.cell.split(lambda base: _fails(result.view, base)):
        result.view(result.cell.values[0])
    return result


def _standing(cell: Cell) -> tuple[bool, int]:
    return cell.weights is not None, len(cell.values)


def _fails(view: View, base: Value) -> bool:
    try:
        view(base)
    except Fault:
        return True
    return False
