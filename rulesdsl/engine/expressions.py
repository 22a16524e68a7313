"""Closures for expressions. Each takes the run and the frame, and gives a value, maybe open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol, assert_never

from rulesdsl.engine.cards import card_faces
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.run import Rolled, Run, Stop
from rulesdsl.engine.unknowns import Open, combine, decided
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.records import new_record
from rulesdsl.vocabulary import Stored

# The arguments and `let` names of one call, by slot.
Frame = list[Value]
Code = Callable[[Run, Frame], Value]
_CARDS_KEPT = 4096


class Linkage(Protocol):
    """What expressions need of the compiler that holds them."""

    def call(self, node: m.Invoke, last: bool = False) -> Code: ...

    def possible(self, node: m.Invoke) -> Code: ...

    def hooked_roll(self, node: m.Throw, roll: Code) -> Code: ...

    def situated(self, node: m.Find | m.Invoke, code: Code) -> Code: ...


def expression(node: m.Expression, linkage: Linkage) -> Code:
    match node:
        case m.Constant(value) | m.Season(value):
            return lambda run, frame: value
        case m.Local(slot):
            return lambda run, frame: frame[slot]
        case m.Read():
            return _read(node, linkage)
        case m.ReadCard():
            return _read_card(node, linkage)
        case m.Throw():
            return linkage.hooked_roll(node, _throw(node)) if node.hooks else _throw(node)
        case m.Apply():
            return _apply(node, [expression(each, linkage) for each in node.operands])
        case m.Member():
            return _member(expression(node.subject, linkage), node.values)
        case m.Negation():
            test = expression(node.test, linkage)
            return lambda run, frame: not test(run, frame)
        case m.Junction():
            return _junction(node.stops_at, [expression(each, linkage) for each in node.tests])
        case m.Pick():
            test = expression(node.test, linkage)
            then, otherwise = expression(node.then, linkage), expression(node.otherwise, linkage)
            return lambda run, frame: (then if test(run, frame) else otherwise)(run, frame)
        case m.Find():
            return linkage.situated(
                node, vocabulary_call(node.query.answer, node.arguments, node, linkage)
            )
        case m.Invoke():
            return linkage.call(node)
        case m.Possible():
            return linkage.possible(node.call)
        case m.ResultSoFar():
            return lambda run, frame: run.result
        case _:
            assert_never(node)


def vocabulary_call(
    function: Callable[..., Value],
    arguments: Sequence[m.Expression],
    node: m.Find | m.Invoke,
    linkage: Linkage,
) -> Code:
    """A call into the vocabulary, which sees only decided values."""
    span = node.span
    parameters = (node.query if isinstance(node, m.Find) else node.target).parameters
    fixed = [each.value if isinstance(each, m.Constant) else None for each in arguments]
    varying = [
        (index, expression(each, linkage), Open.known if parameters[index].aside else Open.decide)
        for index, each in enumerate(arguments)
        if not isinstance(each, m.Constant)
    ]

    count = len(fixed)

    def call(run: Run, frame: Frame) -> Value:
        values = fixed
        if varying:
            values = fixed.copy()
            for index, code, close in varying:
                value = code(run, frame)
                values[index] = close(value) if type(value) is Open else value
        try:
            # Python makes a call with its arguments spelled out about twice as fast.
            if count == 1:
                return function(run, values[0])
            if count == 2:
                return function(run, values[0], values[1])
            return function(run, *values) if count else function(run)
        except Fault as fault:
            fault.span = fault.span or span
            raise

    return call


def owner_of(node: m.Read, linkage: Linkage) -> Code:
    if node.owner is None:
        return lambda run, frame: None
    owner = expression(node.owner, linkage)
    return (
        owner
        if isinstance(node.owner, m.Constant)
        else lambda run, frame: decided(owner(run, frame))
    )


def _needs(stored: Stored) -> Callable[[str | None], Need]:
    return cache(lambda who: Need.of(who, stored))


def _read(node: m.Read, linkage: Linkage) -> Code:
    """A value in its exact form is taken as it is; Run.read deals with every other case."""
    stored, span = node.stored, node.span
    name, types, need_of = stored.name, stored.kind.types, _needs(stored)

    def read_state(run: Run, frame: Frame) -> Value:
        try:
            value = run.state[name]
            if types[value] is type(value):
                return value
        except (KeyError, TypeError):
            pass
        return run.read(need_of(None), span)

    named = node.owner.value if isinstance(node.owner, m.Constant) else None
    owner = expression(node.owner or m.Constant(None), linkage)

    def read_rating(run: Run, frame: Frame) -> Value:
        who = named or owner(run, frame)
        try:
            value = run.state[who][name]
            if types[value] is type(value):
                return value
        except (KeyError, TypeError):
            pass
        return run.read(need_of(decided(who)), span)

    return read_state if node.owner is None else read_rating


def _read_card(node: m.ReadCard, linkage: Linkage) -> Code:
    owner, roll = owner_of(node.card, linkage), expression(node.roll, linkage)
    stored, span = node.card.stored, node.card.span
    name, dice, need_of = stored.name, stored.dice, _needs(stored)
    assert dice
    known: dict[str, dict[Value, Value]] = {}

    def read_card(run: Run, frame: Frame) -> Value:
        who, face = owner(run, frame), roll(run, frame)
        try:
            card = run.state[who][name]
        except (KeyError, TypeError):
            card = run.read(need_of(who), span)
        if callable(card):
            # In a proof the card is any card, and the feed stands in for it.
            return card(face)
        faces = known.get(card) if type(card) is str else None
        if faces is None:
            if len(known) > _CARDS_KEPT:
                known.clear()
            faces = known[card] = card_faces(card, name, stored.kind, dice)
        return face.map(faces.get) if type(face) is Open else faces.get(face)

    return read_card


def _throw(node: m.Throw) -> Code:
    dice, span = node.dice, node.span

    def throw(run: Run, frame: Frame) -> Value:
        if run.over:
            raise Stop
        face = run.feed.roll(dice, span)
        run.rolls.append(face)
        run.trace.append(new_record(Rolled, (node, face)))
        return face

    return throw


def _apply(node: m.Apply, operands: list[Code]) -> Code:
    function, fallible, span = node.function, node.fallible, node.span
    first, second = operands[0], operands[1] if len(operands) > 1 else None

    def apply(run: Run, frame: Frame) -> Value:
        a = first(run, frame)
        b = second(run, frame) if second else None
        try:
            if type(a) is Open or type(b) is Open:
                return combine(function, (a, b) if second else (a,), fallible)
            return function(a, b) if second else function(a)
        except Fault as fault:
            fault.span = fault.span or span
            raise

    return apply


def _member(subject: Code, values: frozenset[Value]) -> Code:
    def member(run: Run, frame: Frame) -> Value:
        value = subject(run, frame)
        return value.test(values.__contains__) if type(value) is Open else value in values

    return member


def _junction(stops_at: bool, tests: list[Code]) -> Code:
    def junction(run: Run, frame: Frame) -> Value:
        for test in tests:
            if test(run, frame) is stops_at:
                return stops_at
        return not stops_at

    return junction
