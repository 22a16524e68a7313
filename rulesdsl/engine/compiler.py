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

from rulesdsl.engine.expressions import Code, Frame, expression, vocabulary_call
from rulesdsl.engine.repeats import repeating
from rulesdsl.engine.run import Event, Run, Stop
from rulesdsl.engine.steps import Dropped, Refused, Replaced, block, nothing, sequence
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import Verb

HookCode = Callable[[Run, Sequence[Value]], Frame | None]
# Calls of bodies with this many steps are counted, so that odds notice a long play.
_HEAVY = 64


class Compiler:
    """Compiles each body when it is first needed.

    The first six methods each wrap a closure, and here do next to nothing. A proof and a written
    test override them, to watch a play without an evaluator of their own.
    """

    def __init__(self, program: m.Program) -> None:
        self.program = program
        self._targets: dict[tuple[object, ...], Code] = {}
        self._hooks: dict[tuple[m.Body, bool], HookCode] = {}

    def situated(self, node: m.Find | m.Invoke, code: Code) -> Code:
        """Wrap a call of a verb or query, which are what look at the situation."""
        return code

    def arm(self, node: m.Arm, code: Code) -> Code:
        """Wrap one branch of an `if`, or the steps of a hook."""
        return code

    def entering(self, node: m.Invoke, code: Code, last: bool) -> Code:
        """Wrap the body that `node` calls. The call is `last` if its caller does no more."""
        if isinstance(node.target, Verb) or node.target.cost < _HEAVY:
            return code

        def counted(run: Run, frame: Frame) -> Value:
            run.effort += _HEAVY // 4
            return code(run, frame)

        return counted

    def midway(self, code: Code) -> Code:
        """Wrap a hook or a `can`, after which more of the play is still to come."""
        return code

    def followed(self, name: str, code: Code, hooks: list[m.Body]) -> Code:
        """Wrap the steps of a chart, rule or verb that has these `after` hooks."""
        return code

    def concluding(self, code: Code, situational: bool) -> Code:
        """Wrap the `on` hooks that end a play. In place of a frame, they take a list of events."""
        return code

    # ---- Calls

    def call(self, node: m.Invoke, last: bool = False) -> Code:
        """A closure that makes the target's frame from the arguments, and runs the target in it."""
        target = node.target
        if isinstance(target, Verb) and not self.program.around(target.name):
            return self.situated(node, vocabulary_call(target.act, node.arguments, node, self))
        inner = self.entering(node, self._target(node), last)
        spare = [None] * (
            len(target.slots) - len(node.arguments) if isinstance(target, m.Body) else 0
        )
        if all(isinstance(each, m.Constant) for each in node.arguments):
            start = [each.value for each in node.arguments if isinstance(each, m.Constant)] + spare
            if inner is nothing:
                return nothing
            # A body writes only to slots beyond its arguments, so without any it can share a frame.
            return lambda run, frame: inner(run, start.copy() if spare else start)
        if isinstance(target, m.Body) and not spare and _passes_on(node):
            return inner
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
            own = _own_arguments(node)
            return self._hooked(
                node, nothing, self.situated(node, vocabulary_call(target.act, own, node, self))
            )
        key = (target, node.hooked, node.with_needs)
        if key not in self._targets:
            self._targets[key] = self._body(node, target)
        return self._targets[key]

    def _body(self, node: m.Invoke, body: m.Body) -> Code:
        if body.value is not None:
            return expression(body.value, self)
        code = self._steps(node, body)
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

    def _steps(self, node: m.Invoke, body: m.Body) -> Code:
        needs = block(body.requirements, self) if node.with_needs else nothing
        return self._hooked(node, needs, block(body.steps, self, last=True))

    def _hooked(self, node: m.Invoke, needs: Code, steps: Code) -> Code:
        """Put a target's steps among its hooks.

        Every `needs` comes first, so that no hook rolls for a play that is then refused.
        """
        hooks = self.program.hooks if node.hooked else {}
        before, after = (hooks.get((when, node.target.name), []) for when in ("before", "after"))
        codes = [needs]
        codes += [
            self._before(self._hook(hook, opening=True)) for hook in before if hook.requirements
        ]
        codes += [self._before(self._hook(hook)) for hook in before if hook.steps]
        codes += [self.followed(node.target.name, steps, after) if after else steps]
        return sequence(codes + [self._hook(hook) for hook in after])

    def _before(self, hook: HookCode) -> Code:
        def before(run: Run, frame: Frame) -> None:
            try:
                hook(run, frame)
            except Replaced:
                raise Dropped from None

        return before

    def _hook(self, body: m.Body, opening: bool = False) -> HookCode:
        """Compile a hook; with `opening`, just its opening `needs`.

        The closure takes its target's arguments. It gives its frame back if it ran, so that a roll
        can take up a changed `die`.
        """
        if (body, opening) in self._hooks:
            return self._hooks[body, opening]
        count, spare = len(body.parameters), [None] * (len(body.slots) - len(body.parameters))

        def hook(run: Run, arguments: Sequence[Value]) -> Frame | None:
            if body in run.busy:
                return None
            run.spend(body.cost, body.node.span)
            frame, busy = [*arguments[:count], *spare], run.busy
            run.busy += (body,)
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
        steps = self.arm(
            m.Arm(body.node.span, ()), block(body.requirements if opening else whole, self)
        )
        steps = self.midway(steps)
        return hook

    def hooked_roll(self, node: m.Throw, roll: Code) -> Code:
        hooks = [self._hook(body) for body in node.hooks]

        def attempt(run: Run, frame: Frame) -> Value:
            face = roll(run, frame)
            for hook in hooks:
                face = (hook(run, [face]) or [face])[0]
            return face

        return repeating(attempt, ends=False)

    def possible(self, node: m.Invoke) -> Code:
        """Compile `can`: the call is tried on a copy of the play, as far as its first roll."""
        call = self.midway(self.call(node))

        def possible(run: Run, frame: Frame) -> bool:
            run.feed.situate(run)
            trial = run.fork()
            # A play that is over stops at its first roll, and that is as far as a try goes.
            trial.over = True
            try:
                call(trial, frame)
            except Refused:
                return False
            except (Stop, Dropped):
                pass
            return True

        return possible

    # ---- Plays

    def play(self, chart: m.Body) -> Code:
        """A whole play, given the chart's frame: its steps, the reactions, and the settling."""
        program = self.program
        steps = self._steps(m.Invoke(chart, (), chart.node.span), chart)
        hooks = {name: list(map(self._hook, each)) for name, each in program.reactions.items()}
        # Reactions that neither move nor look at anyone can all wait until the play is settled.
        meddling = any(
            program.reach(h).situational for each in program.reactions.values() for h in each
        )
        events = program.vocabulary.events
        early = {name: each for name, each in hooks.items() if meddling and not events[name].late}
        late = {name: each for name, each in hooks.items() if name not in early}
        conclude = self.concluding(lambda run, events: _react(run, late, events), meddling)

        def play(run: Run, frame: Frame) -> None:
            try:
                steps(run, frame)
            except (Stop, Dropped):
                pass
            if early:
                _react(run, early, list(run.events))
            run.settle()
            for event in run.events if late else ():
                if event.name in late:
                    conclude(run, [each for each in run.events if each.name in late])
                    break

        return play


def _own_arguments(node: m.Invoke) -> tuple[m.Expression, ...]:
    return tuple(m.Local(slot) for slot in range(len(node.arguments)))


def _passes_on(node: m.Invoke) -> bool:
    """Whether a call's arguments are just the start of its caller's frame."""
    return all(
        isinstance(each, m.Local) and each.slot == i for i, each in enumerate(node.arguments)
    )


def _react(
    run: Run,
    hooks: dict[str, list[HookCode]],
    events: Sequence[Event],
    used: tuple[HookCode, ...] = (),
) -> None:
    """Run the hooks on each event, then others on the events that those cause."""
    for event in events:
        for hook in hooks.get(event.name, ()):
            if hook not in used:
                told = len(run.events)
                try:
                    hook(run, event.arguments)
                except Stop:
                    pass
                if len(run.events) > told:
                    _react(run, hooks, run.events[told:], (*used, hook))
