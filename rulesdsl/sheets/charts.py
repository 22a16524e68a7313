"""A whole file of charts: each table found, named, corrected, and then declared or passed over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from rulesdsl import dice as known_dice
from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Source, Span, fault
from rulesdsl.errors import CheckError, Fault
from rulesdsl.sheets import cutting, notices
from rulesdsl.sheets.candidate import Candidate
from rulesdsl.sheets.captions import captions
from rulesdsl.sheets.cells import SheetPage
from rulesdsl.sheets.corrections import Correction
from rulesdsl.sheets.declarations import identifier, otherwise
from rulesdsl.sheets.doubts import doubts
from rulesdsl.sheets.formats.pages import read_pages
from rulesdsl.sheets.marks import Mark, Marked
from rulesdsl.sheets.rereading import corrected
from rulesdsl.sheets.sides import sides
from rulesdsl.syntax import nodes as n

# A table with rows for no more than this share of its neighbours' dice only lists exceptions.
_FEW_ROLLS = 1 / 8


class SheetChart(NamedTuple):
    """One table as a chart, with the words for its dice and for the rest of its reading."""

    name: str
    declarations: list[n.Declaration]
    faults: list[Diagnostic]
    rolled_with: str
    read_as: str

    @property
    def outline(self) -> list[n.Declaration]:
        """The chart with one column of results standing for all. They share their rolls, so it has
        the same faults, and far less to link."""
        chart = self.declarations[-1]
        rows = chart.steps[0] if isinstance(chart, n.Chart) else None
        if not (
            isinstance(chart, n.Chart) and isinstance(rows, n.Rows) and type(rows.subject) is n.Word
        ):
            return self.declarations
        assert isinstance(rows.rows[0], n.Row)
        first = rows.rows[0]._replace(cells=(otherwise(rows.span),))
        return [*self.declarations[:-1], chart._replace(steps=(rows._replace(rows=(first,)),))]


class Sheet(NamedTuple):
    """The `charts` of one file, and its `faults` that are in none of them.

    `passed` tells of each table and each stretch of text that is in no chart. `tables` has the name
    of every table. A file is `marked` if something in it is surely a dice chart. If not, a check of
    its folder passes it over, and says `why_not`.
    """

    source: Source
    charts: list[SheetChart]
    faults: list[Diagnostic]
    passed: list[str]
    tables: list[str]
    marked: bool
    why_not: list[str]

    @property
    def notes(self) -> list[str]:
        return [*(chart.rolled_with for chart in self.charts), *self.passed]

    @property
    def readings(self) -> list[str]:
        return [*(f"{each.rolled_with}\n  {each.read_as}" for each in self.charts), *self.passed]


class FoundTables(NamedTuple):
    """A file's `pages`, every table `found` on them, and those `chosen` as charts. `names` has
    each name that a table had, before it was corrected or after."""

    source: Source
    pages: list[SheetPage]
    found: list[Candidate]
    chosen: list[Candidate]
    names: list[str]
    marked: bool
    faults: list[Diagnostic]


def find_tables(
    path: str, data: bytes, dice: str | None, corrections: Sequence[Correction]
) -> FoundTables:
    faults: list[Diagnostic] = []
    pages = list(map(cutting.unpacked, read_pages(path, data, faults)))
    source = pages[0].source if pages else Source(path, "")
    found = _named(_found(pages))
    names = [each.name for each in found]
    try:
        found = corrected(found, pages, corrections)
    except Fault as slip:
        raise CheckError.of(slip.code, slip.message, slip.help, slip.span or Span(source)) from None
    names += [each.name for each in found]
    marked = any(each.mark.level is Marked.SURE for each in found)
    chosen = _chosen(found, dice)
    _share_dice(chosen)
    chosen = [each for each in chosen if each.mark.level is not Marked.NO]
    return FoundTables(source, pages, found, chosen, names, marked, faults)


def read_sheet(
    path: str, data: bytes, dice: str | None = None, corrections: Sequence[Correction] = ()
) -> Sheet:
    """Read the charts in a file's bytes.

    `dice` are the user's, for tables that name none, or for the one table of a file.
    """
    source, pages, found, chosen, names, marked, faults = find_tables(path, data, dice, corrections)
    passed = [notices.passed_over(each) for each in found if each not in chosen]
    if not chosen:
        faults.append(notices.no_chart(source, found))
    for page in pages if chosen else ():
        passed += notices.left_over(page, found, chosen)
    why_not = notices.why_not(found)
    if any(map(notices.is_our_book, pages)):
        marked, why_not = False, ["passed over, since it is a chart book made from rules"]
    return Sheet(source, list(map(_declared, chosen)), faults, passed, names, marked, why_not)


def _found(pages: Sequence[SheetPage]) -> Iterator[Candidate]:
    tables = count(1)
    for page in pages:
        for whole, caption in captions(cutting.cut(page)).items():
            over = caption.above[-1] if caption.above else None
            for table, title in sides(whole, over):
                if over and title in (cell.text for cell in over.filled):
                    caption = caption._replace(title=over, before=[])
                if not table.wordy and next(tables) > limits.SHEET_TABLES:
                    message = f"this has more than {limits.SHEET_TABLES} tables"
                    raise CheckError.of("limit", message, "split it", Span(page.source))
                yield Candidate(table, caption, title, {})


def _named(tables: Iterator[Candidate]) -> list[Candidate]:
    """Names come before any correction, so that none changes another table's. Charts pick first."""
    found, names = list(tables), set[str]()
    numbers: dict[str, Iterator[int]] = {}
    for each in sorted(found, key=lambda each: each.mark.level.value):
        name = stem = identifier(each.title or each.table.page.name, "chart")
        while name in names:
            name = f"{stem}_{next(numbers.setdefault(stem, count(2)))}"
        names.update((name, f"{name}_grid", f"{name}_dice"))
        each.name, each.key = name, name if len(found) > 1 else ""
    return found


