"""KEY=VALUE words sorted into a chart's arguments and the state."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rulesdsl.diagnostics import Diagnostic, Source
from rulesdsl.engine.run import State
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.loading.states import apply_setting, likely_slips, read_state

if TYPE_CHECKING:
    from rulesdsl.sheets.rosters import Roster


class PlayRequest(NamedTuple):
    """All that a play starts from, and warnings of keys that look mistyped."""

    chart: str
    state: State
    args: dict[str, str]
    warnings: list[Diagnostic]


def play_request(
    rules: RuleSet,
    chart: str | None,
    pairs: Sequence[tuple[str, str]],
    start: Source | None = None,
    roster: Roster | None = None,
) -> PlayRequest:
    program, ready = linked(rules).program, linked(rules).chart(chart)
    state = read_state(start, program) if start else {}
    args = {}
    for who in program.people if roster else ():
        if roster and "name" in (state.get(who) or {}) and len(state[who]) == 1:
            state[who] = roster.find(str(state[who]["name"]))
    # Players come first, so that a rating given beside one stands over his card's.
    pairs = sorted(pairs, key=lambda pair: "." in pair[0])
    arguments = {name.lower(): name for name in ready.keys}
    for key, typed in pairs:
        if name := arguments.get(key.lower().replace("-", "_")):
            args[name] = typed
        else:
            state = apply_setting(state, key, typed, program)
            who = next((each for each in program.people if each.lower() == key.lower()), "")
            if roster and (state.get(who) or {}).get("name") == typed:
                state[who] = roster.find(typed)
    slips = likely_slips(state, program, ready.keys, linked(rules).assembly.elsewhere)
    return PlayRequest(ready.name, state, args, [*(roster.warnings if roster else ()), *slips])
