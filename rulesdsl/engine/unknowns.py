"""Values not yet decided.

In analysis a roll or a rating is a set of values. Arithmetic on it makes a view of the same set,
and the set splits only when a view is tested. So a roll read twice stays one roll, and a rating
that makes no difference makes no branch.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from rulesdsl.errors import Fault
from rulesdsl.kinds import Value

View = Callable[[Value], Value]
# A view of views can double with each step, so past this many functions it becomes a table.
_LARGEST_VIEW = 24


def itself(value: Value) -> Value:
    return value


class Unknown:
    """The values that one roll, rating or argument may still have.

    An input has a `key`, which names it. A roll has none, and in odds has `weights`.
    """

    __slots__ = ("key", "values", "weights")

    key: Hashable
    values: tuple[Value, ...]
    weights: Mapping[Value, int] | None

    def split(self, view: View) -> Value:
        """Narrow the values to ones that agree on `view`, and give what they agree on."""
        raise NotImplementedError

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> Open | None:
        """A proof may stand one new unknown in for a function of several. Nothing else does."""
        return None

    def standing(self) -> tuple[bool, int]:
        """Of two that meet, the one with the greater standing stays open. That is a roll rather
        than a rating, so that how the dice split never depends on how much is known of that."""
        return self.weights is not None, len(self.values)

    def table(self, view: View, size: int) -> dict[Value, Value]:
        """What a view that takes `size` calls gives for each value left."""
        return {value: view(value) for value in self.values}


class Open:
    """A view of an unknown. `size` is how many functions the view calls."""

    __slots__ = ("size", "unknown", "view")

    def __init__(self, unknown: Unknown, view: View = itself, size: int = 0) -> None:
        self.unknown = unknown
        self.view = view
        self.size = size

    def small(self) -> Open:
        """The same, by a view that is quick to build on."""
        if self.size <= _LARGEST_VIEW:
            return self
        return Open(self.unknown, self.unknown.table(self.view, self.size).__getitem__, 1)

    def map(self, function: View) -> Open:
        if self.view is itself:
            return Open(self.unknown, function, 1)
        inner = self.small()
        view = inner.view
        return Open(self.unknown, lambda base: function(view(base)), inner.size + 1)

    def decide(self) -> Value:
        return self.unknown.split(self.view)

    def test(self, function: View) -> Value:
        view = self.view
        return self.unknown.split(function if view is itself else lambda base: function(view(base)))

    def known(self) -> Value:
        """The value if only one is left, else None. This never makes a choice."""
        return self.view(self.unknown.values[0]) if len(self.unknown.values) == 1 else None


def decided(value: Value) -> Value:
    return value.decide() if type(value) is Open else value


def sample(value: Value) -> Value:
    """One of the values that this can still be. It makes no choice."""
    return value.view(value.unknown.values[0]) if type(value) is Open else value


def combine(function: Callable[..., Value], operands: Sequence[Value], fallible: bool) -> Value:
    """`function` of one or two operands, not all decided."""
    a, b = operands[0], operands[-1]
    if type(a) is type(b) and a.unknown is not b.unknown:
        if blended := a.unknown.blend(function, operands):
            return blended
        if a.unknown.standing() < b.unknown.standing():
            a = a.decide()
        else:
            b = b.decide()
    result: Open
    if len(operands) == 1:
        result = a.map(function)
    elif type(b) is not Open:
        result = a.map(lambda value: function(value, b))
    elif type(a) is not Open:
        result = b.map(partial(function, a))
    else:
        a, b = a.small(), b.small()
        size = a.size + b.size + 1
        result = Open(a.unknown, lambda base: function(a.view(base), b.view(base)), size)
    if fallible and result.unknown.split(partial(_fails, result.view)):
        result.view(result.unknown.values[0])
    return result


def _fails(view: View, base: Value) -> bool:
    try:
        view(base)
    except Fault:
        return True
    return False
