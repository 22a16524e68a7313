"""A diff in words: for a terminal, or as Markdown for a pull request or a forum."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import ndiff
from typing import NamedTuple

from rulesdsl.analysis.diff import Change, diff
from rulesdsl.analysis.edits import Edit
from rulesdsl.analysis.glance import Glance, glance
from rulesdsl.analysis.groups import Drift, Group
from rulesdsl.analysis.pairs import Pair
from rulesdsl.wording import advised, count, markdown_table, markdown_text, percent, series

__all__ = ["Pair", "as_markdown", "as_text", "left_out", "told"]

_HINT, _MEASURE = " --all lists everything.", " (measure them with --worth)"
_BRIEF = {
    "added": "Added",
    "removed": "Removed",
    "extended": "Alike, but for values that only one side takes",
    "reached": f"Not compared, as they are for whole games{_MEASURE}",
    "unsure": "Not settled: written differently, and no change showed in a sample of situations",
}
_VERBS = {"added": "adds", "removed": "removes", "replaced": "replaces", "changed": "changes"}
_SAMPLE = "These are from a sample of its many situations; narrow them with KEY=VALUE."
# So that the answer fits a screen: the most edits, lines of one's text, rows of odds, and charts
# that differ only in values.
_EDITS, _LINES, _ROWS, _VALUE_CHARTS = 12, 8, 8, 3
_ACCOUNTED_FOR = 0.9


class EditTold(NamedTuple):
    """An edit in a line, and any `lines` of rules under it, marked with - and +."""

    text: str
    lines: Sequence[str] = ()


class ChartTold(NamedTuple):
    """A chart's situations and changes, how many `more` it has, and whether it was all tried."""

    chart: str
    groups: list[tuple[str, str]]
    more: int
    complete: bool


class DiffTold(NamedTuple):
    """All of a diff: what was `left_out` of it, the edits and charts, and `closing` lines. If
    nothing was found, the `verdict` says so."""

    left_out: list[str]
    edits: list[EditTold]
    charts: list[ChartTold]
    closing: list[str]
    verdict: list[str]


def left_out(pair: Pair, charts: Sequence[str], given: Sequence[tuple[str, str]]) -> list[str]:
    narrowing = [*charts, *(f"{key}={value}" for key, value in dict(given).items())]
    return pair.left_out + ([f"Compared only for {series(narrowing)}."] if narrowing else [])


