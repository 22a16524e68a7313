"""KEY=VALUE words sorted into a chart's arguments and the state."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Diagnostic, Source
from rulesdsl.engine.run import State
from rulesdsl.loading.ruleset import RuleSet
from rulesdsl.loading.states import apply_setting, likely_slips, read_state


class Situation(NamedTuple):
    chart: str
    state: State
    args: dict[str, Any]
    warnings: list[Diagnostic]


def situation(
    rules: RuleSet, chart: str | None, pairs: Sequence[tuple[str, str]], start: Source | None = None
) -> Situation:
    program, ready = rules._program, rules._chart(chart)
    state = read_state(start, program) if start else {}
    args = {}
    arguments = {name.lower(): name for name in ready.keys}
    for key, typed in pairs:
        if name := arguments.get(key.lower().replace("-", "_")):
            args[name] = typed
        else:
            state = apply_setting(state, key, typed, program)
    slips = likely_slips(state, program, ready.keys, rules._assembly.elsewhere)
    return Situation(ready.name, state, args, slips)
