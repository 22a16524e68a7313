"""The walk's closures, with watch kept on which line a fault would be laid to."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple, cast

from rulesdsl.diagnostics import Span
from rulesdsl.engine.expressions import Code, Frame, Watched
from rulesdsl.engine.run import Run
from rulesdsl.engine.steps import Refused
from rulesdsl.engine.stretches import WalkCompiler
from rulesdsl.engine.walk import Walk
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import Verb

if TYPE_CHECKING:
    from rulesdsl.checker.proof_feed import ProofFeed


class Suspect(NamedTuple):
    """The line to blame for a fault that has been `raised`, or else for one in settling."""

    span: Span
    raised: bool = False


class ProofCompiler(WalkCompiler):
    """`identities` numbers the calls of all rule sets, so that those made of the same declarations
    share their summaries. The watch is kept only if it is `blaming`.
    """

    def __init__(self, program: m.Program, identities: dict[Hashable, int], blaming: bool) -> None:
        super().__init__(program)
        self._identities = identities
        self.blaming = blaming

    def identity(self, call: m.Invoke) -> Hashable:
        key = self.program.fingerprint(cast(m.Body, call.target)), call.hooked, call.with_needs
        return self._identities.setdefault(key, len(self._identities))

    def likelier(self, earlier: Suspect | None, later: Suspect | None) -> Suspect | None:
        """A slip is likeliest in the last layer that had a hand in the play, and there in the last
        move."""
        if not (earlier and later) or later.raised:
            return later or earlier
        return earlier if self._above(earlier.span, later.span) else later

    def _above(self, one: Span, other: Span) -> bool:
        ranks = self.program.layer_ranks
        return ranks.get(one.source, 0) > ranks.get(other.source, 0)

    def watched(self, node: Watched, code: Code) -> Code:
        if self.blaming and isinstance(node, m.Invoke):
            return self._called(node, code)
        if self.blaming and isinstance(node, m.Possible):
            return _tried(code)
        if isinstance(node, m.Rounds):
            return _loosening(code, self._footprint(node.round).names)
        return super().watched(node, code)

    def _called(self, node: m.Invoke, code: Code) -> Code:
        """A call takes the blame from what it calls, if it is in a later layer."""
        here, above = node.span, self._above
        moves = Suspect(here) if isinstance(node.target, Verb) and not node.target.waiver else None

        def called(run: Run, frame: Frame) -> Value:
            path = cast(Walk, run.feed).path
            earlier, rolled, path.suspect = path.suspect, path.rolled, moves
            try:
                return code(run, frame)
            except Fault as error:
                inner = culprit(path.suspect, error.span or here)
                path.suspect = Suspect(here if above(here, inner) else inner, raised=True)
                raise
            except Refused as refusal:
                # The fault is to have come here after a roll, so the outermost such call has it.
                inner = culprit(path.suspect, refusal.step.span)
                path.suspect = Suspect(here if rolled and not above(inner, here) else inner, True)
                raise
            finally:
                later = path.suspect
                if later and not later.raised and above(here, later.span):
                    later = Suspect(here)
                path.suspect = self.likelier(earlier, later)

        return called


def culprit(suspect: Suspect | None, raised_at: Span) -> Span:
    return suspect.span if suspect and suspect.raised else raised_at


def _loosening(code: Code, names: set[str]) -> Code:
    """One round of a `repeat`, after which the values with these names may be guessed."""

    def loosening(run: Run, frame: Frame) -> None:
        code(run, frame)
        cast("ProofFeed", run.feed).loosen(run, names)

    return loosening


def _tried(code: Code) -> Code:
    """What a `can` tries is not done, and so is no suspect."""

    def tried(run: Run, frame: Frame) -> Value:
        path = cast(Walk, run.feed).path
        suspect = path.suspect
        allowed = code(run, frame)
        path.suspect = suspect
        return allowed

    return tried
