"""How two versions of a play differ in one situation, for all ratings at once.

One version's chances are taken from the other's. Whatever the two do alike cancels, and with it
the ratings that only that depends on. What is left says how finely situations must be told apart.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import NamedTuple

from rulesdsl.analysis.endings import FAILS, REFUSED, Ending, Setting, Way, stood_in_for
from rulesdsl.analysis.inputs import UNSHARED
from rulesdsl.analysis.prospects import Look, Prospects, Region
from rulesdsl.engine.diagrams import ALWAYS, NEVER, Diagram
from rulesdsl.engine.feeds import key_name
from rulesdsl.engine.run import StateKey
from rulesdsl.errors import RulesError
from rulesdsl.kinds import Value, spell
from rulesdsl.vocabulary import Hints
from rulesdsl.wording import percent

Change = tuple[StateKey, Value]
# What a chance is reported of: a result or measure, by its name; or a change to a value.
Total = str | Change
Ways = dict[tuple[Ending, tuple[Setting, ...]], Diagram]
# What a total is called: one of some names, and a diagram that says which.
Names = tuple[list[str], Diagram]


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


class Verdict(NamedTuple):
    """In one class, a chance of `size` moves from one outcome to another, with these `shifts`.
    Outcomes can differ though no total does."""

    size: Fraction = Fraction()
    shifts: tuple[Shift, ...] = ()


class Contrast:
    """Where a value is set from its own old one, the totals are `itemised` if each new value is
    named, as in "n becomes 6". If not, one name such as "n falls by 1" serves many old values."""

    def __init__(
        self, before: Sequence[Way], after: Sequence[Way], prospects: Prospects, hints: Hints
    ) -> None:
        self._prospects, self._hints = prospects, hints
        self._way_to = {way.ending: way for way in reversed([*before, *after])}
        self._before, self._after = self._summed(before), self._summed(after)
        moved = {
            key: prospects.minus(self._after.get(key, NEVER), self._before.get(key, NEVER))
            for key in self._after | self._before
        }
        self._stand_ins = stood_in_for(each for _, settings in moved for each in settings)
        self._choices = {each: self._choices_of(each) for each in self._stand_ins}
        self._moved = self._endings(moved)
        self._size = self._sum(*(prospects.excess(each, NEVER) for each in self._moved.values()))
        unshared, refused = ((Ending(name, RulesError), ()) for name in (UNSHARED, REFUSED))
        lost = self._sum(self._before.get(unshared, NEVER), self._after.get(unshared, NEVER))
        self._unshared = prospects.wherever(lost)
        self._refused = prospects.wherever(self._after.get(refused, NEVER))
        self._names: dict[tuple[Total, bool], Names] = {}
        self._verdicts: dict[Verdict | None, int] = {}
        self._judged: dict[bool, Diagram] = {}

    def _sum(self, *diagrams: Diagram) -> Diagram:
        return self._prospects.total(diagrams)

    def _summed(self, ways: Sequence[Way]) -> Ways:
        found: Ways = {}
        for way in ways:
            key = way.ending, tuple(sorted(way.settings, key=lambda each: key_name(each.key)))
            found[key] = self._prospects.either(found.get(key, NEVER), way.chance)
        return found

    def _endings(self, ways: Ways) -> dict[Ending, Diagram]:
        """Each way, divided by what it changes."""
        both, found = self._prospects.both, defaultdict[Ending, Diagram](int)
        for (ending, settings), chance in ways.items():
            parts = [(chance, frozenset[Change]())] if chance else []
            for setting in settings if chance else ():
                parts = [
                    (share, changed.union(more))
                    for where, more in self._choices[setting]
                    for chance, changed in parts
                    if (share := both(chance, where))
                ]
                self._prospects.spend((8 + len(settings)) * len(parts))
            for share, changed in parts:
                whole = ending._replace(changed=changed)
                found[whole] = self._prospects.either(found[whole], share)
        return {ending: chance for ending, chance in found.items() if chance}

    def _choices_of(self, setting: Setting) -> list[tuple[Diagram, list[Change]]]:
        """The old values for which a setting changes nothing, and those for each change."""
        prospects, olds = self._prospects, defaultdict(list)
        prospects.spend(len(setting.variable.values))
        for old, new in zip(setting.old, self._stand_ins[setting].new, strict=True):
            olds[setting.key, new].append(old)
        unchanged = prospects.minus(ALWAYS, prospects.among(setting.variable, setting.old))
        changes = [(prospects.among(setting.variable, olds[each]), [each]) for each in olds]
        return [(unchanged, []), *changes]

    def _totals_of(self, ending: Ending) -> list[Total]:
        measures = self._way_to[Ending(*ending[:2])].measures
        marks = (k for k, v in measures.items() if v is True and k not in self._hints.implied)
        return [*{ending.result: None, **dict.fromkeys(marks)}, *sorted(ending.changed, key=str)]

    def _chances(self, endings: dict[Ending, Diagram]) -> dict[Total, list[Diagram]]:
        found = defaultdict(list)
        for ending, chance in endings.items():
            for total in self._totals_of(ending):
                found[total].append(chance)
        return found

    @cached_property
    def _shifting(self) -> dict[Total, tuple[Diagram, Diagram]]:
        """Each chance that differs for some inputs: what it was there, and what is added to it."""
        was = self._chances(self._endings(self._before)) if self._moved else {}
        return {
            total: (self._only_where(added, self._sum(*was.get(total, ()))), added)
            for total, parts in self._chances(self._moved).items()
            if (added := self._sum(*parts))
        }

    def _only_where(self, where: Diagram, diagram: Diagram) -> Diagram:
        return self._prospects.both(self._prospects.wherever(where), diagram)

    @cached_property
    def _averages(self) -> dict[str, Diagram]:
        """What is added to each average."""
        prospects, found = self._prospects, defaultdict(list)
        for ending, moved in self._moved.items():
            for name, amount in self._way_to[Ending(*ending[:2])].measures.items():
                if amount and amount is not True:
                    found[name].append(prospects.both(moved, prospects.constant(Fraction(amount))))
        return {name: self._sum(*found[name]) for name in sorted(found)}

    def _names_of(self, total: Total, itemised: bool) -> Names:
        if isinstance(total, str):
            return [total], NEVER
        if (total, itemised) not in self._names:
            names, which = self._naming(*total, itemised)
            self._names[total, itemised] = names, self._only_where(self._shifting[total][1], which)
        return self._names[total, itemised]

    def _naming(self, key: StateKey, new: Value, itemised: bool) -> Names:
        """A change that stands in for others is named by what each old value really comes to."""
        names, numbers = {f"{key_name(key)} becomes {spell(new)}": 0}, {}
        following = [each for each in self._stand_ins if each.follows and each.key == key]
        for setting in following:
            self._prospects.spend(len(setting.old) // 4)
            shown = self._stand_ins[setting].new
            for old, true, each in zip(setting.old, setting.new, shown, strict=True):
                if each == new:
                    name = f"{key_name(key)} {_in_words(old, true, itemised)}"
                    numbers[old] = names.setdefault(name, len(names))
        return [*names], self._prospects.table(following[0].variable, numbers) if numbers else NEVER

    # ---- Classes of situations

    def verdict(self, look: Look, itemised: bool = False) -> Verdict | None:
        """None if the two cannot both be given what they read, or if they are alike and refused."""
        if look(self._unshared):
            return None
        if size := look(self._size):
            return Verdict(size, self._shifts(look, itemised))
        return None if look(self._refused) else Verdict()

    def _shifts(self, look: Look, itemised: bool) -> tuple[Shift, ...]:
        for name in (FAILS, REFUSED):
            old, change = self._shifting.get(name, (NEVER, NEVER))
            if (added := look(change)) and not ((was := look(old)) and was + added):
                return (Shift(name, was, was + added),)
        ranked = []
        for total, (old, change) in self._shifting.items():
            if added := look(change):
                names, which = self._names_of(total, itemised)
                name = names[int(look(which))]
                ranked.append(
                    (name not in self._hints.headline, -abs(added), name, look(old), added)
                )
        shifts = [Shift(name, was, was + added) for _, _, name, was, added in sorted(ranked)]
        averages = (Shift(name, None, look(each)) for name, each in self._averages.items())
        return (*shifts, *(each for each in averages if each.after))

    def _verdict_numbers(self, itemised: bool) -> Diagram:
        if itemised not in self._judged:
            seen = [NEVER, self._unshared, self._size, self._refused, *self._averages.values()]
            for total, chances in self._shifting.items():
                seen += [*chances, self._names_of(total, itemised)[1]]
            verdicts = self._verdicts
            self._judged[itemised] = self._prospects.judged(
                list(dict.fromkeys(seen)),
                lambda look: verdicts.setdefault(self.verdict(look, itemised), len(verdicts)),
            )
        return self._judged[itemised]

    def count(self, itemised: bool) -> int:
        """How many classes there are."""
        return self._prospects.count(self._verdict_numbers(itemised))

    def most_items(self) -> int:
        """The most parts into which itemising can divide a class."""
        keys = {total[0] for total in self._shifting if not isinstance(total, str)}
        followed = {each.variable for each in self._stand_ins if each.key in keys and each.follows}
        return prod(len(each.values) for each in followed)

    def classes(self, itemised: bool) -> list[tuple[Verdict, list[Region]]]:
        """Each verdict, and the classes in which it holds."""
        regions = self._prospects.regions(self._verdict_numbers(itemised))
        verdicts = list(self._verdicts)
        return [(it, regions[number]) for number in regions if (it := verdicts[int(number)])]

    def narrow_to_outcomes(self, look: Look) -> None:
        """Narrow a class until each outcome that gains has one chance, and sets the same values,
        throughout it."""
        for ending, moved in self._moved.items():
            if look(moved) > 0:
                look(self._new_endings[ending])
                for change in sorted(ending.changed, key=str):
                    look(self._naming(*change, itemised=True)[1])

    @cached_property
    def _new_endings(self) -> dict[Ending, Diagram]:
        return self._endings(self._after)


def _in_words(old: Value, new: Value, itemised: bool) -> str:
    if itemised or type(old) is not int or type(new) is not int:
        return f"becomes {spell(new)}"
    return f"rises by {new - old}" if new > old else f"falls by {old - new}"
