"""The faults in a reading: what it could not settle, and what speaks against it. Each comes with
the words that would settle it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from rulesdsl import dice as known_dice
from rulesdsl.diagnostics import Diagnostic, Span, fault
from rulesdsl.errors import Fault
from rulesdsl.sheets.candidate import Candidate
from rulesdsl.sheets.columns import Column
from rulesdsl.sheets.guesses import rivals
from rulesdsl.sheets.notation import notation, picks_one
from rulesdsl.sheets.rolls import in_a_run, read_weight
from rulesdsl.sheets.weights import first_at_odds, shortfall
from rulesdsl.wording import advised, brief, percent, series, shell_word

_ERRORS = frozenset("#REF! #N/A #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL!".split())


def doubts(chart: Candidate) -> Iterator[Diagnostic]:
    if not chart.dice.formula:
        yield _no_dice(chart)
    if not (chart.reading.results or chart.reading.ratings):
        message, mend = f"{chart.name} has no results", "write each in the cell beside its rolls"
        yield fault("no-value", message, chart.span, mend, severity="warning")
    yield from _in_cells(chart)
    yield from _in_no_row(chart)
    for column, doubt, ours, other in rivals(chart.reading, chart.given):
        yield _two_readings(chart, doubt, column.head.span, ours, other)
    if chart.mark.warns and not chart.dice.named:
        key = chart.reading.rolls[0]
        doubt = f"nothing marks this as a dice chart, but column {key} was read as rolls"
        yield _two_readings(chart, doubt, key.head.span, "chart=yes", "chart=no")
    if chart.dice.rival:
        yield _other_dice(chart)
    if chart.reading.weights and not chart.given.weights:
        yield from _not_adding_up(chart, chart.reading.weights[0])
    for column in () if chart.given.results else chart.reading.ignore:
        if column.is_weights and column not in chart.given.ignore:
            yield from _against_the_dice(chart, column)


def _in_cells(chart: Candidate) -> Iterator[Diagnostic]:
    table = chart.table
    unused = {column.index for column in chart.reading.ignore if not table.labels}
    yield from (each.fault for each in table.cell_faults if each.column not in unused)
    for cell in chart.maker.told():
        if cell.text in _ERRORS:
            message, mend = f"this cell shows {cell.text}", "mend its formula, or type the value"
            yield fault("no-value", message, cell.span, mend, severity="warning")


def _in_no_row(chart: Candidate) -> Iterator[Diagnostic]:
    """Whatever the layout, words that came to be in no row, on a line with no other fault."""
    table, columns = chart.table, (*chart.reading.results, *chart.reading.remarks)
    told = {id(cell.span) for cell in chart.maker.told()}
    # In a table that runs across, a row has a cell on each line, and shares them with the rest.
    faulted = set() if table.labels else {each.line for each in chart.faults}
    for index, row in enumerate(table.rows):
        own = [column.cells[index] for column in columns]
        lines = [[cell] for cell in own] if table.labels else [own]
        if not faulted.isdisjoint(cell.span.line for cell in row.cells):
            lines = []
        for cells in (*lines, *([words] for _, words in table.inner.get(row.number, ()))):
            lost = next((cell for cell in cells if id(cell.span) not in told and cell.text), None)
            if lost:
                message = f"{brief(lost.text)} is in no row of {chart.name}"
                mend = "give its row a roll, and line its cells up with the others"
                yield fault("no-roll", message, lost.span, mend)


def _two_readings(chart: Candidate, doubt: str, span: Span, ours: str, other: str) -> Diagnostic:
    mend = f"if that is right, say so with {chart.words(ours)}; if not, add {chart.words(other)}"
    return fault("two-readings", doubt, span, mend, severity="warning")


def _giving(chart: Candidate, formula: str) -> str:
    formula = formula if "(" in formula else formula.replace(" ", "")
    words = chart.words(f"dice={formula}")
    return words if chart.key else advised(f"--dice {shell_word(formula)}", words)


def _other_dice(chart: Candidate) -> Diagnostic:
    dice = chart.dice
    message = f"{chart.rolled_with}, but {dice.rival_origin} says {dice.rival}"
    number, _, sides = dice.formula.partition(" ")[0].partition("d")
    kept = (f"{int(number or 1) + 1}d{sides}k{end}{number or 1}" for end in "hl")
    others = (
        [dice.rival]
        if notation(dice.rival)
        else list(kept if number.isdigit() or not number else ())
    )
    picks = (_giving(chart, each) for each in (dice.formula, *others))
    mend = f"make them agree, or choose with {series(picks, 'or')}"
    return fault("disagreement", message, chart.span, mend, severity="warning")


def _no_dice(chart: Candidate) -> Diagnostic:
    ends = [end for each in chart.rolls for end in each.ends] or [1]
    reach, dice, key = f"{min(ends)}-{max(ends)}", chart.dice, chart.reading.rolls[0]
    message = f"no common dice give the rolls of {chart.name}, {reach}"
    mend = f"name its dice in the heading, or make all as likely with {_giving(chart, reach)}"
    if dice.unread:
        message = f"{brief(dice.unread)} are not dice that rulesdsl can work out"
        sample = _giving(chart, "weighted(1: 1, 2: 3, 3: 5)")
        mend = f"give each roll its weight yourself, in the form of {sample}"
        if picks_one(dice.unread):
            mend = (
                f"for the higher of two d6 add {_giving(chart, '2d6kh1')}, or 2d6kl1 for the lower"
            )
    elif dice.candidates:
        message = f"{chart.name} could be rolled with {series(dice.candidates, 'or')}"
        picks = series((_giving(chart, each) for each in dice.candidates[:3]), "or")
        mend = f"name the dice in the heading, or add {picks}"
    elif in_a_run(chart.rolls) < 0.5 and all(read_weight(cell.text) for cell in key.cells):
        mend = (
            f"if each row is a card of a deck, add {chart.words('layout=deck')}; if {key} has"
            f" weights, add {chart.words(f'weights={key.label}')}; or else {mend}"
        )
    if not (dice.named or dice.candidates or chart.said):
        mend += f"; or if it is no chart, add {chart.words('chart=no')}"
    return fault("unknown-dice", message, chart.span, mend)


def _not_adding_up(chart: Candidate, column: Column) -> Iterator[Diagnostic]:
    if sums := shortfall(column):
        message = f"the chances in {column} add up to {sums[0]}, and not to {sums[1]}"
        mend = (
            "mend them; or if each is the top of a range, write the ranges; or take them as weights"
            f" with {chart.words(f'weights={column.label}')}"
        )
        yield fault("disagreement", message, column.head.span, mend)


def _against_the_dice(chart: Candidate, column: Column) -> Iterator[Diagnostic]:
    chances = _chances(chart)
    row = first_at_odds(column, chances) if len(chances) == len(column.cells) else None
    if row is not None:
        cell = column.cells[row]
        message = (
            f"column {column} says {brief(cell.text)} here, but on {chart.dice.formula} this row"
            f" comes up {percent(chances[row])} of the time"
        )
        dice, weights, words = (
            chart.words(f"{role}={column.label}") for role in ("ignore", "weights", "remarks")
        )
        mend = (
            f"mend it; or go by the dice with {dice}, or by this column with {weights}; or keep it"
            f" as words with {words}"
        )
        yield fault("disagreement", message, cell.span, mend, severity="warning")


def _chances(chart: Candidate) -> list[Fraction]:
    """Each row's chance, for a plain list that covers plain dice."""
    try:
        rolled = known_dice.standard(chart.dice.formula)
    except Fault:
        return []
    layout = chart.reading.layout
    plain = layout == "from-to" or (layout == "list" and len(chart.reading.rolls) == 1)
    if not (rolled and plain) or chart.dice.added:
        return []
    faces, found = rolled.kind.numbers, []
    for rolls in chart.rolls:
        ways = 0
        for part in rolls.parts:
            ends = rolls._replace(parts=(part,))
            low = faces[0] if part.bound == "or less" else ends.low
            high = faces[-1] if part.bound == "or more" else ends.high
            ways += sum(rolled.weights[face] for face in rolled.kind.between(low, high))
        found.append(Fraction(ways, rolled.total))
    return found if sum(found) == 1 else []
