"""The weights of a proof: sets of inputs, such as "first.sp is A or B, and C.arm is not TA".

A set is a decision diagram whose only ends are `NEVER` and `ALWAYS`. Equal sets are the same node,
so ways that split on a rating and meet again leave no mark of it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rulesdsl.engine.diagrams import ALWAYS, NEVER, Diagrams, Variable
from rulesdsl.engine.unknowns import Unknown
from rulesdsl.kinds import Value

Condition = int


class Conditions(Diagrams):
    """The `Weights` of proofs."""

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
