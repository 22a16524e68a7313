"""`roll again`, the language's only open loop, and the rule that keeps it finite.

A roll may be made again if nothing has changed since it was first made, for then it is the same
roll over. It may also be made again if a counter has fallen and none has risen, since that cannot
go on for ever. Anything else is a fault.
"""

from __future__ import annotations

from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.engine.expressions import Code, Frame
from rulesdsl.engine.feeds import Circle
from rulesdsl.engine.run import Discarded, Run, StateKey
from rulesdsl.engine.unknowns import Open, combine, decided
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value


class RollAgain(Exception):
    """Raised by `roll again`."""

    def __init__(self, span: Span) -> None:
        self.span = span


class Circled(Exception):
    """In analysis, a path came back to a roll having learnt nothing, and so is given up.

    `circle` is that roll, and `span` the `roll again`. `within` has the rolls whose rows it was in.
    """

    def __init__(self, circle: Circle, span: Span) -> None:
        self.circle = circle
        self.span = span
        self.within: list[Circle | None] = []


def endless(span: Span) -> Fault:
    mend = "give some roll a result that does not roll again"
    return Fault("endless", "every roll here is made again, so the play never ends", mend, span)


def repeating(attempt: Code, ends: bool) -> Code:
    """Run `attempt` until it does not ask to roll again. `ends` if some face surely does not."""

    def repeat(run: Run, frame: Frame) -> Value:
        feed = run.feed
        while True:
            moves, changes, result, told = run.moves(), len(run.changes), run.result, len(run.trace)
            mark = feed.mark(ends)
            try:
                return attempt(run, frame)
            except Circled as inner:
                inner.within.append(mark)
                raise
            except RollAgain as again:
                span = again.span
                progress = run.moves() != moves or len(run.changes) != changes
                if progress and not _counted_down(run, changes):
                    message = "this rolls again after changing something, so it might never end"
                    mend = "roll again before anything else, or take 1 from a counter first"
                    raise Fault("endless", message, mend, span) from None
                run.result = result
                if not progress:
                    run.trace[told:] = [
                        Discarded(e) if type(e) is str else e for e in run.trace[told:]
                    ]
                run.spend(limits.PLAY_STEPS // limits.REROLLS, span)
                feed.again(mark, span, progress)

    return repeat


def _counted_down(run: Run, since: int) -> bool:
    """Whether some counter has fallen and none has risen."""
    first: dict[StateKey, Value] = {}
    last: dict[StateKey, Value] = {}
    for key, old, new in run.changes[since:]:
        first.setdefault(key, old)
        last[key] = new
    trends = set()
    for key, old in first.items():
        pair = (old, last[key])
        trends.add(
            decided(combine(_trend, pair, False) if Open in map(type, pair) else _trend(*pair))
        )
    return -1 in trends and 1 not in trends


def _trend(old: Value, new: Value) -> int:
    if not (isinstance(old, int) and isinstance(new, int)):
        return 0
    return (new > old) - (new < old)
