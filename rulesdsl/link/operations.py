"""Arithmetic and comparison, linked: the function for each use, and the values that it can give.

The operators are in `rulesdsl.operators`. What one does depends on its left side: digit dice count
faces, a range moves its top, and a grade moves along its scale. This picks that meaning, and works
out the kind of the answer, so that rows can be proved to cover it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import product
from operator import eq
from typing import Literal, NamedTuple, cast

from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.dice import calculation, faces_on, position
from rulesdsl.errors import Fault
from rulesdsl.kinds import Kind, Measured, Range, Value, folded, read_range, spell
from rulesdsl.link import model as m
from rulesdsl.operators import IN, IS, Operator, Relation

Binary = Callable[[Value, Value], Value]


class Typed(NamedTuple):
    """A linked expression, and the kind of what it can give. A message calls it `written`."""

    expression: m.Expression
    kind: Kind
    written: str = ""


def constant(value: Value, name: str = "") -> Typed:
    return Typed(m.Constant(value), Kind(name, (value,)))


def overlaps(a: Kind, b: Kind) -> bool:
    return (
        any(value in b for value in a.values)
        or any(value in a for value in b.values)
        or (a.family == b.family == "a range")
    )


def within(inner: Kind, outer: Kind) -> bool:
    if inner.pattern and not (outer.pattern and outer.pattern.regex == inner.pattern.regex):
        return False
    if inner is outer or inner.types.items() <= outer.types.items():
        return True
    return bool(outer.pattern) and all(value in outer for value in inner.values)


def union(a: Kind, b: Kind, span: Span) -> Kind:
    if a.given and b.given and a.family != b.family and "yes or no" in (a.family, b.family):
        message = f"this gives {a.family} one way and {b.family} the other"
        raise Fault("wrong-kind", message, "give the same kind of value both ways", span)
    if type(a) is not type(b) and a.numbers and b.numbers and Measured in (type(a), type(b)):
        return Measured("", a.values + b.values, digits=a.digits or b.digits)
    if within(a, b) or within(b, a):
        return a if within(b, a) else b
    larger = max(a, b, key=lambda kind: (bool(kind.pattern), bool(kind.digits), len(kind.values)))
    values = larger.values + a.values + b.values
    # A value from outside a ranked kind has no place in its order.
    ranked = larger.ranked and {*a.given, *b.given} <= set(larger.given)
    return larger.like(values, ranked=ranked)


def conform(given: Typed, kind: Kind, what: str, span: Span) -> m.Expression:
    """An expression that is sure to give a value of `kind`, checked in play if it has to be."""
    # Any text may be absent, so `none` goes wherever text does.
    if within(given.kind, kind.like((*kind.values, None)) if kind.any_case else kind):
        return given.expression
    if all(value in kind or spell(value) in kind for value in given.kind.values) and (
        not given.kind.pattern
    ):
        # With nothing expected of it, `2-6` was read as a range; here it is a rating or a putout.
        spelled = m.Meaning("check", detail=("spelled", kind.identity))
        return m.Apply(lambda v: v if v in kind else spell(v), spelled, (given.expression,), span)
    mend = f"give it {kind.describe()}"
    if not overlaps(given.kind, kind):
        message = f"{what} cannot be {given.kind.describe() or 'none'}"
        raise Fault("wrong-kind", message, mend, span)

    def checked(value: Value) -> Value:
        if kind.types.get(value) is type(value) or value in kind:
            return value
        if value is None:
            raise Fault("nobody", f"{given.written or what} is none here", "test for `none` first")
        limit = f"keep it to {kind.describe()}, with a test or with `at most` or `at least`"
        if kind.digits and type(value) is int and kind.numbers[0] < value < kind.numbers[-1]:
            limit = f"the dice for {kind.describe()} never show it, so start from a roll of those"
        raise Fault("out-of-range", f"{what} cannot be {spell(value)}", limit)

    return m.Apply(
        checked, m.Meaning("check", detail=kind.identity), (given.expression,), span, fallible=True
    )


def _applied(
    function: Binary, meaning: m.Meaning, a: Typed, b: Typed, fit: tuple[Kind, Kind], span: Span
) -> m.Apply:
    operands = (
        conform(a, fit[0], a.written or "the left side", span),
        conform(b, fit[1], b.written or "the right side", span),
    )
    return m.Apply(function, meaning, operands, span)


def numbers_of(typed: Typed, what: str, span: Span) -> Kind:
    if not typed.kind.numbers:
        mend = "use a number or a roll"
        if any(isinstance(value, str) and read_range(value) for value in typed.kind.values):
            mend = "name the dice of the table that it comes from, as in `on d88`"
        if read_range(typed.written):
            mend = "to take one number from another, put spaces round the `-`"
        message = f"`{what}` needs a number, and this is {typed.kind.describe() or 'none'}"
        raise Fault("wrong-kind", message, mend, span)
    return typed.kind.like(typed.kind.numbers)


def _graded(kind: Kind) -> bool:
    return kind.ranked and not kind.numbers


def arithmetic(operator: Operator, left: Typed, right: Typed, span: Span) -> Typed:
    """Link `left OPERATOR right`. Its kind is found by trying every pair of values."""
    symbol, sign = operator.symbol, operator.sign
    if _graded(left.kind) and operator.grade_words:
        return _on_grades(operator, left, right, span)
    if sign > 0 and right.kind.digits and not left.kind.digits:
        left, right = right, left
    if sign > 0 and all(isinstance(it, Measured) and it.digits for it in (left.kind, right.kind)):
        message = "these are both faces of digit dice, and their sum is no face"
        mend = "for the middle of a range, write `bottom of RANGE + size of RANGE / 2`"
        raise Fault("wrong-kind", message, mend, span)
    measured = isinstance(left.kind, Measured) or isinstance(right.kind, Measured)
    calculate, digits, manner = _calculation(operator, left.kind, right.kind, measured)
    function = calculate
    amounts = numbers_of(right, symbol, span)
    if operator.divides:
        right, amounts = _divisor(right, amounts, span)
    on_range = left.kind.family == "a range" and bool(operator.range_words)
    if on_range:
        fit = left.kind

        def function(old: Value, amount: Value) -> Value:
            return old and Range(old.low, calculate(old.high, amount))
    else:
        fit = numbers_of(left, symbol, span)
    if len(fit.values) * len(amounts.values) > limits.ENTRIES:
        message = f"this sum has more than {limits.ENTRIES:,} cases"
        raise Fault("limit", message, "use shorter ranges", span)
    values = {function(a, b) for a, b in product(fit.given, amounts.given)}
    if len(values) > limits.FACES or any(type(v) is int and abs(v) > 10**12 for v in values):
        raise Fault("limit", "this sum has too many values, or too large", "use less", span)
    sort = Measured if measured and not on_range else Kind
    kind = sort("", [*sorted(values), None] if None in fit else sorted(values), digits=digits)
    meaning = m.Meaning(operator, "range" if on_range else "number", (left.kind.digits, manner))
    return Typed(_applied(function, meaning, left, right, (fit, amounts), span), kind)


def _calculation(
    operator: Operator, left: Kind, right: Kind, measured: bool
) -> tuple[Binary, tuple[int, ...], str]:
    """What an operator does to two numbers, the digits of its answer, and a word for how."""
    digits, sign = () if operator.divides else left.digits, operator.sign
    if digits and sign < 0 and measured and right.digits and left.numbers:
        return lambda a, b: position(a, digits) - position(b, digits), (), "faces between"
    if digits and sign and isinstance(right, Measured) and not right.digits:
        return lambda face, count: faces_on(face, sign * count, digits), digits, "faces on"
    return calculation(operator, digits), digits, ""


def _divisor(right: Typed, amounts: Kind, span: Span) -> tuple[Typed, Kind]:
    """The right side of a division, checked in play if it might be 0."""
    if 0 not in amounts:
        return right, amounts
    name, others = right.written or "it", amounts.like(filter(None, amounts.values))
    if not others.values:
        raise Fault("divide-by-zero", "this divides by 0", "divide by another number", span)

    def checked(value: int) -> int:
        if value:
            return value
        # Written out again in a test, a sum with a roll in it would be rolled again.
        test = "name it with `let` and test that" if " " in name else f"test `{name} is not 0`"
        mend = f"{test} first, or divide by `({name} at least 1)`"
        raise Fault("divide-by-zero", f"this divides by {name}, which is 0 here", mend)

    number = conform(right, amounts, name, span)
    meaning = m.Meaning("check", detail="not 0")
    return Typed(m.Apply(checked, meaning, (number,), span, fallible=True), others), others


def _on_grades(operator: Operator, left: Typed, right: Typed, span: Span) -> Typed:
    """On a ranked rating, plus is better, and the scale's ends hold."""
    scale = left.kind.like(left.kind.given)
    rising = scale.values[::-1]
    place = {value: index for index, value in enumerate(rising)}
    calculate, moves = operator.calculate, operator.sign

    def function(value: Value, other: Value) -> Value:
        index = calculate(place[value], other if moves else place[other])
        return rising[max(0, min(index, len(rising) - 1))]

    fit = scale, numbers_of(right, operator.symbol, span) if moves else scale
    return Typed(
        _applied(function, m.Meaning(operator, "grade", rising), left, right, fit, span), scale
    )


