"""What to say when a walk runs out of work: which line was too wide, and how to narrow it."""

from __future__ import annotations

from collections.abc import Hashable

from rulesdsl.diagnostics import Diagnostic, fault
from rulesdsl.engine.arrivals import Arrival, Shapes
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.feeds import key_name
from rulesdsl.engine.walk import Walk
from rulesdsl.files import is_shipped
from rulesdsl.wording import series

# Fewer states than this are not what made a walk too wide.
_CROWD = 200
_LOOKED_AT = 500
_WORDS = "their descriptions"


def too_wide(code: str, opening: str, chart: CompiledChart, walk: Walk) -> Diagnostic:
    """The wide line is the user's own that took the most work."""
    at, costs = chart.body.node.span, {span: work for span, work in walk.costs.items() if span}
    line = max(costs, key=lambda span: (not is_shipped(span.source.path), costs[span]), default=at)
    # `# allow not-proved` goes on a chart, so that warning stays on any that the user can write on.
    moved = (code == "limit" or is_shipped(at.source.path)) and not is_shipped(line.source.path)
    name = f"line {line.line}" if line.source is at.source else line.place
    name = "this line" if moved else name
    cause = f"{name} has too many cases"
    mend = "use smaller dice or shorter ranges there, or work with fewer values at once"
    if len(walk.crowd) >= _CROWD and (differences := _differences(walk.crowd, walk)):
        cause = (
            f"by {name} a play can be in {len(walk.crowd):,} different states or more, which differ"
            f" in {series(differences, most=6)}"
        )
        mend = "declare those with fewer values, or make two charts of the steps"
        if differences[0] == _WORDS:
            mend = "give the play a `result`, so that it is one outcome whatever is said"
    return fault(code, f"{opening}: {cause}", line if moved else at, mend, also=line)


def _differences(states: list[Arrival], walk: Walk) -> list[str]:
    """What some states differ in, the most varied first."""
    some = [_contents(state, walk) for state in states[:: len(states) // _LOOKED_AT + 1]]
    names = dict.fromkeys(name for each in some for name in each)
    variety = {name: len({each.get(name, ...) for each in some}) for name in names}
    return sorted((name for name in names if variety[name] > 1), key=lambda name: -variety[name])


def _contents(state: Arrival, walk: Walk) -> dict[str, Hashable]:
    for unknown, values in state.unknowns.items():
        unknown.values = values
    shape = Shapes(walk).of
    return {key_name(key): shape(value) for key, _, value in state.changes} | {
        "the values named with `let`": tuple(shape(value) for _, value in state.locals),
        "who has moved": (state.position, walk.heard(state.events)),
        _WORDS: walk.wordy and state.tellings,
    }
