"""Every operator of the language, each on one line of a table.

The grammar, the tree's schema, the linker, the printer, the book and the editor's colours all read
these tables. To add an operator, add its line, and write the schema again as
docs/architecture.md says.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Literal, NamedTuple

# How tightly an operator binds, loosest first.
Level = Literal["limit", "sum", "product"]
# What an operator is working on: plain numbers, the top of a range, or a ranked rating.
Scale = Literal["number", "range", "grade"]


class Operator(NamedTuple):
    """An operator that gives a value, such as `+` or `at most`.

    The book says it with `words`, or with `range_words` or `grade_words`, whose two `{}` are its
    sides. It does not work on a range or a grade unless it has words for that. `sign` is 1 or -1
    for one that adds or takes away, since digit dice and grades treat those apart. One that
    `divides` cannot take 0 on its right, and gives a plain number even from digit dice.
    """

    symbol: str
    level: Level
    calculate: Callable[[int, int], int]
    words: str
    range_words: str = ""
    grade_words: str = ""
    sign: int = 0
    divides: bool = False

    def words_for(self, scale: Scale) -> str:
        return {"number": self.words, "range": self.range_words, "grade": self.grade_words}[scale]


class Relation(NamedTuple):
    """What may follow `is`, such as `above`; or, if it `trails`, follow the value: `or more`.

    One that puts values in order has a function to `compare` them, and the better grade is the
    greater. The book says it with `words`, or between grades with `grade_words`. One that has no
    `words` is for ranked ratings alone.
    """

    symbol: str
    compare: Callable[[int, int], bool] | None
    words: str | None
    grade_words: str = ""
    trails: bool = False


# fmt: off
_OPERATORS = (
    Operator("+", "sum", operator.add, "{} plus {}",
             "{} with its top raised by {}", "{} raised by {}", sign=1),
    Operator("-", "sum", operator.sub, "{} minus {}",
             "{} with its top lowered by {}", "{} lowered by {}", sign=-1),
    Operator("*", "product", operator.mul, "{} times {}",
             "{} with its top multiplied by {}"),
    Operator("/", "product", operator.floordiv, "{} divided by {} (rounded down)", divides=True),
    Operator("mod", "product", operator.mod, "the remainder when {} is divided by {}",
             divides=True),
    Operator("at most", "limit", min, "{}, but at most {}",
             "{}, but up to {} at most", "{}, but no better than {}"),
    Operator("at least", "limit", max, "{}, but at least {}",
             "{}, but up to {} at least", "{}, but no worse than {}"),
)
# fmt: on

_AS_GOOD, _AS_BAD = "as good as or better than", "as bad as or worse than"
# Plain `is`. It and `is in` mean the same: equal to a value, or within a range.
IS, IN = Relation("", None, ""), Relation("in", None, "within")
_RELATIONS = (
    IS,
    IN,
    Relation("above", operator.gt, "more than", "better than"),
    Relation("below", operator.lt, "less than", "worse than"),
    Relation("at most", operator.le, "at most", _AS_BAD),
    Relation("at least", operator.ge, "at least", _AS_GOOD),
    Relation("or better", operator.ge, None, _AS_GOOD, trails=True),
    Relation("or worse", operator.le, None, _AS_BAD, trails=True),
    Relation("or more", operator.ge, "at least", _AS_GOOD, trails=True),
    Relation("or less", operator.le, "at most", _AS_BAD, trails=True),
)

OPERATORS = {each.symbol: each for each in _OPERATORS}
RELATIONS = {each.symbol: each for each in _RELATIONS}
# What may follow a value in a comparison, or in the key of a row.
BOUNDS = tuple(each.symbol for each in _RELATIONS if each.trails)
# What may follow `keep`, go before `of`, and say what is done to a card's range.
KEEPS = ("highest", "lowest")
MEASURES = ("top", "bottom", "size")
ALTERATIONS = ("widened", "narrowed", "moved")
