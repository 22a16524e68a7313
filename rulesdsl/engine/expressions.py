"""Closures for expressions. Each takes the run and the frame, and gives a value, maybe open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol, assert_never, cast

from rulesdsl.engine.cards import AnyCard, Inquiry, card_faces, studied
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.run import CardRead, Rolled, Run, Stop
from rulesdsl.engine.unknowns import Open, combine, decided
from rulesdsl.errors import Fault
from rulesdsl.kinds import YES_NO, Value
from rulesdsl.link import model as m
from rulesdsl.operators import Relation
from rulesdsl.records import new_record
from rulesdsl.vocabulary import Stored

# The arguments and `let` names of one call, by slot.
Frame = list[Value]
Code = Callable[[Run, Frame], Value]
# What a closure was compiled from.
Written = m.Expression | m.Step | m.Body
Watched = m.Find | m.Invoke | m.Possible | m.Arm | m.Row | m.Rounds
_CARDS_KEPT = 4096


class Linkage(Protocol):
    """What expressions need of the compiler that holds them."""

    shown: bool

    def call(self, node: m.Invoke) -> Code: ...

    def possible(self, node: m.Invoke) -> Code: ...

    def thrown(self, node: m.Throw, roll: Code) -> Code: ...

    def watched(self, node: Watched, code: Code) -> Code: ...

    def valued(self, code: Code, *written: Written) -> Code: ...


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
        case m.ReadAltered():
            return _read_altered(node, linkage)
        case m.Study():
            return _study(node, linkage)
        case m.Handful():
            return _handful(node, linkage)
        case m.Throw():
            return linkage.thrown(node, _throw(node))
        case m.Apply():
            return _apply(node, [_operand(each, linkage) for each in node.operands])
        case m.Member():
            return linkage.valued(_member(node, linkage), node)
        case m.Negation():
            test = expression(node.test, linkage)
            return lambda run, frame: not test(run, frame)
        case m.Junction():
            tests = [expression(each, linkage) for each in node.tests]
            return linkage.valued(_junction(node.stops_at, tests), node)
        case m.Pick():
            test = expression(node.test, linkage)
            then, otherwise = expression(node.then, linkage), expression(node.otherwise, linkage)
            return lambda run, frame: (then if test(run, frame) else otherwise)(run, frame)
        case m.Find():
            return linkage.watched(
                node, vocabulary_call(node.query.answer, node.arguments, node, linkage)
            )
        case m.Invoke():
            return linkage.call(node)
        case m.Possible():
            return linkage.watched(node, linkage.possible(node.call))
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
        values = fixed.copy()
        for index, code, close in varying:
            value = code(run, frame)
            values[index] = close(value) if type(value) is Open else value
        try:
            return function(run, values[0]) if count == 1 else function(run, *values)
        except Fault as fault:
            fault.span = fault.span or span
            raise

    def fixed_call(run: Run, frame: Frame) -> Value:
        try:
            # Python makes a call with its arguments spelled out about twice as fast.
            if count == 1:
                return function(run, fixed[0])
            if count == 2:
                return function(run, fixed[0], fixed[1])
            return function(run, *fixed) if count else function(run)
        except Fault as fault:
            fault.span = fault.span or span
            raise

    return call if varying else fixed_call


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


def _card(node: m.Read) -> Callable[[Run, Value], dict[Value, Value] | AnyCard]:
    """A function that gives a player's card, as the result on each face."""
    stored, span = node.stored, node.span
    name, dice, need_of = stored.name, stored.dice, _needs(stored)
    assert dice
    known: dict[str, dict[Value, Value]] = {}

    def card_of(run: Run, who: Value) -> dict[Value, Value] | AnyCard:
        try:
            card = run.state[who][name]
        except (KeyError, TypeError):
            card = run.read(need_of(who), span)
        faces = known.get(card) if type(card) is str else None
        if faces is None:
            if callable(card):
                return cast(AnyCard, card)
            if len(known) > _CARDS_KEPT:
                known.clear()
            faces = known[card] = card_faces(card, name, stored.kind, dice)
        return faces

    return card_of


def _on_card(card: dict[Value, Value] | AnyCard, face: Value) -> Value:
    if not isinstance(card, dict):
        return card(face)
    return face.map(card.get) if type(face) is Open else card.get(face)


def _read_card(node: m.ReadCard, linkage: Linkage) -> Code:
    owner, roll = owner_of(node.card, linkage), expression(node.roll, linkage)
    card_of, shown = _card(node.card), linkage.shown

    def read_card(run: Run, frame: Frame) -> Value:
        who, face = owner(run, frame), roll(run, frame)
        if shown:
            run.trace.append(CardRead(who, node.card.stored.name, face))
        return _on_card(card_of(run, who), face)

    return read_card


