"""What a `diff` with no season would miss: the changes that only a season brings out."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence

from rulesdsl.analysis.diff import compared
from rulesdsl.analysis.essence import essence
from rulesdsl.link import model as m
from rulesdsl.loading.assembly import assemble, season_keys
from rulesdsl.loading.choice import in_season
from rulesdsl.loading.ruleset import RuleSet, linked


def in_other_seasons(before: RuleSet, after: RuleSet, but: Collection[str]) -> dict[str, str]:
    """Each chart that a season changes, and that is not shown to play alike on the two sides in
    that season; with the first such season."""
    sides = (before, after)
    if any(side.season for side in sides):
        return {}
    old, new = (season_keys(linked(side).assembly) for side in sides)
    seasons: dict[Hashable, str] = {}
    for season in (each for each in new if each in old and each not in but):
        seasons.setdefault((old[season], new[season]), season)
    plain = [linked(side).program for side in sides]
    seen = (
        {_essences(plain, name) for name in plain[0].charts | plain[1].charts} if seasons else set()
    )
    found: dict[str, str] = {}
    for season in seasons.values():
        choices = (in_season(linked(side).assembly.choice, season) for side in sides)
        was, now = programs = [assemble(choice).link().program for choice in choices]
        for name in (each for each in now.charts | was.charts if each not in found):
            versions = [(each, each.charts.get(name)) for each in programs]
            if any(b.broken for each, chart in versions if chart for b in each.reach(chart).bodies):
                found[name] = season
            elif (pair := _essences(programs, name)) not in seen:
                seen.add(pair)
                if None in pair or compared(was, now, name, {}):
                    found[name] = season
    return found


def _essences(programs: Sequence[m.Program], name: str) -> tuple[Hashable, ...]:
    versions = ((program, program.charts.get(name)) for program in programs)
    return name, *(chart and essence(program, chart) for program, chart in versions)
