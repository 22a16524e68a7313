"""What the caller gets back: one play, or each outcome with its chance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rulesdsl import limits
from rulesdsl.engine.feeds import key_name
from rulesdsl.engine.passages import Passage, words_of
from rulesdsl.engine.run import Rolled, RowRead, Run
from rulesdsl.engine.unknowns import sample
from rulesdsl.kinds import Value, spell
from rulesdsl.link import model as m
from rulesdsl.syntax.printer import row_text
from rulesdsl.vocabulary import NO_CHANGE

if TYPE_CHECKING:
    from fractions import Fraction


class TraceStep(NamedTuple):
    """A row that a play read, or the line of a roll that has no rows. `roll` is the roll or other
    value read. `column` is None without columns, and `layer` is None for the game's own rows."""

    chart: str
    roll: Any
    column: Any
    row: str
    file: str
    line: int
    layer: str | None

    def __str__(self) -> str:
        column = "" if self.column is None else f", column {spell(self.column)}"
        layer = f", layer {self.layer}" if self.layer else ""
        where = f"({self.file}:{self.line}{layer})"
        return f"{self.chart}: {spell(self.roll)}{column} -> {self.row}  {where}"


def label(run: Run, chart: str) -> str:
    """A play that no step labelled is known by its description, or failing that by its chart."""
    if run.result is not None:
        return run.result
    said = [entry for entry in run.trace if type(entry) is str]
    return " ".join(said) or (chart if run.changes else NO_CHANGE)


def telling(run: Run, result: str, words: Sequence[object] | None = None) -> str:
    """A play in sentences. `words` stand in for the descriptions in its trace."""
    words = run.trace if words is None else words
    said = [entry for entry in words if isinstance(entry, str) and entry] + run.tell()
    if len(said) == 1 and run.result is None:
        return said[0]
    sentences = said or [result[:1].upper() + result[1:].replace("_", " ")]
    return " ".join(each if each[-1:] in ".!?" else f"{each}." for each in sentences)


def _makes(roll: m.Expression, throw: object) -> bool:
    throws = [each for _, each in roll.throws] if isinstance(roll, m.Handful) else [roll]
    return any(each is throw for each in throws)


def _changed(run: Run) -> dict[str, Value]:
    """Each value that `set` has left other than it was, by name, in the order first set."""
    olds = {key: old for key, old, _ in reversed(run.changes)}
    news = {key: new for key, _, new in run.changes}
    return {key_name(key): new for key, new in news.items() if new != olds[key]}


class Play:
    """One play. The words and the trace cost nothing until they are read."""

    __slots__ = ("_run", "chart", "events", "result", "rolls", "state")

    def __init__(self, chart: str, run: Run) -> None:
        self._run = run
        self.chart = chart
        self.result = run.result or label(run, chart)
        self.rolls = run.rolls
        self.events = run.public_events() if run.events else []
        self.state = run.new_state()

    @property
    def text(self) -> str:
        return telling(self._run, self.result)

    @property
    def changed(self) -> dict[str, Value]:
        return _changed(self._run)

    @property
    def picture(self) -> str:
        """The situation after the play, in a line."""
        return ". ".join([*self._run.picture(self.state), ""]).strip()

    @property
    def trace(self) -> list[TraceStep]:
        steps: list[TraceStep] = []
        read_last = None
        for entry in self._run.trace:
            place: m.Row | m.Throw
            if isinstance(entry, RowRead):
                place, value, column = entry.row, entry.value, entry.column
                # A roll that goes straight to its row is one step, not two.
                if read_last is not None and _makes(place.roll, read_last):
                    steps.pop()
                span, written = place.node.span, row_text(place.node)
            elif isinstance(entry, Rolled):
                place, value, column, span = entry.throw, entry.face, None, entry.throw.span
                written = " ".join(span.source.lines[span.line - 1].split())
            else:
                continue
            read_last = place
            where = (span.source.path, span.line, place.layer or None)
            steps.append(TraceStep(place.owner, sample(value), sample(column), written, *where))
        return steps

    def to_json(self) -> dict[str, Any]:
        names = ("chart", "result", "text", "rolls", "events", "state")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return f"<Play {self.chart}: {self.result}, rolling {self.rolls}>"


class Outcome:
    """One way that a play can end, and its exact chance."""

    __slots__ = ("_runs", "events", "probability", "result", "state")

    def __init__(self, probability: Fraction, result: str, runs: list[Run]) -> None:
        self._runs = runs
        self.probability = probability
        self.result = result
        self.events = runs[0].public_events()
        self.state = runs[0].new_state()

    @property
    def changed(self) -> dict[str, Value]:
        return _changed(self._runs[0])

    @property
    def text(self) -> str:
        texts: dict[str, None] = {}
        for run in self._runs:
            last = run.trace[-1] if run.trace else None
            for words in map(words_of, last.tellings) if type(last) is Passage else [None]:
                texts[telling(run, self.result, words)] = None
                if len(texts) > limits.TELLINGS:
                    return " / ".join([*texts][:-1]) + " / ..."
        return " / ".join(texts)

    def to_json(self) -> dict[str, Any]:
        chance = f"{self.probability.numerator}/{self.probability.denominator}"
        names = ("result", "text", "events", "state")
        return {"probability": chance} | {name: getattr(self, name) for name in names}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self.to_json() == other.to_json()

    def __repr__(self) -> str:
        return f"<Outcome {self.result}: {self.probability}>"