def comparison(relation: Relation, left: Typed, right: Typed, span: Span) -> m.Apply:
    """Link `left is RELATION right`, where the right side is not known until the play."""
    operands = (left.expression, right.expression)
    if compare := relation.compare:
        ranked = next((kind for kind in (left.kind, right.kind) if kind.ranked), None)
        if ranked and (_graded(ranked) or relation.words is None):
            scale = ranked.like(ranked.given)
            place = {value: -index for index, value in enumerate(scale.values)}
            fit = scale, scale
            return _applied(
                lambda a, b: compare(place[a], place[b]),
                m.Meaning(relation, "grade", scale.values),
                left,
                right,
                fit,
                span,
            )
        if relation.words is None:
            message = f"{left.kind.name or 'this'} has no better or worse"
            raise Fault("wrong-kind", message, "write `or more` or `or less`", span)
        fit = numbers_of(left, relation.symbol, span), numbers_of(right, relation.symbol, span)
        return _applied(compare, m.Meaning(relation), left, right, fit, span)
    if left.kind.numbers and right.kind.family == "a range":
        return m.Apply(_inside, m.Meaning(IN), operands, span)
    ranges = {value: read_range(value) for value in right.kind.given if isinstance(value, str)}
    if left.kind.numbers and ranges and all(ranges.values()):
        return m.Apply(
            lambda roll, label: _inside(roll, ranges.get(label)),
            m.Meaning(IN, detail="a label"),
            operands,
            span,
        )
    if not overlaps(left.kind, right.kind):
        message = f"{left.kind.describe()} can never be {right.kind.describe()}"
        raise Fault("wrong-kind", message, "compare values of the same kind", span)
    same = _same_text if left.kind.any_case or right.kind.any_case else eq
    return m.Apply(same, m.Meaning(IS, detail=same), operands, span)


