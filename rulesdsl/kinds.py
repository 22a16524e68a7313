"""Kinds: the finite sets that every rating, roll and argument is drawn from.

The language has no other types. Because each set is known, rows can be proved to cover it, and a
chart can be tried with every value. The exception is a kind with a pattern, such as free text,
which has no end of values; `Kind.samples` says how a few can stand for them all.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from itertools import count, islice
from typing import Any, Final, NamedTuple

from rulesdsl.text import plain
from rulesdsl.wording import series

# A number, a word, yes or no, none, or a Range. Which one is known from the kind, not to mypy.
Value = Any
# What `Kind.read` gives for something that is no value of the kind.
INVALID = object()

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.0*)?")
_RANGE = re.compile(r"(-?[0-9]{1,9})\s*(?:-|to)\s*(-?[0-9]{1,9})")
_ANSWERS = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0"), False
)


class Range(NamedTuple):
    """The rolls from `low` to `high`, as a grid cell holds them."""

    low: int
    high: int


class Pattern(NamedTuple):
    """The form of a kind's values where they are too many to list.

    `example` gives a different text of that form for each number from 0. With `any_case`, two that
    differ only in their capitals are the same.
    """

    regex: str
    example: Callable[[int], str]
    any_case: bool = False


ANY_TEXT = Pattern(r"(?s).*", lambda number: f"other{number + 1 if number else ''}", any_case=True)


def folded(value: Value) -> Value:
    """A text as it is compared: without its capitals, or pasted dashes and spaces."""
    return plain(value).strip().casefold() if type(value) is str else value


def spell(value: Value) -> str:
    """A value as a rules file writes it."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Range):
        return str(value.low) if value.low == value.high else f"{value.low}-{value.high}"
    return str(value)


def read_range(text: str) -> Range | None:
    """The range that `11-15`, `11 to 15` or `62` names. `00` is 100, as on percentile dice."""
    match = _RANGE.fullmatch(text)
    if not match and not re.fullmatch(r"-?[0-9]{1,9}", text):
        return None
    low, high = match.groups() if match else (text, text)
    top = 10 ** len(high) if high in ("00", "000") else int(high)
    return Range(top if low == high else int(low), top)


