"""What a state weighs. In odds that is its chance; in a proof, the inputs that can lead to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import gcd
from typing import Any, Protocol

from rulesdsl.engine.unknowns import Unknown
from rulesdsl.kinds import Value

# A weight is false just when it stands for nothing at all.
Weight = Any
Chance = tuple[int, int]


class Weights(Protocol):
    """The arithmetic of one sort of weight. `whole` is the weight that a walk starts with."""

    whole: Weight

    def shares(
        self, weight: Weight, unknown: Unknown, groups: Iterable[Sequence[Value]]
    ) -> list[Weight]:
        """How a weight divides, when an unknown splits into these groups of its values."""

    def both(self, first: Weight, then: Weight) -> Weight:
        """The weight of going one way, and then another."""

    def either(self, one: Weight, other: Weight) -> Weight:
        """The weight of two ways that have met."""

    def leave(
        self, start: Weight, back: Weight, onward: list[Weight]
    ) -> tuple[list[Weight], Weight]:
        """Of a weight that comes to a roll, some comes `back` to make it again and the rest goes
        `onward`. Give what goes each of those ways in the end, and what goes round for ever."""


class Chances:
    """Exact chances, each a numerator and a denominator. They are reduced only at the end, which
    is several times as fast as `Fraction`."""

    whole = (1, 1)

    def shares(
        self, weight: Chance, unknown: Unknown, groups: Iterable[Sequence[Value]]
    ) -> list[Chance]:
        if unknown.weights is None:
            return [weight for _ in groups]
        weigh = unknown.weights.__getitem__
        parts = [sum(map(weigh, group)) for group in groups]
        denominator = weight[1] * sum(parts)
        return [(weight[0] * part, denominator) for part in parts]

    def both(self, first: Chance, then: Chance) -> Chance:
        return first[0] * then[0], first[1] * then[1]

    def either(self, one: Chance, other: Chance) -> Chance:
        (a, b), (c, d) = one, other
        if b == d:
            return a + c, b
        common = gcd(b, d)
        return a * (d // common) + c * (b // common), b // common * d

    def leave(
        self, start: Chance, back: Chance, onward: list[Chance]
    ) -> tuple[list[Chance], Chance | None]:
        """The chance of coming back is shared among the ways onward, in proportion."""
        if not onward:
            return [], start
        leaving = self.either(start, (-back[0], back[1]))
        scale = self.both(start, leaving[::-1])
        common = gcd(*scale)
        return [self.both(each, (scale[0] // common, scale[1] // common)) for each in onward], None
