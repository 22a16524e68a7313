"""Calls, with their hooks around them, and whole plays.

A call runs in this order: the target's opening `needs`, those of its `before` hooks, the steps of
those hooks, its own steps, and its `after` hooks. A whole play runs its chart, then the `on` hooks
that could move someone, then settles, and then runs the other `on` hooks.

Steps are cut short by exceptions:

- `Refused`, from `needs`, ends the play as not allowed.
- `Replaced`, from `instead`, leaves its hook. There it becomes `Dropped`, which ends the row, chart
  or hook that made the call.
- `RollAgain` goes back to its roll: see `repeats`.
- `Stop` ends the steps of a play that is already over.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulesdsl.engine.expressions import Code, Frame, Watched, Written, expression, vocabulary_call
from rulesdsl.engine.recall import forgetting, leaving
from rulesdsl.engine.repeats import Again, one_round
from rulesdsl.engine.run import CellRead, Event, Run, Stop
from rulesdsl.engine.steps import (
    Dropped,
    Piece,
    Refused,
    Replaced,
    Turn,
    WrittenFor,
    block,
    nothing,
    pieces,
    sequence,
)
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.syntax import nodes as n
from rulesdsl.vocabulary import Verb

HookCode = Callable[[Run, Sequence[Value]], Frame | None]
# An `on` hook, and the arguments of the event that sets it off.
Reaction = tuple[m.Body, tuple[Value, ...]]
# A compiler that is `counting` counts calls of bodies with this many steps, so that analysis
# notices a long play.
_HEAVY = 64


class Compiler:
    """Compiles each body when it is first needed.

    The first five methods say how closures are joined, which for one play is as plain as can be.
    `stretches.WalkCompiler` joins the same closures so that they carry many plays at once.

    The trace of a play that is to be `shown` also has each card and each cell that it read.
    """

    def __init__(self, program: m.Program, counting: bool = False, shown: bool = False) -> None:
        self.program, self.shown = program, shown
        self._counting = counting
        self._targets: dict[tuple[object, ...], Code] = {}
        self._hooks: dict[tuple[m.Body, bool], HookCode] = {}

    def in_order(self, pieces: Sequence[Piece], whole: m.Invoke | None = None) -> Code:
        """Run these one after another. They may be the `whole` of what a call does."""
        return sequence([piece.code for piece in pieces])

    def in_turn(self, items: Code, turn: Turn, written: WrittenFor) -> Code:
        """Give a turn to each of the `items`. `written` says what an item's turn may run."""

        def each(run: Run, frame: Frame) -> None:
            for item in items(run, frame):
                turn(run, frame, item)

        return each

    def repeating(self, attempt: Code, *written: Written) -> Code:
        """Run `attempt` until it does not ask to roll again."""
        play = one_round(attempt)

        def repeat(run: Run, frame: Frame) -> Value:
            while type(value := play(run, frame)) is Again:
                run.feed.again()
            return value

        return repeat

    def valued(self, code: Code, *written: Written) -> Code:
        """Work out a value, in the middle of a step."""
        return code

    def watched(self, node: Watched, code: Code) -> Code:
        """A proof notes here which places are reached, and a written test redirects queries."""
        return code

    # ---- Calls

    def call(self, node: m.Invoke) -> Code:
        return self.watched(node, self._call(node))

    def _call(self, node: m.Invoke) -> Code:
        """A closure that makes the target's frame from the arguments, and runs the target in it."""
        target = node.target
        if isinstance(target, Verb) and not self.program.around(target.name):
            return vocabulary_call(target.act, node.arguments, node, self)
        inner = self._target(node)
        spare = [None] * (
            len(target.slots) - len(node.arguments) if isinstance(target, m.Body) else 0
        )
        if isinstance(target, m.Body) and not spare and _passes_on(node):
            return inner
        if all(isinstance(each, m.Constant) for each in node.arguments):
            start = [each.value for each in node.arguments if isinstance(each, m.Constant)] + spare
            if inner is nothing:
                return nothing
            # A body writes only to slots beyond its arguments, so without any it can share a frame.
            return lambda run, frame: inner(run, start.copy() if spare else start)
        arguments = [expression(each, self) for each in node.arguments]
        fixed = [
            each.value if isinstance(each, m.Constant) else None for each in node.arguments
        ] + spare
        varying = [
            (i, code)
            for i, code in enumerate(arguments)
            if not isinstance(node.arguments[i], m.Constant)
        ]

        def call(run: Run, frame: Frame) -> Value:
            own = fixed.copy()
            for index, argument in varying:
                own[index] = argument(run, frame)
            return inner(run, own)

        return call

    def _target(self, node: m.Invoke) -> Code:
        target = node.target
        if isinstance(target, Verb):
            own = node._replace(arguments=_own_arguments(node), hooked=False)
            act = Piece(vocabulary_call(target.act, own.arguments, node, self), (own,))
            return self.in_order(self._hooked(node, [], [act]))
        key = (target, node.hooked, node.with_needs)
        if key not in self._targets:
            code = self._body(node, target)
            self._targets[key] = (
                _counted(code) if self._counting and target.cost >= _HEAVY else code
            )
        return self._targets[key]

    def _body(self, node: m.Invoke, body: m.Body) -> Code:
        if body.value is not None and self.shown and body.sort == "table":
            return _noting_cells(body, expression(body.value, self))
        if body.value is not None:
            return self.valued(expression(body.value, self), body.value)
        code = self.in_order(self.pieces_of(node, body), node)
        if body.sort != "chart" or not node.hooked:
            return code

        def chart(run: Run, frame: Frame) -> None:
            """A chart is a whole play: it has a result of its own, and `instead` stops here."""
            outer, run.result = run.result, None
            try:
                code(run, frame)
            except Dropped:
                pass
            finally:
                if run.result is None:
                    run.result = outer

        return chart

    def pieces_of(self, node: m.Invoke, body: m.Body) -> list[Piece]:
        needs = pieces(body.requirements, self) if node.with_needs else []
        found = self._hooked(node, needs, pieces(body.steps, self))
        if node.hooked and body.recalled:
            stores = (
                m.Store(m.Read(None, stored, body.node.span), m.Local(slot))
                for slot, stored in body.recalled.items()
            )
            found.insert(0, Piece(leaving(body.recalled), tuple(stores)))
        return found

    def _hooked(self, node: m.Invoke, needs: list[Piece], steps: list[Piece]) -> list[Piece]:
        """Put a target's steps among its hooks.

        Every `needs` comes first, so that no hook rolls for a play that is then refused.
        """
        hooks = self.program.hooks if node.hooked else {}
        before, after = (hooks.get((when, node.target.name), []) for when in ("before", "after"))
        return [
            *needs,
            *(self._before(hook, opening=True) for hook in before if hook.requirements),
            *(self._before(hook, opening=False) for hook in before if hook.steps),
            *steps,
            *(Piece(self._hook(hook), (hook,)) for hook in after),
        ]

    def _before(self, body: m.Body, opening: bool) -> Piece:
        hook = self._hook(body, opening)

        def before(run: Run, frame: Frame) -> None:
            try:
                hook(run, frame)
            except Replaced:
                raise Dropped from None

        return Piece(before, (body,))

    def _hook(self, body: m.Body, opening: bool = False) -> HookCode:
        """Compile a hook; with `opening`, just its opening `needs`.

        The closure takes its target's arguments. It gives its frame back if it ran, so that a roll
        can take up a changed `die`.
        """
        if (body, opening) in self._hooks:
            return self._hooks[body, opening]
        count, spare = len(body.parameters), [None] * (len(body.slots) - len(body.parameters))
        identity = body.identity

        def hook(run: Run, arguments: Sequence[Value]) -> Frame | None:
            if identity in run.busy:
                return None
            run.spend(body.cost, body.node.span)
            frame, busy = [*arguments[:count], *spare], run.busy
            run.busy += (identity,)
            try:
                if test is None or test(run, frame):
                    steps(run, frame)
            except Dropped:
                pass
            finally:
                run.busy = busy
            return frame

        # Hooks may lead to each other, so this one is on record before its steps are compiled.
        self._hooks[body, opening] = hook
        test = body.test and expression(body.test, self)
        whole = body.steps if body.sort == "before" else body.requirements + body.steps
        arm = m.Arm(body.node.span, body.requirements if opening else whole)
        steps = self.watched(arm, block(arm.steps, self))
        return hook

    def thrown(self, node: m.Throw, roll: Code) -> Code:
        """A roll, with its `on roll` hooks."""
        if not node.hooks:
            return roll
        hooks = [self.valued(self._changing(body), body) for body in node.hooks]

        def attempt(run: Run, frame: Frame) -> Value:
            face = roll(run, frame)
            for hook in hooks:
                face = hook(run, [face])
            return face

        again = any(isinstance(each, n.Again) for body in node.hooks for each in n.walk(body.node))
        return self.repeating(attempt, node) if again else self.valued(attempt, node)

    def _changing(self, body: m.Body) -> Code:
        """An `on roll` hook, as a closure that gives the die as it leaves it."""
        hook = self._hook(body)
        return lambda run, frame: (hook(run, frame) or frame)[0]

    def possible(self, node: m.Invoke) -> Code:
        """Compile `can`: the call is tried on a copy of the play, as far as its first roll."""
        call = self.call(node)

        def possible(run: Run, frame: Frame) -> bool:
            trial = run.fork()
            # A play that is over stops at its first roll, and that is as far as a try goes.
            trial.over = True
            try:
                call(trial, frame)
            except Refused:
                return False
            except (Stop, Dropped):
                pass
            finally:
                run.learn_from(trial)
            return True

        return self.valued(possible, m.Possible(node))

    # ---- Plays

    def play(self, chart: m.Body, start: int = 0) -> Code:
        """A whole play, given the chart's frame: its steps, the reactions, and the settling. It
        takes as done those of the chart's pieces before `start`."""
        program, call = self.program, m.Invoke(chart, (), chart.node.span)
        steps = self.in_order(self.pieces_of(call, chart)[start:], call)
        reactions = program.reactions if program.reach(chart).verbs else {}
        # Reactions that neither move nor look at anyone can all wait until the play is settled.
        meddling = any(program.reach(h).situational for each in reactions.values() for h in each)
        events = program.vocabulary.events
        early = {
            name: each for name, each in reactions.items() if meddling and not events[name].late
        }
        late = {name: each for name, each in reactions.items() if name not in early}

        def act(run: Run, frame: Frame) -> None:
            try:
                steps(run, frame)
            except (Stop, Dropped):
                pass

        react, hooks = self._reacting(late)

        def conclude(run: Run, frame: Frame) -> None:
            run.settle()
            for event in run.events:
                if event.name in late:
                    react(run, frame)
                    break

        own = call._replace(arguments=tuple(map(m.Local, range(len(chart.parameters)))))
        whole = self.in_order([Piece(act, (own,)), self._reacting(early), Piece(conclude, hooks)])
        return forgetting(whole, program.recalled)

    def _reacting(self, reactions: dict[str, list[m.Body]]) -> Piece:
        """Run these hooks on each event so far, then others of them on the events that follow."""
        hooks = {body: self._hook(body) for each in reactions.values() for body in each}

        def due(events: Sequence[Event]) -> list[Reaction]:
            return [
                (body, event.arguments)
                for event in events
                if event.name in reactions
                for body in reactions[event.name]
            ]

        def react(
            run: Run, frame: Frame, reaction: Reaction, used: tuple[m.Body, ...] = ()
        ) -> None:
            body, arguments = reaction
            told = len(run.events)
            try:
                hooks[body](run, arguments)
            except Stop:
                pass
            if len(run.events) > told:
                used += (body,)
                for caused in due(run.events[told:]):
                    if caused[0] not in used:
                        react(run, frame, caused, used)

        def written(reaction: Reaction) -> tuple[m.Body, ...]:
            body = reaction[0]
            return (body, *hooks) if self.program.reach(body).verbs else (body,)

        if not hooks:
            return Piece(nothing, ())
        code = self.in_turn(lambda run, frame: due(run.events), react, written)
        return Piece(code, tuple(hooks))


def _own_arguments(node: m.Invoke) -> tuple[m.Expression, ...]:
    return tuple(m.Local(slot) for slot in range(len(node.arguments)))


def _passes_on(node: m.Invoke) -> bool:
    """Whether a call's arguments are just the start of its caller's frame."""
    return all(
        isinstance(each, m.Local) and each.slot == i for i, each in enumerate(node.arguments)
    )


def _noting_cells(table: m.Body, look_up: Code) -> Code:
    def noted(run: Run, frame: Frame) -> Value:
        value = look_up(run, frame)
        run.trace.append(CellRead(table.name, tuple(frame[: len(table.parameters)])))
        return value

    return noted


def _counted(code: Code) -> Code:
    def counted(run: Run, frame: Frame) -> Value:
        run.effort += _HEAVY // 4
        return code(run, frame)

    return counted
