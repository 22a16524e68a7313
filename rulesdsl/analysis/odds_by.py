"""`odds --by`: one chart's odds for each value of some ratings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.engine.charts import as_mapping
from rulesdsl.engine.plays import Outcome
from rulesdsl.engine.run import State
from rulesdsl.errors import IllegalPlay, StateError
from rulesdsl.kinds import Value, spell
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.loading.states import apply_setting, declared_state
from rulesdsl.wording import brief, suggest


class OddsCell(NamedTuple):
    """The odds with the values `given`. A play that is refused there has no outcomes."""

    given: dict[str, Value]
    state: State
    outcomes: list[Outcome]


def odds_by(
    rules: RuleSet,
    chart: str | None,
    by: Sequence[str],
    state: Mapping[str, object] | None = None,
    *,
    args: Mapping[str, object] | None = None,
) -> list[OddsCell]:
    """The odds for each combination of the keys in `by`, such as ["first.sp", "C.arm"]."""
    by = [by] if isinstance(by, str) else by
    program, body = linked(rules).program, linked(rules).chart(chart).body
    arguments = {parameter.name: parameter.kind for parameter in body.parameters}
    kinds = {name: stored.kind for name, stored in declared_state(program).items()}
    for who, stored in product(program.people, program.ratings.values()):
        kinds |= {} if stored.dice else {f"{who}.{stored.name}": stored.kind}
    kinds |= arguments
    spellings = {key.casefold(): key for key in kinds}
    for key in by:
        if key.casefold() not in spellings:
            mend = suggest(key, kinds, "name a rating, such as first.sp, or an argument")
            raise StateError.of("bad-value", f"there are no odds by {brief(key)}", mend)
    keys = list(dict.fromkeys(spellings[key.casefold()] for key in by))
    axes = [[v for v in kinds[key].values if v not in kinds[key].spare] for key in keys]
    if prod(map(len, axes)) > limits.FACES:
        raise StateError.of(
            "limit", f"this table has more than {limits.FACES:,} cells", "use fewer"
        )
    cells, refusal = [], None
    for values in product(*axes):
        given = dict(zip(keys, values, strict=True))
        start, chosen = as_mapping(state, "state"), as_mapping(args, "arguments")
        for key, value in given.items():
            if key in arguments:
                chosen[key] = value
            else:
                start = apply_setting(start, key, spell(value), program)
        try:
            cells.append(OddsCell(given, start, rules.odds(chart, start, args=chosen)))
        except IllegalPlay as error:
            refusal = error
            cells.append(OddsCell(given, start, []))
    if refusal and not any(cell.outcomes for cell in cells):
        raise refusal
    return cells