class Kind:
    """A set of values, which does not change once the rules are linked.

    A `ranked` kind lists the best value first. `digits` gives the sides of each die when the values
    are read as digits. A `pattern` admits any text that matches, beside the values listed. Rows
    need not cover the `spare` values; `check` reports any play that brings them one.
    """

    def __init__(
        self,
        name: str,
        values: Iterable[Value],
        *,
        ranked: bool = False,
        digits: tuple[int, ...] = (),
        pattern: Pattern | None = None,
        spare: tuple[Value, ...] = (None,),
    ) -> None:
        self.name: Final = name
        self.values = tuple(dict.fromkeys(values))
        self.ranked: Final = ranked
        self.digits: Final = digits
        self.pattern: Final = pattern
        self.spare: Final = spare
        # Looking up the type too keeps True from passing as 1.
        self.types: Mapping[Value, type] = {value: type(value) for value in self.values}

    def __contains__(self, value: Value) -> bool:
        if self.types.get(value) is type(value):
            return True
        pattern = self.pattern
        return bool(pattern and type(value) is str and re.fullmatch(pattern.regex, value))

    def like(self, values: Iterable[Value], *, ranked: bool | None = None) -> Kind:
        """A kind that behaves as this one does, with other values."""
        return type(self)(
            self.name,
            values,
            ranked=self.ranked if ranked is None else ranked,
            digits=self.digits,
            pattern=self.pattern,
            spare=self.spare,
        )

    def samples(self, met: Iterable[tuple[Pattern, Value]], strangers: int) -> tuple[Value, ...]:
        """A few values that between them can do all that any of this kind's can.

        Rules can only ask whether two texts are the same. So it is enough to try each text that the
        rules compare with, which is in `met`, and some `strangers` that they never name: as many as
        there are texts in a play, so that each can differ from all the others.
        """
        if not self.pattern:
            return self.values
        named = (each for pattern, each in met if pattern == self.pattern and each in self)
        typeable = (each for each in named if self.read(each) == each)
        known = dict.fromkeys([*self.values, *typeable])
        taken = set(map(folded, known))
        unheard = (each for each in map(self.pattern.example, count()) if folded(each) not in taken)
        return (*known, *islice(unheard, strangers))

    @cached_property
    def identity(self) -> Hashable:
        """Equal for two kinds that hold the same values and treat them alike."""
        # The texts that rules mention are listed only for their spelling.
        listed = (
            each for each in self.values if self.pattern is not ANY_TEXT or type(each) is not str
        )
        return *listed, self.ranked, self.digits, self.pattern

    @property
    def any_case(self) -> bool:
        return bool(self.pattern and self.pattern.any_case)

    @cached_property
    def given(self) -> tuple[Value, ...]:
        """The values apart from none."""
        return tuple(value for value in self.values if value is not None)

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(value for value in self.values if type(value) is int))

    def between(self, low: int, high: int) -> list[int]:
        numbers = self.numbers
        return list(numbers[bisect_left(numbers, low) : bisect_right(numbers, high)])

    @cached_property
    def spelled(self) -> dict[str, Value]:
        """Each value by the one way that a rules file spells it."""
        return {spell(value): value for value in self.values}

    @cached_property
    def family(self) -> str:
        """What the values are, broadly, in the words of a message."""
        types = set(self.types.values())
        if bool in types:
            return "yes or no"
        if Range in types:
            return "a range"
        return "a number" if int in types and not self.pattern else "a word"

    @cached_property
    def _spellings(self) -> dict[str, Value]:
        if self.family == "yes or no":
            return dict(_ANSWERS)
        exact = {plain(spell(value)): value for value in self.values}
        return {text.casefold(): value for text, value in exact.items()} | exact

    def read(self, typed: object) -> Value:
        """The value that a person means by `typed`, or INVALID."""
        if type(typed) is str and typed in self._spellings:
            return self._spellings[typed]
        if isinstance(typed, bool) or typed is None:
            return typed if typed in self else INVALID
        if not isinstance(typed, (str, int, float)) or (type(typed) is int and abs(typed) > 1e18):
            return INVALID
        text = plain(str(typed)).strip()
        for attempt in (text, text.casefold(), re.sub(r"\s*-\s*|\s+to\s+", "-", text[:99])):
            if attempt in self._spellings:
                return self._spellings[attempt]
        if _NUMBER.fullmatch(text):
            number = int(float(text))
            if text in ("00", "000") and 10 ** len(text) in self:
                return 10 ** len(text)
            if number in self:
                return number
        return str(typed) if str(typed) in self else INVALID

    def runs(self, values: Iterable[Value]) -> list[str]:
        """Spell values, with neighbouring numbers joined as a chart prints them: 48-52."""
        chosen = list(values)
        order = {number: index for index, number in enumerate(self.numbers)}
        runs: list[Range] = []
        for number in sorted(value for value in chosen if type(value) is int):
            if runs and self._adjacent(runs[-1].high, number, order):
                runs[-1] = Range(runs[-1].low, number)
            else:
                runs.append(Range(number, number))
        spelled = [f"{r.low} to {r.high}" if r.low < min(0, r.high) else spell(r) for r in runs]
        return spelled + [spell(value) for value in chosen if type(value) is not int]

    def _adjacent(self, low: int, high: int, order: dict[int, int]) -> bool:
        if self.digits and low in order and high in order:
            return order[high] == order[low] + 1
        return high == low + 1

    def describe(self) -> str:
        return self._description

    @cached_property
    def _description(self) -> str:
        if self.pattern:
            return self.name
        spelled = self.runs(self.given) if len(self.numbers) > 3 else map(spell, self.given)
        return series(spelled, "or", 16)


class Measured(Kind):
    """Numbers worked out from a range: with `digits` a face, such as its top, and without them a
    count of faces, such as its size.

    On digit dice a written 10 means a step of the tens digit, but a count of 10 is ten faces.
    """


YES_NO = Kind("yes or no", (True, False))
