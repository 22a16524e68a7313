"""Situations that change alike, gathered and put in few words.

A comparison gives thousands of cases, each a box of situations with its odds before and after.
Cases go into one group if the same chances move by the same amounts. Within a group, boxes that
differ in one key only are joined, again and again, and what is left is short enough to read.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from math import prod
from typing import NamedTuple, TypedDict

from rulesdsl.analysis.comparison import Box, Case
from rulesdsl.analysis.endings import Odds
from rulesdsl.kinds import Kind, Value, spell
from rulesdsl.vocabulary import Hints
from rulesdsl.wording import percent, series

_ALWAYS = "always"


class Shift(NamedTuple):
    """A chance before and after; or, where `before` is None, the change in an average."""

    name: str
    before: Fraction | None
    after: Fraction

    def __str__(self) -> str:
        if self.before is None:
            return f"{self.name} {float(self.after):+.{2 if abs(self.after) >= 0.005 else 4}f}"
        places = next((p for p in (0, 1) if abs(self.after - self.before) * 10**p >= 0.02), 2)
        return f"{self.name} {percent(self.before, places)} → {percent(self.after, places)}"


class ListedEnding(TypedDict):
    probability: Fraction
    result: str
    text: str


class Group(NamedTuple):
    """The situations in which a chart's odds shift in the same way.

    `size` is the most chance that moves from one outcome to another, in any of `situations`.
    `example` is where it does, and `before` and `after` are the whole odds there.
    """

    size: Fraction
    shifts: tuple[Shift, ...]
    situations: list[dict[str, list[Value]]]
    phrases: list[str]
    example: dict[str, Value]
    before: list[ListedEnding]
    after: list[ListedEnding]


def _moved(case: Case) -> dict[Hashable, Fraction]:
    moved = {key: ending.chance for key, ending in case.after.items()}
    for key, ending in case.before.items():
        moved[key] = moved.get(key, 0) - ending.chance
    return moved


def _totals(odds: Odds, hints: Hints) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
    """Chances (of each measure, each result and each value that is set), and averages."""
    chances: dict[str, Fraction] = {}
    averages: dict[str, Fraction] = {}
    for ending in odds.values():
        measures = ending.measures
        for name, amount in measures.items():
            if amount and not isinstance(amount, bool):
                averages[name] = averages.get(name, 0) + ending.chance * amount
        marks = (k for k, v in measures.items() if v is True and k not in hints.implied)
        for name in {ending.result, *marks}:
            chances[name] = chances.get(name, 0) + ending.chance
    return chances, averages


def _shifts(case: Case, moved: dict[Hashable, Fraction], hints: Hints) -> tuple[Shift, ...]:
    zero = Fraction()
    (was, old), (now, new) = _totals(case.before, hints), _totals(case.after, hints)
    if barred := next(
        (name for name in ("fails", "refused") if (name in was) != (name in now)), None
    ):
        return (Shift(barred, was.get(barred, zero), now.get(barred, zero)),)
    chances = [Shift(name, was.get(name, zero), now.get(name, zero)) for name in was | now]
    chances.sort(
        key=lambda s: (s.name not in hints.headline, -abs(s.after - (s.before or 0)), s.name)
    )
    shifts = [each for each in chances if each.before != each.after]
    averages = (
        Shift(name, None, new.get(name, 0) - old.get(name, zero)) for name in sorted(old | new)
    )
    shifts += [each for each in averages if each.after]
    if not shifts:
        key = max(moved, key=moved.__getitem__)
        shifts = [
            Shift(
                f'"{case.after[key].text}"',
                case.after[key].chance - moved[key],
                case.after[key].chance,
            )
        ]
    return tuple(shifts)


def group(
    cases: Iterable[Case], kinds: dict[str, Kind], given: set[str], players: set[str], hints: Hints
) -> list[Group]:
    """The cases whose odds differ, by how they differ, biggest change first.

    `given` are the keys that the user fixed, and `players` the arguments that name a player.
    """
    alike: dict[tuple[Shift, ...], list[Box]] = {}
    biggest: dict[tuple[Shift, ...], tuple[Fraction, Case]] = {}
    common: Box | None = None
    for case in cases:
        same = case.before.keys() == case.after.keys() and all(
            ending.chance == case.after[key].chance for key, ending in case.before.items()
        )
        moved = {} if same else _moved(case)
        if size := sum((share for share in moved.values() if share > 0), Fraction()):
            shifts = _shifts(case, moved, hints)
            alike.setdefault(shifts, []).append(case.box)
            if size > biggest.setdefault(shifts, (size, case))[0]:
                biggest[shifts] = size, case
        if size or "refused" not in case.after:
            common = {k: v for k, v in case.box.items() if common is None or common.get(k) == v}
    # What holds wherever the play is allowed goes without saying.
    unsaid = given | set(common or ())
    groups = []
    for shifts, members in alike.items():
        size, case = biggest[shifts]
        boxes = _merged([_by_role(each, kinds, players, unsaid) for each in members], kinds)
        situations = [{key: _ordered(box[key], kinds[key]) for key in box} for box in boxes]
        phrases = [_phrase(each, kinds, unsaid) for each in situations]
        example = {key: _ordered(values, kinds[key])[0] for key, values in case.box.items()}
        before, after = _listed(case.before), _listed(case.after)
        groups.append(Group(size, shifts, situations, phrases, example, before, after))
    return sorted(groups, key=lambda each: each.size, reverse=True)


def _by_role(box: Box, kinds: dict[str, Kind], players: set[str], unsaid: set[str]) -> Box:
    """With fielder=LF, call `LF.throw` `fielder.throw`, so that the three fields can be joined."""
    roles = {min(box[key]): key for key in players if len(box.get(key, ())) == 1}
    renamed = {}
    for key, values in box.items():
        who, dot, rating = key.partition(".")
        if dot and who in roles and key not in unsaid:
            kinds[role := f"{roles[who]}.{rating}"] = kinds[key]
            key = role
        renamed[key] = values
    return renamed


def _listed(odds: Odds) -> list[ListedEnding]:
    endings = sorted(odds.values(), key=lambda ending: ending.chance, reverse=True)
    return [{"probability": e.chance, "result": e.result, "text": e.text} for e in endings]


def _ordered(values: frozenset[Value], kind: Kind) -> list[Value]:
    return [value for value in kind.values if value in values] or list(values)


def _merged(boxes: list[Box], kinds: Mapping[str, Kind]) -> list[Box]:
    """Join boxes that differ in one key only, and drop keys that can be anything. Widest first."""
    whole = {key: frozenset(kind.values) for key, kind in kinds.items()}
    keys = [key for key in kinds if any(key in box for box in boxes)]
    rows = list(dict.fromkeys(tuple(box.get(key, whole[key]) for key in keys) for box in boxes))
    count = None
    while count != len(rows):
        count = len(rows)
        for index in reversed(range(len(keys))):
            joined: dict[tuple[frozenset[Value], ...], frozenset[Value]] = {}
            for row in rows:
                rest = row[:index] + row[index + 1 :]
                joined[rest] = joined.get(rest, frozenset()) | row[index]
            rows = [(*rest[:index], values, *rest[index:]) for rest, values in joined.items()]
    rows.sort(key=lambda row: -prod(map(len, row)))
    return [
        {k: values for k, values in zip(keys, row, strict=True) if values != whole[k]}
        for row in rows
    ]


def _phrase(situation: dict[str, list[Value]], kinds: Mapping[str, Kind], unsaid: set[str]) -> str:
    parts = []
    for key, values in situation.items():
        kind = kinds[key]
        rest = [value for value in kind.values if value not in values]
        implied = values == ["occupied"] and any(each.startswith(f"{key}.") for each in situation)
        if implied or key in unsaid:
            continue
        if len(values) == 1 and values[0] is True:
            parts.append(key)
        elif len(rest) == 1 and len(values) > 2:
            parts.append(f"{key} not {spell(rest[0])}")
        else:
            spelled = kind.runs(values) if len(values) > 1 else map(spell, values)
            parts.append(f"{key} {series(spelled, 'or', 6)}")
    return ", ".join(parts) or _ALWAYS


def as_sampled(found: Group) -> Group:
    """A group from a comparison that was cut short, which cannot claim to hold everywhere."""
    return found._replace(phrases=["where tried"]) if found.phrases == [_ALWAYS] else found
