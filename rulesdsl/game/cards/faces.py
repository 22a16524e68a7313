"""Turning rates into whole numbers of faces, without the rounding adding up over a league."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

from rulesdsl.kinds import Kind, Range, Value, spell

K = TypeVar("K")


def fitted(exact: Sequence[float], weights: Sequence[float], mean: float, most: int) -> list[int]:
    """Round each number, after scaling all alike so that their weighted mean is nearest `mean`."""

    def rounded(scale: float) -> list[int]:
        return [min(most, int(max(0.0, each) * scale + 0.5)) for each in exact]

    def miss(scale: float) -> float:
        return average(rounded(scale), weights) - mean

    low, high = 0.0, 4.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if miss(middle) < 0 else (low, middle)
    return rounded(min(low, high, key=lambda scale: abs(miss(scale))))


def average(values: Sequence[float], weights: Sequence[float]) -> float:
    return sum(v * w for v, w in zip(values, weights, strict=True)) / (sum(weights) or 1)


def shared_out(total: int, shares: Sequence[float], offset: float) -> list[int]:
    """Split a whole number by shares. `offset`, from 0 to 1, says who gets the odd ones."""
    reached = [int(total * each / sum(shares) + offset) for each in accumulate(shares)]
    return [high - low for low, high in zip([0, *reached], reached, strict=False)]


def by_rank(scores: Sequence[float], weights: Sequence[float], bands: Mapping[K, float]) -> list[K]:
    """A grade for each score, highest first, so that each grade has its share of the weight."""
    limits = list(zip(bands, accumulate(bands.values()), strict=True))
    grades, seen = {}, 0.0
    for index in sorted(range(len(scores)), key=lambda each: -scores[each]):
        point = (seen + weights[index] / 2) / (sum(weights) or 1) * limits[-1][1]
        grades[index] = next((grade for grade, limit in limits if point <= limit), limits[-1][0])
        seen += weights[index]
    return [grades[index] for index in range(len(scores))]


def by_count(number: float, steps: Mapping[K, float]) -> K:
    return next((grade for grade, least in steps.items() if number >= least), list(steps)[-1])


def card_cells(name: str, results: Kind, dice: Kind, counts: Mapping[Value, int]) -> dict[str, str]:
    """A card's ranges, running up from the first face. The last result takes what is left."""
    cells, used = {}, 0
    for result in results.values:
        left = len(dice.numbers) - used
        faces = left if result == results.values[-1] else min(counts.get(result, 0), left)
        if faces:
            cells[f"{name} {result}"] = spell(
                Range(dice.numbers[used], dice.numbers[used + faces - 1])
            )
        used += faces
    return cells
