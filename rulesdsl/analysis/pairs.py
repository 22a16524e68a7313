"""Which two rule sets the words of a `diff` command mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.analysis.other_seasons import in_other_seasons
from rulesdsl.errors import RulesError
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.choice import Choice, choose
from rulesdsl.loading.library import Library
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.syntax import nodes as n
from rulesdsl.wording import advised, series


class Pair(NamedTuple):
    """Two rule sets to compare."""

    title: str
    before: RuleSet
    after: RuleSet

    @property
    def left_out(self) -> list[str]:
        """A sentence for each thing that was not compared: a part of the user's layers that is
        off, or a chart that a season changes."""
        assembly, notes, named = linked(self.after).assembly, [], set[str]()
        on, before = {layer.name for layer in assembly.on}, self.before.layers
        for layer in assembly.choice.offered:
            seasons = [word.text for word in layer.term("when season is")]
            was_on = layer.name in before and before[layer.name].on
            if seasons and layer.name not in on and not was_on:
                named.update(seasons)
                notes.append(f"{layer.name}, which is off in this season; {_choose(seasons[0])}")
            for section in layer.sections if layer.name in on and not was_on else ():
                off = [word.text for word in section.requires if word.text not in on]
                if off and not all(isinstance(each, n.Test) for each in section.declarations):
                    mend = "switch that on for both sides"
                    notes.append(f"the part of {layer.name} under `with {', '.join(off)}`; {mend}")
        for chart, season in in_other_seasons(self.before, self.after, named).items():
            notes.append(f"{chart} in a season, where it may differ; {_choose(season)}")
        return [f"Not compared: {note}." for note in dict.fromkeys(notes)]


def _choose(season: str) -> str:
    word = season if season.isalnum() else f'"{season}"'
    return advised(f"add --season {word}", f"choose {season} under League")


def pairs(
    targets: Sequence[str],
    layers: Sequence[str],
    seasons: Sequence[str],
    each: bool,
    library: Library,
) -> Iterator[Pair]:
    """The whole comparison, then with `each` one for each layer that the second side adds."""
    before = choose(library, targets[0], (), seasons[0] if seasons else None)
    after = choose(library, targets[-1], layers, seasons[-1] if seasons else None)
    if len(targets) == 1 and len(seasons) < 2:
        kept = before.layers if layers else ()
        # What a layer needs is on for both sides, so that the difference is the layer's own.
        seasonal = [layer for layer in after.offered if layer not in before.offered or not layers]
        added = [layer for layer in assemble(after).on if layer not in kept]
        named = [layer for layer in added if layer in after.layers or layer in seasonal]
        if not named and not layers:
            mend = "add --with and a layer, or name a second RULES or a second --season"
            for word in (w for each in after.offered for w in each.term("when season is")[:1]):
                mend = f"add --season {word.text}, or another that switches its rules on"
            mend = advised(mend, "give it a layer that is on in this season")
            raise RulesError.of("arguments", "there is nothing to compare", mend)
        needed = [layer for layer in added if layer not in named]
        offered = tuple(layer for layer in after.offered if layer not in named)
        before = after._replace(layers=(*kept, *needed), offered=offered)
    whole = _pair(before, after)
    is_league = after.title and len(targets) == 1 and not layers and len(seasons) < 2
    yield (
        whole._replace(title=f"{after.title}: what it changes in {after.game.name}")
        if is_league
        else whole
    )
    on = [layer.name for layer in assemble(before).on]
    step = after._replace(layers=tuple(layer for layer in assemble(after).on if layer.name in on))
    beneath: list[str] = []
    for layer in (layer for layer in assemble(after).on if each and layer.name not in on):
        further = step._replace(layers=(*step.layers, layer))
        how = f"on top of {series(beneath)}" if beneath else "by itself"
        yield _pair(step, further)._replace(title=f"{layer.name} {how}")
        step = further
        beneath.append(layer.name)


def _pair(before: Choice, after: Choice) -> Pair:
    old, new = RuleSet(assemble(before)), RuleSet(assemble(after))
    if _name(old) == _name(new):
        return Pair(f"{after.title or _name(new)}: before → after", old, new)
    return Pair(f"{_name(old)} → {_name(new)}", old, new)


def _name(rules: RuleSet) -> str:
    on = [name for name, layer in rules.layers.items() if layer.on and not layer.seasons]
    return " ".join(filter(None, [rules.game, rules.season, on and f"with {series(on)}"]))  # type: ignore[list-item]
