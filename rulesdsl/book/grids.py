"""The cells of a grid: rolls with their chances, and a table's values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from rulesdsl.book.dice import spelled_out
from rulesdsl.book.elements import Grid, GridCell, GridRow
from rulesdsl.book.prose import plain_name, rating_name
from rulesdsl.dice import Dice
from rulesdsl.kinds import Kind, Range, Value, spell
from rulesdsl.link import model as m
from rulesdsl.wording import percent, series


def chance(values: Sequence[Value], dice: Dice | None) -> str:
    if dice is None or not values:
        return ""
    return percent(Fraction(sum(dice.weights[value] for value in values), dice.total))


def describe_dice(dice: Dice) -> str:
    if dice.formula.startswith("digits") and dice.formula.endswith(")"):
        each = series(f"a d{sides}" for sides in dice.kind.digits)
        adding = f"adding counts faces, so 1{dice.kind.digits[-1]} plus 1 is 21"
        side_by_side = f"Roll {each}, and read them side by side: {dice.kind.describe()}"
        return f"{side_by_side}; {adding}" if len(dice.kind.digits) == 2 else side_by_side
    if not dice.notation.startswith("weighted") and dice.notation != dice.name:
        return f"Roll {spelled_out(dice.notation)}"
    if re.search(r" (keep|exploding) ", dice.formula):
        return f"Roll {spelled_out(dice.formula.removeprefix('roll '))}"
    counts = ", ".join(f"{spell(face)} ({weight})" for face, weight in dice.weights.items())
    return f"Draw one of {dice.total}: {counts}"


def listed(values: list[Value], kind: Kind) -> str:
    return plain_name(", ".join(kind.runs(values)))


def axis_of(body: m.Body, index: int) -> list[Value]:
    """A table's rows or columns as they are written; grades in order, from whichever end."""
    written, kind = (
        list(dict.fromkeys(key[index] for key in body.cells)),
        body.parameters[index].kind,
    )
    if not kind.ranked or len(written) < 2:
        return written
    rank = kind.values.index
    return sorted(written, key=rank, reverse=rank(written[0]) > rank(written[1]))


def table_grid(body: m.Body) -> Grid:
    axes = [axis_of(body, index) for index in range(len(body.parameters))]
    first, last = (rating_name(body.parameters[i].name) for i in (0, -1))
    columns = [(value,) for value in axes[1]] if len(axes) > 1 else [()]
    heads = [f"{last}: {spell(each)}" for each in axes[1]] if len(axes) > 1 else [""]
    dice, rows = body.dice, []
    for key in axes[0]:
        cells = [GridCell(plain_name(spell(key)))]
        for value, _, layer in (body.cells[(key, *rest)] for rest in columns):
            safe = dice.kind.between(*value) if dice and type(value) is Range else []
            cells.append(
                GridCell(
                    plain_name(spell(value)),
                    chance(safe, dice),
                    "" if layer == body.layer else layer,
                )
            )
        rows.append(GridRow(cells))
    return Grid(
        [f"{first} ({dice.notation})" if dice else first, *heads],
        rows,
        table=True,
        written=body.node.span,
    )
