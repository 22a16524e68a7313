"""Closures for steps. Each takes the run and the frame, and acts on the run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol, assert_never

from rulesdsl.engine.expressions import Code, Frame, Linkage, Written, expression, owner_of
from rulesdsl.engine.repeats import RollAgain
from rulesdsl.engine.run import Assignment, RowRead, Run, Stop
from rulesdsl.engine.unknowns import Open, decided
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value, spell
from rulesdsl.link import model as m
from rulesdsl.records import new_record
from rulesdsl.vocabulary import REQUIRED
from rulesdsl.wording import run_on


class Replaced(Exception):
    """Raised by `instead`, to leave its hook."""


class Dropped(Exception):
    """A hook replaced this call, so the rest of the row, chart or hook that made it is dropped."""


class Refused(Exception):
    """Raised by a `needs` step whose test fails."""

    def __init__(self, step: m.Require) -> None:
        self.step = step


class Piece(NamedTuple):
    """One of several closures that run in order, and what it was compiled from."""

    code: Code
    written: tuple[Written, ...]


# Does the work of one item of several, such as a member of a group.
Turn = Callable[[Run, Frame, Value], None]
WrittenFor = Callable[[Value], tuple[Written, ...]]


class StepLinkage(Linkage, Protocol):
    """What steps need of the compiler that holds them."""

    def in_order(self, pieces: Sequence[Piece]) -> Code: ...

    def in_turn(self, items: Code, turn: Turn, written: WrittenFor) -> Code: ...

    def repeating(self, attempt: Code, *written: Written) -> Code: ...


def nothing(run: Run, frame: Frame) -> None:
    pass


def sequence(codes: Sequence[Code]) -> Code:
    """One code for several. Sequences within it are opened out, which saves their calls."""
    flat = [
        inner for code in codes for inner in getattr(code, "flat", [code]) if inner is not nothing
    ]
    if len(flat) < 2:
        return flat[0] if flat else nothing

    first, second, *rest = flat

    def each(run: Run, frame: Frame) -> None:
        first(run, frame)
        second(run, frame)
        if rest:
            for code in rest:
                code(run, frame)

    each.flat = flat  # type: ignore[attr-defined]
    return each


def block(steps: Sequence[m.Step], linkage: StepLinkage) -> Code:
    return linkage.in_order(pieces(steps, linkage))


def pieces(steps: Sequence[m.Step], linkage: StepLinkage) -> list[Piece]:
    return [Piece(_step(step, linkage), (step,)) for step in steps]


def _step(node: m.Step, linkage: StepLinkage) -> Code:
    match node:
        case m.Invoke():
            return linkage.call(node)
        case m.Say(text):
            return lambda run, frame: run.trace.append(text)
        case m.Tell():
            return _tell(node, linkage)
        case m.Label(result):
            return lambda run, frame: setattr(run, "result", result)
        case m.Require():
            return _require(node, expression(node.test, linkage))
        case m.Bind(slot):
            return _bind(slot, expression(node.value, linkage))
        case m.Store():
            return _store(node, linkage)
        case m.Ask():
            return _question(node, expression(node.default, linkage))
        case m.Branch():
            test = expression(node.test, linkage)
            then, otherwise = (
                linkage.watched(arm, block(arm.steps, linkage))
                for arm in (node.then, node.otherwise)
            )
            if otherwise is nothing:
                return lambda run, frame: test(run, frame) and then(run, frame)
            return lambda run, frame: (then if test(run, frame) else otherwise)(run, frame)
        case m.Loop():
            return _loop(node, linkage)
        case m.Rounds():
            return _rounds(node, linkage)
        case m.Drop():
            return _then_raise(block(node.steps, linkage), Replaced)
        case m.Repeat():
            return _then_raise(nothing, RollAgain, node.span)
        case m.Select():
            return _select(node, linkage)
        case _:
            assert_never(node)


def _tell(node: m.Tell, linkage: StepLinkage) -> Code:
    parts = [expression(part, linkage) for part in node.parts]
    # A name such as home_run is told with a space. Quoted words and free text are told as they are.
    named = [kind is not None and not kind.any_case for kind in node.kinds]
    led_by_value = node.kinds[0] is not None

    def tell(run: Run, frame: Frame) -> None:
        texts = [spell(run.feed.spoken(part(run, frame))) for part in parts]
        told = run_on(t.replace("_", " ") if n else t for t, n in zip(texts, named, strict=True))
        run.trace.append(told[:1].upper() + told[1:] if led_by_value else told)

    return tell


def _bind(slot: int, value: Code) -> Code:
    def bind(run: Run, frame: Frame) -> None:
        frame[slot] = value(run, frame)

    return bind


def _require(node: m.Require, test: Code) -> Code:
    def require(run: Run, frame: Frame) -> None:
        if not test(run, frame):
            raise Refused(node)

    return require


def _then_raise(code: Code, signal: type[Exception], *details: object) -> Code:
    def then_raise(run: Run, frame: Frame) -> None:
        with suppress(Dropped):
            code(run, frame)
        raise signal(*details)

    return then_raise


def _store(node: m.Store, linkage: StepLinkage) -> Code:
    owner, value = owner_of(node.target, linkage), expression(node.value, linkage)
    stored = node.target.stored
    # A rating may be set without having been given.
    unknown = stored._replace(default=None) if stored.default is REQUIRED else stored

    previous = expression(node.target._replace(stored=unknown), linkage)

    def store(run: Run, frame: Frame) -> None:
        who, new = owner(run, frame), value(run, frame)
        if type(new) is Open:
            new = run.feed.keep(new, stored)
        old = previous(run, frame)
        run.changes += (new_record(Assignment, ((who, stored.name), old, new)),)
        run.put((who, stored.name), new)

    return store


def _question(node: m.Ask, default: Code) -> Code:
    def ask(run: Run, frame: Frame) -> None:
        if run.over:
            raise Stop
        frame[node.slot] = run.feed.answer(node, default(run, frame))

    return ask


def _loop(node: m.Loop, linkage: StepLinkage) -> Code:
    slot, steps = node.slot, block(node.steps, linkage)

    def turn(run: Run, frame: Frame, member: Value) -> None:
        frame[slot] = member
        steps(run, frame)

    return linkage.in_turn(expression(node.group, linkage), turn, lambda member: (node,))


def _rounds(node: m.Rounds, linkage: StepLinkage) -> Code:
    times, slot = expression(node.times, linkage), node.slot
    steps = linkage.watched(node, block(node.round, linkage))
    # A turn is written as one step.
    whole = m.Branch(m.Constant(True), m.Arm(node.span, node.round), m.Arm(None, ()))

    def rounds(run: Run, frame: Frame) -> list[None]:
        frame[slot] = False
        return [None] * decided(times(run, frame))

    def turn(run: Run, frame: Frame, _: None) -> None:
        steps(run, frame)

    return linkage.in_turn(rounds, turn, lambda _: (whole,))


def _select(node: m.Select, linkage: StepLinkage) -> Code:
    subject = expression(node.subject, linkage)
    by = expression(node.by, linkage) if node.by else None
    # Columns that read alike share one table, so that choosing between them is no branch.
    tables: list[dict[Value, m.Row]] = []
    table_for: dict[Value, int] = {}
    for heading, rows in node.columns.items():
        if rows not in tables:
            tables.append(dict(rows))
        table_for[heading] = tables.index(dict(rows))
    codes = {row: linkage.watched(row, block(row.steps, linkage)) for row in node.rows}

    def select(run: Run, frame: Frame, plays: bool = True) -> m.Row:
        value, column = subject(run, frame), None
        if by:
            column = by(run, frame)
            index = column.test(table_for.get) if type(column) is Open else table_for.get(column)
            if index is None:
                raise _no_row("column", column, node)
            table = tables[index]
        else:
            table = tables[0]
        row = value.test(table.get) if type(value) is Open else table.get(value)
        if row is None:
            raise _no_row("row", value, node)
        run.trace.append(new_record(RowRead, (row, value, column)))
        if plays:
            try:
                codes[row](run, frame)
            except Dropped:
                pass
        return row

    keys = [each for each in (node.subject, node.by) if each]
    again = [step for row in codes if row.repeats for step in row.steps]

    def look_up(run: Run, frame: Frame) -> m.Row:
        return select(run, frame, False)

    pick = linkage.valued(look_up, *keys)
    if pick is look_up and not again:
        return select

    def attempt(run: Run, frame: Frame) -> m.Row | None:
        """Play a row that may roll again. Any other is given back, to be played after the loop."""
        row: m.Row = pick(run, frame)
        if not row.repeats:
            return row
        with suppress(Dropped):
            codes[row](run, frame)
        return None

    last_pick = linkage.repeating(attempt, *keys, *again) if again else pick

    def pick_then_play(run: Run, frame: Frame) -> None:
        if row := last_pick(run, frame):
            try:
                codes[row](run, frame)
            except Dropped:
                pass

    return pick_then_play


def _no_row(what: str, value: Value, node: m.Select) -> Fault:
    name = spell(decided(value))
    return Fault("gap", f"there is no {what} for {name}", f"add one for {name}", node.node.span)