def _same_text(a: Value, b: Value) -> bool:
    return bool(folded(a) == folded(b))


def one_of(subject: Typed, values: Iterable[Value], span: Span) -> m.Member:
    """Whether `subject` is one of these values."""
    if not subject.kind.any_case:
        return m.Member(subject.expression, frozenset(values), subject.kind)
    # Each text is looked up as the rule spells it.
    spellings = {folded(value): value for value in values}
    meaning = m.Meaning("check", detail=frozenset(spellings.items()))
    spelt = m.Apply(
        lambda text: spellings.get(folded(text), text), meaning, (subject.expression,), span
    )
    return m.Member(spelt, frozenset(spellings.values()), subject.kind)


def _inside(roll: Value, limits: Value) -> bool:
    if type(limits) is not Range:
        return bool(roll == limits)
    return type(roll) is int and limits.low <= roll <= limits.high


def last_digit(number: Typed, span: Span) -> Typed:
    fit = numbers_of(number, "last_digit", span)
    operand = conform(number, fit, "the number", span)
    kind = Kind("the last digit", sorted({abs(value) % 10 for value in fit.values}))
    return Typed(
        m.Apply(lambda value: abs(value) % 10, m.Meaning("last digit"), (operand,), span), kind
    )


def measure(what: str, subject: Typed, span: Span) -> Typed:
    """The `top`, `bottom` or `size` of a range from a table. No range has size 0, and no ends."""
    kind = subject.kind
    if kind.family != "a range":
        message = f"`{what} of` needs a range, and this is {kind.describe() or 'none'}"
        mend = f"give it a card's range, as in `{what} of batter.batting(HR)`, or a table's"
        raise Fault("wrong-kind", message, mend, span)

    def function(rolls: Range | None) -> int | None:
        if rolls is None or rolls.high < rolls.low:
            return 0 if what == "size" else None
        if what == "size":
            return position(rolls.high, kind.digits) - position(rolls.low, kind.digits) + 1
        return rolls.high if what == "top" else rolls.low

    ranges = kind.like(each for each in kind.values if each is None or type(each) is Range)
    operand = conform(subject, ranges, subject.written, span)
    found = set(map(function, ranges.values))
    values = [*sorted(each for each in found if each is not None), *found & {None}]
    meaning = m.Meaning(cast(Literal["top", "bottom", "size"], what), detail=kind.digits)
    return Typed(
        m.Apply(function, meaning, (operand,), span),
        Measured("", values, digits=() if what == "size" else kind.digits),
    )
