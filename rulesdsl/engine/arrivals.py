"""A play part-way through a stretch, as a value: it can be compared, kept, and taken up again.

An arrival holds only what has happened since the stretch began. So it can be taken up by any play
that begins the stretch in a like state.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rulesdsl.engine.explorer import Branching, Explorer, Path
from rulesdsl.engine.expressions import Frame
from rulesdsl.engine.passages import (
    SILENCE,
    Passage,
    Telling,
    some_of,
    steps_of,
    tellings_of,
    with_values,
)
from rulesdsl.engine.run import Assignment, Event, Run, StateKey
from rulesdsl.engine.unknowns import Open, Unknown, View, itself, sample
from rulesdsl.engine.weights import Weight, Weights
from rulesdsl.kinds import Value


class Ahead(NamedTuple):
    """What the rest of a play may still look at: stored values by `names`, and open `rolls`. If it
    may come to `roll again`, it may also look at what the values were before they were set."""

    names: frozenset[str]
    rolls: frozenset[Unknown] = frozenset()
    again: bool = False


class Shapes:
    """Gives each value a shape, which is equal for two just if they can turn out in the same ways.

    Open rolls are numbered as they are met, those `given` first, so that a roll read twice differs
    from two rolls. `met` has the unknowns behind the values, but for those of another explorer.
    """

    __slots__ = ("explorer", "met", "numbers", "tables")

    def __init__(self, explorer: Explorer, given: Sequence[Unknown] = ()) -> None:
        self.explorer = explorer
        self.numbers = {unknown: number for number, unknown in enumerate(given)} if given else {}
        self.met: set[Unknown] = set()
        self.tables: dict[Open, tuple[Value, ...]] = {}

    def of(self, value: Value) -> Hashable:
        if type(value) is not Open:
            return value  # type: ignore[no-any-return]
        unknown = value.unknown
        values = unknown.values
        if not values:
            return value
        table = values
        if value.view is not itself:
            self.explorer.work += len(values) * (1 + value.size) // 8
            table = tuple(map(value.view, values))
        if not (isinstance(unknown, Branching) and unknown.explorer is self.explorer):
            return Open, unknown, values, table
        self.tables[value] = table
        if table[0] == table[-1] and len(set(table)) == 1:
            return table[0]  # type: ignore[no-any-return]
        self.met.add(unknown)
        if unknown.key is not None:
            return Open, unknown.key, values, table
        number, weights = self.numbers.setdefault(unknown, len(self.numbers)), unknown.weights
        return (
            Open,
            number,
            values,
            table,
            (weights and tuple(map(weights.__getitem__, values))) or (),
        )

    def kept(self, value: Value) -> Value:
        """A value whose shape was taken, in the form that is quickest to use again."""
        table = self.tables.get(value) if type(value) is Open else None
        if table is None or (value.unknown in self.met and value.view is itself):
            return value
        if len(set(table)) == 1:
            return table[0]
        return Open(
            value.unknown, _looking_up(value.unknown.values, table, frozenset(map(type, table))), 1
        )


@lru_cache(maxsize=1024)
def _looking_up(values: tuple[Value, ...], table: tuple[Value, ...], sorts: Hashable) -> View:
    """Many states hold the same view, and share one table for it. `sorts` tells yes from 1."""
    return dict(zip(values, table, strict=True)).__getitem__


class Arrival:
    """One state, and the `weight` of all the ways to it.

    `signal` is the exception that cut the stretch short, if one did; `value` is what it gave.
    `unknowns` has the values left to each that it holds, or was given. What no later step can tell
    apart, such as `steps`, is that of the first way.
    """

    __slots__ = (
        "changes",
        "effort",
        "events",
        "locals",
        "notes",
        "over",
        "position",
        "result",
        "rolled",
        "signal",
        "steps",
        "suspect",
        "tellings",
        "unknowns",
        "value",
        "weight",
    )

    def __init__(self, run: Run, path: Path, position: Hashable) -> None:
        self.weight: Weight = path.weight
        self.rolled, self.suspect = path.rolled, path.suspect
        self.position = position
        self.events: Sequence[Event] = tuple(run.events)
        self.result, self.over, self.effort = run.result, run.over, run.effort
        self.changes: tuple[Assignment, ...] = ()
        self.locals: tuple[tuple[int, Value], ...] = ()
        self.unknowns: dict[Unknown, tuple[Value, ...]] = {}
        self.value: Value = None
        self.signal: Exception | None = None
        self.steps: tuple[Any, ...] = ()
        self.notes: tuple[Any, ...] = ()
        self.tellings: tuple[Telling, ...] = SILENCE

    def add(self, weight: Weight, effort: int, rolled: bool, weights: Weights) -> None:
        """Another way comes to this state."""
        self.weight = weights.either(self.weight, weight)
        self.rolled |= rolled
        if effort > self.effort:
            self.effort = effort

    def also_told(self, tellings: tuple[Telling, ...]) -> None:
        if tellings != self.tellings:
            self.tellings = some_of(self.tellings + tellings)

    def keep_trace(self, run: Run, path: Path) -> None:
        """A roll that nothing holds any more is noted as one of the faces that it could be."""

        def close(value: Open) -> Value:
            return value if value.unknown in self.unknowns else sample(value)

        self.steps = steps_of(run.trace, close)
        self.notes = with_values(path.notes, close)
        self.tellings = tellings_of(run.trace)

    def take_up(
        self,
        run: Run,
        frame: Frame,
        explorer: Explorer,
        start: Hashable,
        given: Mapping[Unknown, Branching],
    ) -> Value:
        """Bring a play from the `start` of the stretch to this state, and give the value. `given`
        has its own roll for each that the stretch was first entered with."""
        changes, own, value = self.changes, self.locals, self.value
        steps, notes, path = self.steps, self.notes, explorer.path
        if self.unknowns:
            twins = self._twins(explorer, given)

            def twin(each: Open) -> Open:
                return Open(twins.get(each.unknown, each.unknown), each.view, each.size)

            changes, own = changes and with_values(changes, twin), own and with_values(own, twin)
            if steps:
                steps, notes = with_values(steps, twin), with_values(notes, twin)
            value = twin(value) if type(value) is Open else value
        if self.position is not None:
            run.resume(self.position, start)
        if self.events:
            run.events = [*run.events, *self.events]
        if changes:
            run.changes += changes
            for key, _, new in changes:
                run.put(key, new)
        for slot, each in own:
            frame[slot] = each
        if steps:
            run.trace.append(Passage(steps, self.tellings))
            path.notes += notes
        run.result, run.over = self.result, self.over
        path.rolled |= self.rolled
        if self.effort:
            run.effort += self.effort
            path.recalled += self.effort
        return value

    def _twins(
        self, explorer: Explorer, given: Mapping[Unknown, Branching]
    ) -> dict[Unknown, Unknown]:
        twins: dict[Unknown, Unknown] = {}
        for unknown, values in self.unknowns.items():
            if unknown in given:
                given[unknown].narrow(values)
            twins[unknown] = given.get(unknown) or Branching(
                explorer, unknown.key, values, unknown.weights
            )
        return twins


def standing(changes: Iterable[Assignment], names: frozenset[str]) -> tuple[Assignment, ...]:
    """What some assignments come to, one for each value with one of these names."""
    found: dict[StateKey, Assignment] = {}
    for change in changes:
        key = change[0]
        if key[1] in names:
            found[key] = Assignment(key, found[key][1], change[2]) if key in found else change
    return tuple(found.values())


def rolls_in(values: Iterable[Value], explorer: Explorer) -> list[Branching]:
    """The rolls that these values leave open, each once."""
    unknowns = [each.unknown for each in values if type(each) is Open]
    return [
        each
        for each in (dict.fromkeys(unknowns) if unknowns else ())
        if isinstance(each, Branching) and each.explorer is explorer and each.key is None
    ]