def _chosen(found: list[Candidate], dice: str | None) -> list[Candidate]:
    """To give dice for a file that has nothing marked as a chart is to say that it has one."""
    chosen = [each for each in found if each.mark.level is Marked.SURE]
    chosen = chosen or [each for each in found if each.mark.level is Marked.MAYBE]
    if dice and not chosen:
        chosen = [each for each in found if each.reading.rolls and not each.said]
    for each in chosen:
        settled = "dice" in each.said or each.shape.origin
        if dice and not settled and (len(chosen) == 1 or not each.dice.headed):
            each.give_dice(dice)
            each.mark = Mark(Marked.SURE)
    return chosen


def _share_dice(charts: list[Candidate]) -> None:
    """A grid, or a table on digit dice, that several dice fit takes those that the rest of its file
    is rolled with. Other open rows fit so many dice that a neighbour's prove nothing."""
    used = dict.fromkeys(each.dice.formula for each in charts if not each.shape.formula)
    for each in charts:
        if each.dice.formula or each.dice.unread:
            continue
        candidates = each.dice.candidates
        narrow = each.shape.grid or any(e.parts[0].text.startswith("11-") for e in each.rolls[:1])
        shared = [name for name in candidates if name in used and narrow]
        if not candidates and (few := _few_rolls_of(each, list(used))):
            shared = [few]
            if "otherwise" not in each.said and "chart" not in each.said:
                looks_up = len(each.rolls) > 1 and each.reading.rolls[0].overlapping
                cure = "" if looks_up else "otherwise=No change"
                each.mark = Mark(Marked.NO, f"it has rows for only a few rolls of {few}", cure)
        if len(shared) == 1:
            each.dice = each.dice._replace(formula=shared[0], origin="as the charts beside it are")


def _few_rolls_of(chart: Candidate, used: list[str]) -> str:
    for name in ("d66", "d88", "d100"):
        rolled = known_dice.standard(name)
        assert rolled
        ends = [end for rolls in chart.rolls for end in rolls.ends]
        faces = {
            face for rolls in chart.rolls for face in rolled.kind.between(rolls.low, rolls.high)
        }
        if name in used and ends and all(end in rolled.kind for end in ends) and min(ends) > 10:
            return name if len(faces) <= rolled.total * _FEW_ROLLS else ""
    return ""


def _declared(chart: Candidate) -> SheetChart:
    try:
        if not chart.reading.layout:
            rolls, weights = chart.words("rolls=A"), chart.words("weights=A")
            mend = f"say which column has them, as in {rolls} or {weights}"
            raise Fault("no-chart", f"no rolls were found in {chart.name}", mend)
        if refused := [each for each in chart.faults if each.code == "limit"]:
            chart.faults = []
            raise Fault("limit", refused[0].message, refused[0].help)
        chart.faults += list(doubts(chart))
        declarations = chart.declarations()
    except Fault as slip:
        chart.faults.append(fault(slip.code, slip.message, slip.span or chart.span, slip.help))
        unread: list[n.Declaration] = [n.Broken(chart.span, (chart.name,))]
        told = f"{chart.name} could not be read"
        return SheetChart(chart.name, unread, chart.faults, told, chart.read_as.rstrip(": "))
    return SheetChart(
        chart.name,
        declarations,
        chart.faults[: limits.FAULTS_PER_FILE],
        chart.rolled_with,
        chart.read_as,
    )
