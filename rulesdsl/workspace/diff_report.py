"""A diff in words: for a terminal, or as Markdown for a pull request or a forum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.analysis.diff import Change
from rulesdsl.analysis.edits import Edit
from rulesdsl.analysis.groups import Group
from rulesdsl.analysis.pairs import Pair
from rulesdsl.wording import count, markdown_table, markdown_text, series

_BRIEF = {
    "added": "Added",
    "removed": "Removed",
    "extended": "Alike, but for values that only one side takes",
    "reached": "Not compared: whole-game charts that this reaches (measure them with --games)",
    "unsure": "Not settled: written differently, and no change showed in a sample of situations",
}
_SAMPLE = "These are from a sample of its many situations; narrow them with KEY=VALUE."


class Notes(NamedTuple):
    """What a diff did not compare, and so what it can say `if_no_change` was found."""

    sentences: list[str]
    if_no_change: str


def notes_on(pair: Pair, charts: Sequence[str], given: Sequence[tuple[str, str]]) -> Notes:
    left_out = pair.left_out
    narrowing = [*charts, *(f"{key}={value}" for key, value in dict(given).items())]
    only = [f"Compared only for {series(narrowing)}."] if narrowing else []
    verdict = "Nothing differs in what was compared." if left_out else "The two play alike."
    return Notes(left_out + only, verdict)


def _edit(edit: Edit) -> str:
    change = f": {edit.before or 'nothing'} → {edit.after}" if edit.after else ""
    return f"{edit.name}, {edit.part}{change}" + (f" ({edit.layer})" if edit.layer else "")


def where(group: Group, most: int | None = 1) -> str:
    if most is None:
        return "; or ".join(group.phrases)
    others = len(group.phrases) - 1
    return group.phrases[0] + (f" (+{others} like it)" if others else "")


def shifts(group: Group, most: int | None = 1) -> str:
    chances = [each for each in group.shifts if each.before is not None]
    shown = chances[: most and 3] + [each for each in group.shifts if each.before is None]
    more = len(group.shifts) - len(shown)
    return ", ".join(map(str, shown)) + (f" (+{more} more)" if more else "")


def _footnotes(change: Change, most: int | None) -> Iterator[str]:
    if most is not None and len(change.groups) > most:
        yield f"... and {count(len(change.groups) - most, 'smaller change')}; --all lists them."
    if not change.complete:
        yield _SAMPLE


def outline(changes: Sequence[Change]) -> tuple[list[str], list[str]]:
    """The edits, each once; and a line for each status that needs no odds."""
    found = list(dict.fromkeys(_edit(edit) for change in changes for edit in change.edits))
    lines = []
    for status, heading in _BRIEF.items():
        charts = [
            each.chart + (f" ({each.layers[0]})" if each.layers and not each.edits else "")
            for each in changes
            if each.status == status
        ]
        if charts:
            lines.append(f"{heading}: {series(charts, most=40)}.")
    return found, lines


def _room(changes: Sequence[Change], whole: bool) -> int | None:
    """How many groups of each chart to show, so that the answer fits a screen."""
    return None if whole else max(2, 14 // max(1, sum(bool(each.groups) for each in changes)))


def as_text(changes: Sequence[Change], notes: Notes, whole: bool) -> str:
    return "\n".join(
        [*notes.sentences, "", _text(changes, whole) if changes else notes.if_no_change]
    )


def as_markdown(title: str, changes: Sequence[Change], notes: Notes, whole: bool) -> str:
    blocks = [f"## {markdown_text(title)}", *map(markdown_text, notes.sentences)]
    blocks.append(_markdown(changes, whole) if changes else notes.if_no_change)
    return "\n\n".join(blocks) + "\n"


def _text(changes: Sequence[Change], whole: bool) -> str:
    found, brief = outline(changes)
    most, shown = _room(changes, whole), found if whole else found[:12]
    more = [f"  ... and {len(found) - len(shown)} more"] if len(found) > len(shown) else []
    blocks = [["What differs:", *(f"  {line}" for line in shown), *more]] if found else []
    for change in (each for each in changes if each.groups):
        lines = [f"  {where(each, most)}: {shifts(each, most)}" for each in change.groups[:most]]
        blocks.append([change.chart, *lines, *(f"  {line}" for line in _footnotes(change, most))])
    return "\n\n".join("\n".join(block) for block in [*blocks, brief] if block)


def _markdown(changes: Sequence[Change], whole: bool) -> str:
    found, brief = outline(changes)
    most = _room(changes, whole)
    blocks = ["\n".join(f"- {markdown_text(line)}" for line in found)] if found else []
    for change in (each for each in changes if each.groups):
        rows = [(where(each, most), shifts(each, most)) for each in change.groups[:most]]
        blocks.append(f"### {markdown_text(change.chart)}")
        blocks.append(markdown_table([("Situation", "Change"), *rows]))
        blocks += _footnotes(change, most)
    return "\n\n".join(blocks + [markdown_text(line) for line in brief])