def _read_altered(node: m.ReadAltered, linkage: Linkage) -> Code:
    owner, card_of = owner_of(node.card, linkage), _card(node.card)
    roll = expression(node.roll, linkage)
    alterations = [
        (way, expression(result, linkage), expression(amount, linkage))
        for way, result, amount in zip(node.ways, node.results, node.amounts, strict=True)
    ]

    def read_altered(run: Run, frame: Frame) -> Value:
        who, face = owner(run, frame), roll(run, frame)
        if linkage.shown:
            run.trace.append(CardRead(who, node.card.stored.name, face))
        card, inquiry = card_of(run, who), None
        for way, result, amount in alterations:
            which, by = decided(result(run, frame)), decided(amount(run, frame))
            inquiry = Inquiry(way, which, by, inquiry)
        assert inquiry
        if not isinstance(card, dict):
            return card.study(inquiry, face)
        return _on_card(studied(card, node.card.stored.kind, inquiry), face)

    return read_altered


def _study(node: m.Study, linkage: Linkage) -> Code:
    owner, card_of = owner_of(node.card, linkage), _card(node.card)
    given = expression(node.result or node.roll or m.Constant(None), linkage)

    def study(run: Run, frame: Frame) -> Value:
        who, value = owner(run, frame), given(run, frame)
        card = card_of(run, who)
        inquiry = Inquiry(node.what, decided(value if node.result else _on_card(card, value)))
        if not isinstance(card, dict):
            return card.study(inquiry, None)
        return studied(card, node.card.stored.kind, inquiry)

    return study


def _handful(node: m.Handful, linkage: Linkage) -> Code:
    number, die = expression(node.number, linkage), expression(node.die, linkage)
    throws = {key: expression(throw or m.Constant(0), linkage) for key, throw in node.throws}
    return lambda run, frame: throws[decided(number(run, frame)), decided(die(run, frame))](
        run, frame
    )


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


def _operand(node: m.Expression, linkage: Linkage) -> Code:
    """A sum within a sum is a value of its own, so that a long one is merged as it goes."""
    code = expression(node, linkage)
    return linkage.valued(code, node) if isinstance(node, m.Apply) and node.operands[1:] else code


def _apply(node: m.Apply, operands: list[Code]) -> Code:
    function, fallible, span = node.function, node.fallible, node.span
    first, second = operands[0], operands[-1]

    def apply_to_one(run: Run, frame: Frame) -> Value:
        a = first(run, frame)
        try:
            return combine(function, (a,), fallible) if type(a) is Open else function(a)
        except Fault as fault:
            fault.span = fault.span or span
            raise

    def apply_to_two(run: Run, frame: Frame) -> Value:
        a, b = first(run, frame), second(run, frame)
        try:
            if type(a) is Open or type(b) is Open:
                return combine(function, (a, b), fallible)
            return function(a, b)
        except Fault as fault:
            fault.span = fault.span or span
            raise

    return apply_to_one if len(operands) == 1 else apply_to_two


def _member(node: m.Member, linkage: Linkage) -> Code:
    """Tests are most of a play's steps, so the commonest are each made in one call."""
    subject, values, has = expression(node.subject, linkage), node.values, node.values.__contains__

    def member(run: Run, frame: Frame) -> Value:
        value = subject(run, frame)
        return value.test(has) if type(value) is Open else value in values

    def local_member(run: Run, frame: Frame) -> Value:
        value = frame[slot]
        return value.test(has) if type(value) is Open else value in values

    def stored_member(run: Run, frame: Frame) -> Value:
        try:
            value = run.state[who][name] if who else run.state[name]
            if types[value] is type(value):
                return value in values
        except (KeyError, TypeError):
            pass
        return member(run, frame)

    def comparison(run: Run, frame: Frame) -> Value:
        value = subject(run, frame)
        return value.unknown.split(value.view) if type(value) is Open else value

    match node.subject:
        case m.Local(slot):
            return local_member
        case m.Read(None | m.Constant() as owner, stored):
            who, name, types = owner and owner.value, stored.name, stored.kind.types
            return stored_member
        case m.Find(query) if query.kind is YES_NO and values == {True}:
            return subject
        case m.Apply(meaning=m.Meaning(Relation())) if values == {True}:
            return comparison
    return member


def _junction(stops_at: bool, tests: list[Code]) -> Code:
    if len(tests) == 2:
        first, second = tests
        if stops_at:
            return lambda run, frame: first(run, frame) or second(run, frame)
        return lambda run, frame: first(run, frame) and second(run, frame)

    def junction(run: Run, frame: Frame) -> Value:
        for test in tests:
            if test(run, frame) is stops_at:
                return stops_at
        return not stops_at

    return junction
