"""The ways that a version of a play ends in one situation, each with its chance as a diagram.

A value that is set from its own old value is not tried once for each. Old values are put in sets
within which the same endings are alike, and one of each set stands in for the rest.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from rulesdsl.analysis.inputs import UNSHARED, WithinClass
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.diagrams import Diagram, Variable
from rulesdsl.engine.plays import label, telling
from rulesdsl.engine.run import Run, State, StateKey
from rulesdsl.engine.unknowns import Open, itself
from rulesdsl.errors import IllegalPlay, RulesError
from rulesdsl.kinds import Value, folded

REFUSED, FAILS = "refused", "fails"


class Setting(NamedTuple):
    """What a way does to one stored value: for each `old` value that it changes, the `new` one.
    It `follows` the old value if the new one is worked out from it."""

    key: StateKey
    variable: Variable
    old: tuple[Value, ...]
    new: tuple[Value, ...]
    follows: bool


class Ending(NamedTuple):
    """What makes two ways one outcome: the `result`, the `moves`, and the values `changed`.
    A play that was not made has an error's class for its moves."""

    result: str
    moves: Hashable = None
    changed: frozenset[tuple[StateKey, Value]] = frozenset()


class Way:
    """One way through a chart, which began in the state `start`."""

    def __init__(
        self,
        chance: Diagram,
        run: Run | RulesError,
        start: State,
        chart: CompiledChart,
        feed: WithinClass,
    ) -> None:
        self.chance, self._run, self._start = chance, run, start
        self.settings: list[Setting] = []
        if isinstance(run, Run):
            self.ending = Ending(label(run, chart.name), run.ending())
            for (who, name), new in feed.changed(run).items():
                variable = feed.inputs.stored((run.origin(who), name))
                any_case = chart.reach.stored[name].kind.any_case
                self.settings.append(_setting((who, name), variable, new, any_case))
        elif run.diagnostics[0].code == UNSHARED:
            self.ending = Ending(UNSHARED, RulesError)
        else:
            self.ending = Ending(REFUSED if isinstance(run, IllegalPlay) else FAILS, RulesError)

    @property
    def text(self) -> str:
        """The play in words, or why it was not made."""
        run, result = self._run, self.ending.result
        return telling(run, result) if isinstance(run, Run) else run.diagnostics[0].message

    @cached_property
    def measures(self) -> Mapping[str, int]:
        run = self._run
        if isinstance(run, RulesError):
            return {}
        return run.summary(self._start, run.new_state(), run.public_events())

    def ending_for(self, values: Mapping[Variable, Value]) -> Ending:
        """How it ends, when the inputs have just these values."""
        changed = (
            (each.key, each.new[each.old.index(values[each.variable])])
            for each in self.settings
            if values[each.variable] in each.old
        )
        return self.ending._replace(changed=frozenset(changed))


def _setting(key: StateKey, variable: Variable, new: Value, any_case: bool) -> Setting:
    """A value that was not given counts as changed whatever it is set to, since the two versions
    have different defaults for it."""
    plainly, follows = folded if any_case else itself, type(new) is Open
    olds = new.unknown.values if follows else variable.values
    table = {old: plainly(new.view(old) if follows else new) for old in olds}
    table = {old: each for old, each in table.items() if each != plainly(old)}
    return Setting(key, variable, tuple(table), tuple(table.values()), follows)


def stood_in_for(settings: Iterable[Setting]) -> dict[Setting, Setting]:
    """Each setting, with the new values that it would give to the old ones' stand-ins."""
    by_key: dict[StateKey, list[Setting]] = {}
    found = {each: each for each in settings}
    for each in found:
        by_key.setdefault(each.key, []).append(each)
    for some in by_key.values():
        tables = {each: dict(zip(each.old, each.new, strict=True)) for each in some if each.follows}
        fixed = [new for each in some if not each.follows for new in each.new[:1]]
        stand_in = _stand_ins(list(tables.values()), fixed)
        for each, table in tables.items():
            found[each] = each._replace(new=tuple([table[stand_in[old]] for old in each.old]))
    return found


def _stand_ins(tables: list[dict[Value, Value]], fixed: list[Value]) -> dict[Value, Value]:
    """For each old value, the first for which the same new values are equal, or are lacking."""
    first: dict[Hashable, Value] = {}
    found = {}
    for old in dict.fromkeys(old for table in tables for old in table):
        news = [..., *fixed, *(table.get(old, ...) for table in tables)]
        found[old] = first.setdefault(tuple(map(news.index, news)), old)
    return found