def told(
    pair: Pair,
    charts: Sequence[str] = (),
    given: Sequence[tuple[str, str]] = (),
    whole: bool = False,
    measured: bool = False,
) -> DiffTold:
    """The `whole` of it has every change and value. Whole games that are `measured` elsewhere need
    no mention."""
    if whole:
        found = Glance(
            diff(pair.before, pair.after, given=dict(given), charts=charts), [], [], [], {}
        )
    else:
        found = glance(pair.before, pair.after, dict(given), charts)
    many = len(found.values) > _VALUE_CHARTS
    shown = [each for each in found.changes if each.groups] + ([] if many else found.values)
    most = None if whole else max(1, (_ROWS // 2 if measured else _ROWS) // max(1, len(shown)))
    closing = list(_statuses(found.changes, measured, whole))
    if many:
        what = series(found.set_otherwise, most=4) or "values"
        names = series((each.chart for each in found.values), most=5)
        closing.insert(0, f"Alike on the field, but for how they set {what}: {names}.")
    folded = [f"how the rules keep track of {series(found.folded, most=6)}"] if found.folded else []
    smaller = sum(len(each.groups[most:]) for each in shown) if most else 0
    folded += [count(smaller, "smaller change")] if smaller else []
    closing += [f"Left out: {'; and '.join(folded)}."] if folded else []
    if many or folded:
        closing[-1] += advised(_HINT, "")
    alike = "Nothing differs in what was compared." if pair.left_out else "The two play alike."
    alike = "Nothing differs on the field." if found.folded else alike
    verdict = [] if found.changes or found.values else [alike]
    tables = [_chart(each, most) for each in shown]
    return DiffTold(left_out(pair, charts, given), _edits(found, whole), tables, closing, verdict)


def _edits(found: Glance, whole: bool) -> list[EditTold]:
    """Each once. Those of a layer that have no text of their own share a line, under its title."""
    edits = dict.fromkeys(edit for each in (*found.changes, *found.values) for edit in each.edits)
    layers: dict[str, dict[str, list[str]]] = {}
    others = []
    for edit in edits if whole else _rows_joined(edits):
        if edit.layer and found.titles.get(edit.layer) and edit.part in _VERBS and not edit.after:
            layers.setdefault(edit.layer, {}).setdefault(edit.part, []).append(f"“{edit.name}”")
        else:
            others.append(_edit(edit, whole))
    lines = []
    for layer, parts in layers.items():
        does = "; ".join(f"{_VERBS[part]} {series(names, most=4)}" for part, names in parts.items())
        lines.append(EditTold(f"{found.titles[layer]} ({layer}): {does}"))
    lines += others
    if whole or len(lines) <= _EDITS:
        return lines
    return [*lines[:_EDITS], EditTold(f"... and {len(lines) - _EDITS} more")]


def _rows_joined(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Many rows of a chart that all become one thing are one edit."""
    alike: dict[object, list[Edit]] = {}
    for edit in edits:
        key = (edit.name, edit.after, edit.layer) if edit.after else edit
        alike.setdefault(key, []).append(edit)
    for some in alike.values():
        rows = series((each.part for each in some), most=4)
        yield from some if len(some) <= 2 else [some[0]._replace(part=rows, before="various")]


def _edit(edit: Edit, whole: bool) -> EditTold:
    layer = f" ({edit.layer})" if edit.layer else ""
    if not (edit.part in ("edited", "replaced") and edit.before and edit.after):
        change = f": {edit.before or 'nothing'} → {edit.after}" if edit.after else ""
        return EditTold(f"{edit.name}, {edit.part}{change}{layer}")
    lines = [e for e in ndiff(edit.before.split("\n"), edit.after.split("\n")) if e[0] != "?"]
    if len(lines) > _LINES and not whole:
        lines = [each for each in lines if each[0] != " "]
        lines[_LINES:] = [f"  ... and {count(len(lines) - _LINES, 'more line')}"][
            : len(lines) > _LINES
        ]
    return EditTold(f"{edit.name}, edited{layer}:", lines)


def _chart(change: Change, most: int | None) -> ChartTold:
    groups = [(_where(each, most), _shifts(each, most)) for each in change.groups[:most]]
    return ChartTold(change.chart, groups, len(change.groups) - len(groups), change.complete)


def _where(group: Group, most: int | None) -> str:
    if most is None:
        return "; or ".join(group.phrases)
    others = len(group.phrases) - 1
    return group.phrases[0] + (f" (+{others} like it)" if others else "")


def _shifts(group: Group, most: int | None) -> str:
    """If more plays change than the shifts account for, it says how many do."""
    averages = [
        e for e in group.shifts if (e.is_average if isinstance(e, Drift) else e.before is None)
    ]
    chances = [each for each in group.shifts if each not in averages]
    shown = chances[: most and 3] + averages
    more = len(group.shifts) - len(shown)
    moves = [
        max(e.least, e.most, key=abs) if isinstance(e, Drift) else e.after - (e.before or 0)
        for e in chances
    ]
    told = max(sum(e for e in moves if e > 0), -sum(e for e in moves if e < 0))
    is_all = told >= group.size * (_ACCOUNTED_FOR if most else 1)
    rest = "" if is_all else f"; up to {percent(group.size)} of plays differ"
    return ", ".join(map(str, shown)) + (f" (+{more} more)" if more else "") + rest


def _statuses(changes: Sequence[Change], measured: bool, whole: bool) -> Iterator[str]:
    """A line for each status that needs no odds."""
    for status, heading in _BRIEF.items():
        charts = [
            each.chart + (f" ({each.layers[0]})" if each.layers and status in _VERBS else "")
            for each in changes
            if each.status == status
        ]
        if charts and not (measured and status == "reached"):
            most = 3 if status == "reached" and not whole else 40
            heading = advised(heading, heading.removesuffix(_MEASURE))
            yield f"{heading}: {series(charts, most=most)}."


def as_text(diff: DiffTold) -> str:
    edits = [line for e in diff.edits for line in (f"  {e.text}", *(f"    {x}" for x in e.lines))]
    charts = []
    for each in diff.charts:
        charts += [each.chart, *(f"  {where}: {shifts}" for where, shifts in each.groups)]
        charts += [] if each.complete else [f"  {_SAMPLE}"]
    blocks = (["What differs:", *edits] if edits else [], charts, diff.verdict + diff.closing)
    return "\n".join([*diff.left_out, "", "\n\n".join("\n".join(e) for e in blocks if e)])


def as_markdown(diff: DiffTold) -> str:
    """For those who vote, who have no options to try."""
    blocks = list(map(markdown_text, diff.left_out))
    edits = [f"- {markdown_text(each.text)}{_fenced(each.lines)}" for each in diff.edits]
    blocks += ["### What differs", "\n".join(edits)] if edits else []
    if diff.charts:
        rows = [(each.chart, *group) for each in diff.charts for group in each.groups]
        blocks += ["### How the odds move", markdown_table([("Chart", "When", "Change"), *rows])]
    if sampled := [each.chart for each in diff.charts if not each.complete]:
        blocks.append(markdown_text(f"Only a sample of situations was tried in {series(sampled)}."))
    closing = (each.removesuffix(_HINT).replace(_MEASURE, "") for each in diff.closing)
    return "\n\n".join([*blocks, *diff.verdict, *map(markdown_text, closing)])


def _fenced(lines: Sequence[str]) -> str:
    """Within an item of a list, and in a fence that no line can close."""
    if not lines:
        return ""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`*", "".join(lines)))))
    return "".join(f"\n  {line}" for line in (f"{fence}diff", *lines, fence))
