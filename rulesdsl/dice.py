"""Dice: faces with whole-number weights, what several come to, and the player's arithmetic on digit
dice."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, product
from math import comb
from typing import Final

from rulesdsl import limits
from rulesdsl.errors import Fault
from rulesdsl.kinds import Kind, Value
from rulesdsl.operators import Operator

NOTATION = re.compile(r"([0-9]{0,9})[dD]([0-9]{1,9})(?:[kK]([hHlL])([0-9]{0,9}))?")
_PLAIN_FORMULA = r"(digits\(|\b[0-9]*d[0-9]+(k[hl][0-9]*)?\b|\b[0-9]+\b|[-+, ()])+"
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
    def numeric(self) -> bool:
        return len(self.kind.numbers) == len(self.weights)

    @property
    def notation(self) -> str:
        """The dice in a form that needs no declaration, such as `2d6 + 1`."""
        usual = standard(self.name) if self.formula and len(self.name) < 6 else None
        if not self.formula or (usual and usual.weights == self.weights):
            return self.name
        if re.fullmatch(_PLAIN_FORMULA, self.formula):
            return self.formula
        return f"weighted({', '.join(f'{face}: {n}' for face, n in self.weights.items())})"

    def named(self, name: str, formula: str = "") -> Dice:
        return Dice(name, self.weights, self.kind.digits, formula)


def _within_limit(faces: int, sums: int = 0) -> None:
    if faces > limits.FACES:
        message = f"these dice are past the limit of {limits.FACES:,} faces and {limits.DICE} dice"
        raise Fault("limit", message, "use smaller dice, or two rolls")
    if sums > limits.ENTRIES:
        message = f"these dice take more than {limits.ENTRIES:,} sums to work out"
        raise Fault("limit", message, "use fewer or smaller dice, or two rolls")


@lru_cache(maxsize=128)
def standard(notation: str) -> Dice | None:
    """The dice that `d20`, `2d6`, `d66` or `4d6kh3` means with no declaration."""
    match = NOTATION.fullmatch(notation)
    if not match:
        return None
    number, sides = int(match[1] or 1), int(match[2])
    if not number or not sides:
        return None
    if match[3]:
        kept = int(match[4] or 1)
        if not 0 < kept <= number:
            message = f"{notation} keeps {kept} of the {number} rolled"
            raise Fault("wrong-kind", message, f"keep from 1 to {number}")
        die = standard(f"d{sides}")
        assert die
        return keep(die, number, kept, in_order(die, match[3] in "hH")).named(notation)
    if number == 1 and _DIGIT_DICE.fullmatch(match[2]):
        return digit_dice(tuple(map(int, match[2]))).named(notation)
    _within_limit(number * sides if number <= limits.DICE else limits.FACES + 1)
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


def combined(
    left: Dice, right: Dice, calculate: Callable[[int, int], int], digits: tuple[int, ...] = ()
) -> Dice:
    """What a sum of two rolls comes to."""
    _within_limit(0, len(left.weights) * len(right.weights))
    weights: Counter[int] = Counter()
    for (a, m), (b, n) in product(left.weights.items(), right.weights.items()):
        weights[calculate(a, b)] += m * n
    _within_limit(len(weights))
    return Dice("", dict(sorted(weights.items())), digits)


def total(die: Dice, number: int, shares: int = 1) -> Dice:
    """The sum of several rolls of one die, within one of so many `shares` of the limit."""
    _within_limit(0, _sums(die, number, number) // 2 * shares)
    found = Dice("", {0: 1})
    for _ in range(number):
        found = combined(found, die, int.__add__)
    return found


def _sums(die: Dice, number: int, kept: int) -> int:
    """About how many additions it takes to work out `number` dice, of which `kept` count."""
    _within_limit(limits.FACES + 1 if number > limits.DICE else 0)
    numbers = die.kind.numbers or (0,)
    totals = min((numbers[-1] - numbers[0]) * (kept - 1) + 1, len(die.weights) ** max(0, kept - 1))
    return int(kept * len(die.weights) * totals)


def exploding(die: Dice, extra: int) -> Dice:
    """A die that adds another roll of itself on its top face, at most `extra` times."""
    _within_limit(len(die.weights) * (extra + 1) if extra < limits.DICE else limits.FACES + 1)
    top = die.kind.numbers[-1]
    weights: Counter[int] = Counter()
    for tops, (face, weight) in product(range(extra + 1), die.weights.items()):
        if face != top or tops == extra:
            ways = die.weights[top] ** tops * weight * die.total ** (extra - tops)
            weights[tops * top + face] += ways
    return Dice("", dict(sorted(weights.items())))


def in_order(die: Dice, highest: bool) -> list[Value]:
    """The numbers on a die, from the highest or from the lowest."""
    return sorted(die.weights, reverse=highest)


def keep(die: Dice, number: int, kept: int, order: Sequence[Value], shares: int = 1) -> Dice:
    """Of `number` rolls, the `kept` that come first in `order`: their sum, or the one face."""
    _within_limit(0, _sums(die, number, kept) * kept // 4 * shares)
    weights: Counter[Value] = Counter()
    # Each face in turn is dealt to some of the dice. A way is how many have one so far, and the
    # sum of those. It ends with the face that completes those kept, whatever the rest show.
    ways, below = Counter({(0, 0): 1}), die.total
    for face in order:
        weight, onward = die.weights[face], Counter[tuple[int, int]]()
        for (dealt, so_far), chance in ways.items():
            left, rest = number - dealt, below ** (number - dealt)
            for more in range(kept - dealt):
                these = comb(left, more) * weight**more
                onward[dealt + more, so_far + face * more if more else so_far] += chance * these
                rest -= these * (below - weight) ** (left - more)
            weights[face if kept == 1 else so_far + face * (kept - dealt)] += chance * rest
        ways, below = onward, below - weight
    faces = sorted(weights) if die.kind.numbers else order
    _within_limit(len(faces))
    return Dice("", {face: weights[face] for face in faces}, die.kind.digits if kept == 1 else ())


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


def calculation(operator: Operator, digits: tuple[int, ...]) -> Callable[[int, int], int]:
    """What an operator does to a number, or with `digits` to a face of such dice."""
    sign = operator.sign
    if digits and sign:
        return lambda face, amount: shift(face, sign * amount, digits)
    return operator.calculate


def position(face: int, digits: tuple[int, ...]) -> int:
    """A number that is one more for each next face: on 11-88, that of 21 follows that of 18."""
    found, place = 0, 1
    for sides in reversed(digits[1:]):
        face, digit = divmod(face, 10)
        found, place = found + (digit - 1) * place, place * sides
    return found + face * place


def faces_on(face: int, count: int, digits: tuple[int, ...]) -> int:
    """The face so many further on. On 11-88, ten faces on from 27 is 41."""
    rest, total, place = position(face, digits) + count, 0, 1
    for sides in reversed(digits[1:]):
        rest, digit = divmod(rest, sides)
        total, place = total + (digit + 1) * place, place * 10
    return total + rest * place
