"""`diff`: two rule sets compared by how they play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rulesdsl.analysis.cases import Comparison, declared
from rulesdsl.analysis.grouping import Group, group
from rulesdsl.analysis.likeness import Edit, edits, essence
from rulesdsl.engine.feeds import Need
from rulesdsl.errors import StateError
from rulesdsl.kinds import Value, spell
from rulesdsl.link import model as m
from rulesdsl.loading.ruleset import RuleSet, loaded
from rulesdsl.loading.states import apply_setting, declared_state
from rulesdsl.wording import brief, series, suggest


class Change(NamedTuple):
    """One chart that differs. `status` is one of:

    - `added` or `removed`; - `changed`, with `groups` of situations, which are only a sample unless
    `complete`; - `extended`: it plays alike wherever both versions can, but one knows values that
    the other lacks; - `reached`: a whole-game chart that uses something changed, and is too wide
    for exact odds; - `unsure`: it is written differently, and a sample of its situations showed no
    change.
    """

    chart: str
    status: str
    layers: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    groups: tuple[Group, ...] = ()
    complete: bool = True

    def to_json(self) -> dict[str, Any]:
        return _plain(self)  # type: ignore[no-any-return]


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    value = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, (list, tuple)) else value


def diff(
    before: RuleSet,
    after: RuleSet,
    *,
    given: Mapping[str, Any] | None = None,
    charts: Iterable[str] = (),
) -> list[Change]:
    """How `after` plays differently, biggest change first; empty if the two play alike.

    `given` narrows the situations, with keys as on the command line: {"outs": 2, "first.sp": "A"}.
    """
    charts = [charts] if isinstance(charts, str) else charts
    old, new = loaded(before)._program, loaded(after)._program
    narrowed = _narrowing(given or {}, (new, old))
    wanted = [(before if name in old.charts else after)._chart(name).name for name in charts]
    changes = []
    for name in wanted or new.charts | old.charts:
        if name in old.charts and name in new.charts:
            changes.append(_compared(old, new, name, narrowed))
        else:
            body = new.charts.get(name) or old.charts[name]
            status = "added" if name in new.charts else "removed"
            changes.append(Change(name, status, (body.layer,) * bool(body.layer)))
    found = [change for change in changes if change]
    return sorted(found, key=lambda change: -change.groups[0].size if change.groups else 0)


def _compared(old: m.Program, new: m.Program, name: str, given: dict[str, Value]) -> Change | None:
    sides = [(old, old.charts[name]), (new, new.charts[name])]
    if essence(*sides[0]) == essence(*sides[1]):
        return None
    was, now = (program.reach(body) for program, body in sides)
    found = tuple(edits(was, now))
    extensions = tuple(_extensions(sides))
    layers = tuple(dict.fromkeys(edit.layer for edit in found if edit.layer))
    if any(_whole_game(*side) for side in sides):
        return Change(name, "reached", layers, found, complete=False) if found else None
    # An argument that this chart cannot take is meant for another chart.
    if any(p.name in given and given[p.name] not in p.kind for p in sides[1][1].parameters):
        return None
    comparison = Comparison(sides, given)
    players = {p.name for p in sides[1][1].parameters if set(p.kind.given) <= set(new.people)}
    groups = tuple(group(comparison.cases(), comparison.kinds, set(given), players))
    if groups or not comparison.complete:
        status = "changed" if groups else "unsure"
        return Change(name, status, layers, found + extensions, groups, comparison.complete)
    return Change(name, "extended", (), extensions) if extensions else None


def _whole_game(program: m.Program, chart: m.Body) -> bool:
    """A chart that reads cards, or that comes with a layer whose charts do."""
    kin = [
        each for each in program.charts.values() if each is chart or each.layer == chart.layer != ""
    ]
    return any(stored.dice for each in kin for stored in program.reach(each).stored.values())


def _extensions(sides: list[tuple[m.Program, m.Body]]) -> Iterable[Edit]:
    old, new = ({name: kind for name, kind, _ in declared(*side)} for side in sides)
    for name, kind in new.items():
        if name in old and not kind.pattern and set(kind.values) != set(old[name].values):
            before, after = (series(each.runs(each.given)) for each in (old[name], kind))
            yield Edit(name, "values", before, after, None)


def _narrowing(given: Mapping[str, Any], programs: tuple[m.Program, ...]) -> dict[str, Value]:
    narrowed: dict[str, Value] = {}
    for key, typed in given.items():
        narrowed |= _setting(key, spell(typed), programs)
    return narrowed


def _setting(key: str, typed: str, programs: tuple[m.Program, ...]) -> dict[str, Value]:
    known: list[str] = []
    for program in programs:
        charts = program.charts.values()
        asked = [q.parameter for body in charts for q in program.reach(body).questions.values()]
        parameters = [
            p for p in (*(p for b in charts for p in b.parameters), *asked) if p.name == key
        ]
        if parameters:
            widest = max(parameters, key=lambda each: len(each.kind.values))
            return {key: Need((None, key), widest.kind).read(typed)}
        ((head, value),) = apply_setting({}, key, typed, program).items()
        if head in declared_state(program):
            return {head: value}
        ratings = (
            {name: each for name, each in (value or {}).items() if name in program.ratings}
            if head in program.people
            else {}
        )
        if head in program.people and (ratings or "." not in key):
            rated = {f"{head}.{name}": each for name, each in ratings.items()}
            return {head: "open" if value is None else "occupied", **rated}
        known += [*declared_state(program), *(p.name for body in charts for p in body.parameters)]
        known += [f"{who}.{name}" for who in program.people for name in program.ratings]
    raise StateError.of("bad-value", f"these rules do not use {brief(key)}", suggest(key, known))
