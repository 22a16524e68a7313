"""A map from each column and roll to its row, written back as a block of rows.

Whatever still says what the map does is kept as its author wrote it. So `10 or more` and
`otherwise` go on taking the values that a later layer may add.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulesdsl.kinds import Kind, Value
from rulesdsl.link import model as m
from rulesdsl.link.coverage import Coverage, is_otherwise
from rulesdsl.link.report import Report
from rulesdsl.loading.effective import cell_for
from rulesdsl.syntax import nodes as n

# By column, and then by roll.
Laid = dict[Value, dict[Value, n.Row]]


def _named(cells: Sequence[n.Cell], kind: Kind) -> list[list[Value]]:
    """The values that each of some cells takes."""
    coverage = Coverage[int](kind, "", Report())
    for index, cell in enumerate(cells):
        coverage.add(cell, index)
    held = coverage.close()
    return [[each for each in held if held[each][1] == index] for index in range(len(cells))]


def _columns(
    select: m.Select, laid: Laid, old: n.Row | None
) -> tuple[n.Row | None, list[list[Value]]]:
    """The heading, and the values of each column. Columns that are alike go together."""
    used = [each for each in select.columns if laid[each]]
    if select.by_kind and old and old.barred and not old.steps:
        groups = _named(old.cells, select.by_kind)
        is_even = all(
            group and all(laid.get(e) == laid.get(group[0]) for e in group) for group in groups
        )
        if is_even and set(used) == {each for group in groups for each in group}:
            return old, groups
    groups = []
    for heading in used:
        if groups and laid[groups[-1][0]] == laid[heading]:
            groups[-1].append(heading)
        else:
            groups.append([heading])
    if not (select.by_kind and groups):
        return None, groups
    span = select.node.span
    return n.Row(span, tuple(cell_for(each, select.by_kind, span) for each in groups), True), groups


def as_rows(
    select: m.Select, laid: Laid, old: Sequence[object], whole: bool
) -> Iterator[n.Row | n.Note]:
    """The rows that take the place of the `old` ones: all of a block's if it is `whole`, and
    otherwise an amendment's."""
    heading, groups = _columns(select, laid, next((e for e in old if isinstance(e, n.Row)), None))
    yield from [heading] if heading else []
    held: dict[int, tuple[n.Row, list[list[Value]]]] = {}
    for roll in select.kind.values:
        for index, (column, *_) in enumerate(groups):
            if row := laid[column].get(roll):
                held.setdefault(id(row), (row, [[] for _ in groups]))[1][index].append(roll)
    places = {each.cells: index for index, each in enumerate(old) if isinstance(each, n.Row)}
    rows = list(held.values())
    if whole:
        rows.sort(key=lambda each: places.get(each[0].cells, len(old)))
    by_size = sorted(rows, key=lambda each: sum(map(len, each[1])))
    rest = [row for row, _ in by_size if whole and _is_rest(row)][-1:]
    for row, columns in (each for each in rows if each[0] not in rest):
        own = row.cells if row.barred else row.cells * len(columns)
        written = own if len(own) == len(columns) else (None,) * len(columns)
        cells = tuple(
            cell
            if cell and _takes(cell, rolls, select.kind)
            else cell_for(rolls, select.kind, row.span)
            for cell, rolls in zip(written, columns, strict=True)
        )
        is_as_written = cells == written and (not row.barred or select.by_kind)
        yield row if is_as_written else row._replace(cells=cells, barred=bool(select.by_kind))
    yield from rest
    yield from (each for each in old if isinstance(each, n.Note))


def _is_rest(row: n.Row) -> bool:
    return is_otherwise(row.cells[0]) and not row.barred


def _takes(cell: n.Cell, rolls: list[Value], kind: Kind) -> bool:
    return not is_otherwise(cell) and set(_named([cell], kind)[0]) == set(rolls)
