"""A chart ready to be played: arguments taken in, and the engine's signals made public errors."""

from __future__ import annotations

from collections.abc import Mapping

from rulesdsl import limits
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.expressions import Frame
from rulesdsl.engine.feeds import Feed, Need
from rulesdsl.engine.run import Run, State
from rulesdsl.engine.steps import Refused
from rulesdsl.errors import CheckError, Fault, IllegalPlay, StateError
from rulesdsl.link import model as m
from rulesdsl.wording import brief, suggest


class CompiledChart:
    """A chart's closure, with what is needed to start it. `keys` are the names that `args` may
    have.
    """

    def __init__(self, body: m.Body, compiler: Compiler) -> None:
        program = compiler.program
        self.body = body
        self.name = body.name
        self.code = compiler.play(body)
        self.new_run: type[Run] = program.vocabulary.run
        self.waived = body.waived
        self.reach = program.reach(body)
        self.arguments = [
            Need((None, each.name), each.kind, each.default) for each in body.parameters
        ]
        self.keys = {*(each.name for each in body.parameters), *self.reach.questions}
        self.spare = [None] * (len(body.slots) - len(body.parameters))

    def frame(self, feed: Feed) -> Frame:
        given = feed.answers
        for key in given:
            if key not in self.keys:
                mend = suggest(str(key), sorted(self.keys), "" if self.keys else "it takes none")
                raise StateError.of("arguments", f"{self.name} has no argument {brief(key)}", mend)
        frame = []
        for need in self.arguments:
            typed = given.get(need.key[1])
            if typed is None:
                frame.append(feed.argument(need))
            elif type(typed) in (str, int, bool) and need.kind.types.get(typed) is type(typed):
                frame.append(typed)
            else:
                frame.append(need.read(typed))
        return frame + self.spare

    def run(self, state: State, feed: Feed) -> Run:
        """Make the play, and give back its record."""
        run = self.new_run(state, feed)
        frame = self.frame(feed) if feed.answers or self.arguments else self.spare.copy()
        run.begin(self.waived)
        try:
            self.code(run, frame)
        except Refused as refusal:
            message = f"{self.name} is not allowed: {refusal.step.message}"
            mend = "change the situation, or choose another play"
            raise IllegalPlay.of("illegal-play", message, mend, refusal.step.span) from None
        except Fault as fault:
            raise self.failure(fault, run) from None
        except RecursionError:
            message = f"calls and hooks are nested more than {limits.NESTING} deep"
            raise self.failure(Fault("limit", message, "merge some rules"), run) from None
        return run

    def failure(self, fault: Fault, run: Run | None) -> CheckError:
        """A fault in settling has no step of its own, and is laid to the last row read."""
        rows = run.rows() if run else []
        span = fault.span or (rows[-1].node.span if rows else self.body.node.span)
        return CheckError.of(fault.code, fault.message, fault.help, span)


def as_mapping(given: object, what: str) -> dict[str, object]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        message = f"the {what} must be a dictionary, not {brief(given)}"
        raise StateError.of("bad-state", message, "pass names and their values in a dict")
    return dict(given)
