"""Dice: faces with whole-number weights, and the player's arithmetic on digit dice."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import accumulate, product
from typing import Final

from rulesdsl import limits
from rulesdsl.errors import Fault
from rulesdsl.kinds import Kind, Value

NOTATION = re.compile(r"([0-9]{0,9})[dD]([0-9]{1,9})")
_DIGIT_DICE = re.compile(r"([468])\1{1,2}")


class Dice:
    """What one roll can show. A face's chance is its weight over `total`."""

    def __init__(
        self,
        name: str,
        weights: Mapping[Value, int],
        digits: tuple[int, ...] = (),
        formula: str = "",
    ) -> None:
        self.name: Final = name
        self.weights: Final = weights
        self.formula: Final = formula
        self.total: Final = sum(weights.values())
        shown = self.notation if len(self.notation) < 20 else name
        self.kind: Final = Kind(shown, weights, digits=digits)

    @cached_property
    def bounds(self) -> list[float]:
        """Where each face's share of the interval from 0 to 1 ends."""
        return [reached / self.total for reached in accumulate(self.weights.values())]

    @property
    def notation(self) -> str:
        """The dice in a form that needs no declaration, such as `2d6 + 1`."""
        usual = standard(self.name) if self.formula and len(self.name) < 6 else None
        if not self.formula or (usual and usual.weights == self.weights):
            return self.name
        if re.fullmatch(r"(digits\(|\b[0-9]*d[0-9]+\b|\b[0-9]+\b|[-+, ()])+", self.formula):
            return self.formula
        return f"weighted({', '.join(f'{face}: {n}' for face, n in self.weights.items())})"

    def named(self, name: str, formula: str = "") -> Dice:
        return Dice(name, self.weights, self.kind.digits, formula)


def _within_limit(faces: int, sums: int = 0) -> None:
    if faces > limits.FACES or sums > limits.ENTRIES:
        message = f"these dice are past the limit of {limits.FACES:,} faces and 100 dice"
        raise Fault("limit", message, "use smaller dice, or two rolls")


@lru_cache(maxsize=128)
def standard(notation: str) -> Dice | None:
    """The dice that `d20`, `2d6` or `d66` means with no declaration."""
    match = NOTATION.fullmatch(notation)
    if not match:
        return None
    number, sides = int(match[1] or 1), int(match[2])
    if not number or not sides:
        return None
    if number == 1 and _DIGIT_DICE.fullmatch(match[2]):
        return digit_dice(tuple(map(int, match[2]))).named(notation)
    _within_limit(number * sides if number <= 100 else limits.FACES + 1)
    # Each further die turns the weights into their running sums over a window of its sides.
    weights = [1]
    for _ in range(number):
        sums = [0] * sides + list(accumulate(weights + [0] * (sides - 1)))
        weights = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return Dice(notation, dict(enumerate(weights, number)))


def digit_dice(sides: tuple[int, ...]) -> Dice:
    """Dice read side by side: two d8 give 11 to 88."""
    faces = 1
    for each in sides:
        _within_limit(faces := faces * each)
    rolls = product(*(range(1, each + 1) for each in sides))
    return Dice("", {int("".join(map(str, roll))): 1 for roll in rolls}, sides)


def add(left: Dice, right: Dice, sign: int) -> Dice:
    """The sum of two rolls, or with a sign of -1 their difference."""
    _within_limit(0, len(left.weights) * len(right.weights))
    weights: Counter[int] = Counter()
    for (a, m), (b, n) in product(left.weights.items(), right.weights.items()):
        weights[shift(a, sign * b, left.kind.digits)] += m * n
    _within_limit(len(weights))
    return Dice("", dict(sorted(weights.items())), left.kind.digits)


@lru_cache(maxsize=4096)
def shift(face: int, amount: int, digits: tuple[int, ...]) -> int:
    """Add as a player does. On 11-88, 46 plus 20 is 66, and 47 plus 5 is 54.

    The first digit has no bound, so 78 plus 20 is 98: off the dice, and still in order.
    """
    sign, amount = (-1, -amount) if amount < 0 else (1, amount)
    total, place, carry = 0, 1, 0
    for sides in reversed(digits[1:]):
        face, digit = divmod(face, 10)
        amount, step = divmod(amount, 10)
        carry, digit = divmod(digit - 1 + sign * step + carry, sides)
        total += (digit + 1) * place
        place *= 10
    return total + (face + sign * amount + carry) * place
