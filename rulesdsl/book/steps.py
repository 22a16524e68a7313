"""Steps as lines of the book, and rows as grids.

Steps that always happen are sentences. What hangs on an `if` is either one sentence with it, its
parts between semicolons, or lines set in beneath it; so a full stop always ends the condition.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never, cast

from rulesdsl.book.authorship import Authorship
from rulesdsl.book.dice import spelled_out
from rulesdsl.book.elements import Grid, GridCell, GridRow, Line
from rulesdsl.book.grids import chance, listed
from rulesdsl.book.prose import (
    Prose,
    is_steady,
    plain_name,
    rating_name,
    sentence,
    sign_of,
    the,
)
from rulesdsl.book.walking import bare, contents, same, substituted, walk
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.link.coverage import is_otherwise
from rulesdsl.loading.effective import row_layout
from rulesdsl.vocabulary import Term, Verb
from rulesdsl.wording import capital, run_on

# The most steps in one of the game's own rules that is said in full, and not cited.
_MOST_INLINED = 8
_SHORT_STEPS = (m.Invoke, m.Say, m.Label, m.Branch, m.Loop)


class _Clause(NamedTuple):
    """A step that can be a sentence, or a part of one. One that stands `apart` shares no line."""

    text: str
    layers: set[str]
    apart: bool = False


def indented(lines: Iterable[Line]) -> list[Line]:
    return [line._replace(depth=line.depth + 1) for line in lines]


class Teller(Prose):
    """Tells one body's steps. It marks the layers that changed them, other than the body's own."""

    def __init__(self, authorship: Authorship, body: m.Body) -> None:
        super().__init__(authorship.program, body)
        self.authorship = authorship
        self.layer = body.layer
        on_chart = body.target in authorship.program.charts
        rest = "chart" if on_chart else "step, and of the rest of the row or chart that it is in"
        self._instead = f"Instead of that {rest}"
        # Rows within a row are set after the outer grid, each under a number.
        self._inner: list[list[Line]] | None = None
        self._tables = 0

    def marks(self, layers: Iterable[str]) -> tuple[str, ...]:
        return self.authorship.ordered(layers, but=self.layer)

    def lines(self, steps: Sequence[m.Step]) -> list[Line]:
        return self._sentences(self._told(steps))

    def _sentences(self, told: list[_Clause | Line]) -> list[Line]:
        """Clauses that follow one another share a line."""
        lines: list[Line] = []
        for index, each in enumerate(told):
            if isinstance(each, Line):
                lines.append(each)
                continue
            line = Line(sentence(each.text), marks=self.marks(each.layers))
            before = told[index - 1] if index else None
            if isinstance(before, _Clause) and not (before.apart or each.apart):
                last = lines.pop()
                line = Line(f"{last.text} {line.text}", marks=self.marks(last.marks + line.marks))
            lines.append(line)
        return lines

    def under(
        self,
        opening: str,
        steps: Sequence[m.Step],
        layers: set[str],
        he: m.Expression | None = None,
    ) -> list[Line]:
        told = self._told(steps, he) or [_Clause("nothing happens", set())]
        clauses = [each for each in told if isinstance(each, _Clause)]
        if len(clauses) < len(told):
            return [Line(f"{opening}:", marks=self.marks(layers)), *indented(self._sentences(told))]
        text = sentence(f"{opening}: {'; '.join(each.text for each in clauses)}")
        return [Line(text, marks=self.marks(layers.union(*(each.layers for each in clauses))))]

    def _told(
        self, steps: Sequence[m.Step], he: m.Expression | None = None
    ) -> list[_Clause | Line]:
        """Word some steps. `he` is the player whom the words just before have spoken of."""
        outer = dict(self.names)
        told: list[_Clause | Line] = []
        for index, step in enumerate(self._flattened(steps)):
            if index and isinstance(step, m.Label):
                told.append(_Clause(f"call the play “{plain_name(step.result)}”", set()))
            else:
                told += self._step(step, None if index else he)
        self.names = outer
        return told

    def _flattened(self, steps: Sequence[m.Step]) -> Iterator[m.Step]:
        """The steps, with each short rule of the game's own in place of its call. What a plain play
        is called reads best first."""
        acts = [step for step in steps if not isinstance(step, m.Say)]
        if acts and isinstance(label := acts[-1], m.Label) and all(map(_only_moves, acts[:-1])):
            steps = [label, *(step for step in steps if step is not label)]
        for step in steps:
            if isinstance(step, m.Invoke) and self._size(step) <= _MOST_INLINED:
                body = step.target
                assert isinstance(body, m.Body)
                slots = dict(enumerate(step.arguments))
                for slot in range(len(slots), len(body.slots)):
                    slots[slot] = m.Local(len(self.slots))
                    self.slots.append(body.slots[slot])
                yield from self._flattened(substituted(body.steps, slots))
            else:
                yield step

    def _size(self, call: m.Invoke, depth: int = 0) -> float:
        """How many steps a call comes to if it is said in full; infinite if it may not be."""
        body = call.target
        if not isinstance(body, m.Body) or body.sort != "rule" or depth > 2 or not call.hooked:
            return float("inf")
        inner = contents(body)
        steps = [each for each in inner if isinstance(each, m.Step) and not _is_value(each)]
        if (
            body.layer
            or body.replaced
            or body.recalled
            or self.program.around(body.name)
            or not all(isinstance(each, _SHORT_STEPS) for each in steps)
            or any(isinstance(each, m.Throw) for each in inner)
            or sum(isinstance(each, m.Branch) for each in steps) > 1
            or not all(map(is_steady, call.arguments))
        ):
            return float("inf")
        calls = [s for s in steps if isinstance(s, m.Invoke) and isinstance(s.target, m.Body)]
        return len(steps) + sum(self._size(each, depth + 1) - 1 for each in calls)

    def _step(self, step: m.Step, he: m.Expression | None) -> Sequence[_Clause | Line]:
        match step:
            case m.Branch():
                return self._branch(step)
            case m.Loop():
                return self._loop(step)
            case m.Rounds():
                return self._rounds(step)
            case m.Tell():
                text = self._tell(step)
            case m.Drop():
                return self.under(self._instead, step.steps, set())
            case m.Select():
                return self.rows(step)
            case m.Invoke():
                text = self._call(step, he)
            case m.Say():
                return [_Clause(f"“{step.text}”", set())] if step.text else []
            case m.Label():
                text = plain_name(step.result)
            case m.Require():
                text = self._requirement(step)
            case m.Bind():
                text = self._bind(step)
            case m.Store():
                text = self._store(step)
            case m.Ask():
                kind = step.parameter.kind
                usual = self.operand(step.default, kind)
                offer = (
                    f"ask “{step.text}” ({plain_name(kind.describe())}; if nobody says, {usual})"
                )
                text = f"{offer} and call the answer “{self.name(step.slot)}”"
            case m.Repeat():
                text = "roll again"
            case _:
                assert_never(step)
        layers = self.authorship.in_value(step)
        layers |= self.authorship.on_call(step) if isinstance(step, m.Invoke) else set()
        return [_Clause(text, layers, not isinstance(step, (m.Invoke, m.Label)))]

    def _requirement(self, step: m.Require) -> str:
        if (condition := self.condition(step.test)) == "never":
            return f"this is not allowed: {step.message}"
        return f"this is allowed only if {condition}"

    def _call(self, step: m.Invoke, he: m.Expression | None, subject: str = "") -> str:
        target = step.target
        if isinstance(target, Verb):
            terms = self.terms(step.arguments, target.parameters)
            if target.parameters[:1] and target.parameters[0].name == self.phrases.actor:
                pronoun = "he" if same(he, step.arguments[0]) else ""
                terms[0] = Term(subject or pronoun) if subject or pronoun else terms[0]
            return target.says(*terms)
        if not step.hooked:
            return "go on as usual"
        if not step.with_needs:
            return f"roll on {self.called(step)}, ignoring the “Only if” at its head"
        return f"{'play' if target.sort == 'chart' else 'see'} {self.called(step)}"

    def _branch(self, step: m.Branch) -> list[Line]:
        lines: list[Line] = []
        while True:
            opening = f"{'Otherwise, if' if lines else 'If'} {self.condition(step.test)}"
            test = self.opened(step.test.subject) if isinstance(step.test, m.Member) else None
            he = test.owner if isinstance(test, m.Read) else None
            lines += self.under(opening, step.then.steps, self.authorship.in_value(step.test), he)
            rest = step.otherwise.steps
            if len(rest) != 1 or not isinstance(rest[0], m.Branch):
                return lines + (self.under("Otherwise", rest, set()) if rest else [])
            step = rest[0]

    def _name_member(self, step: m.Loop) -> None:
        self.members.add(step.slot)
        self.name(step.slot, self.phrases.member)

    def _loop(self, step: m.Loop) -> Sequence[_Clause | Line]:
        group, outer = self.value(step.group), dict(self.names)
        self._name_member(step)
        only = step.steps[0] if len(step.steps) == 1 else None
        told: Sequence[_Clause | Line]
        if (
            isinstance(only, m.Invoke)
            and isinstance(only.target, Verb)
            and only.target.parameters[:1]
            and only.target.parameters[0].name == self.phrases.actor
            and same(only.arguments[0], m.Local(step.slot))
            and all(isinstance(each, m.Constant) for each in only.arguments[1:])
        ):
            told = [_Clause(self._call(only, None, group), self.authorship.on_call(only))]
        else:
            name = self.names[step.slot]
            called = "" if name == self.phrases.member else f" (call him “{name}”)"
            told = self.under(f"For {group}{called}, {self.phrases.group_order}", step.steps, set())
        self.names = outer
        return told

    def _rounds(self, step: m.Rounds) -> list[Line]:
        times, fixed = self.operand(step.times), isinstance(bare(step.times), m.Constant)
        opening = f"Do this {times} times" if fixed else f"Do this as many times as {times}"
        if step.until:
            opening += f", but stop (even before the first) once {self.condition(step.until)}"
        return self.under(opening, step.steps, self.authorship.in_value((step.times, step.until)))

    def _tell(self, step: m.Tell) -> str:
        pieces = [
            f"[{self.value(part, kind)}]" if kind else cast(m.Constant, part).value
            for part, kind in zip(step.parts, step.kinds, strict=True)
        ]
        return f"“{run_on(pieces)}”"

    def _bind(self, step: m.Bind) -> str:
        kind, source = self.slots[step.slot].kind, bare(step.value)
        meaning = self.operand(step.value, kind)
        if step.slot in self.names:
            return f"{self.value(m.Local(step.slot))} becomes {meaning}"
        name = self.name(step.slot)
        if isinstance(source, m.Throw):
            return f"roll {spelled_out(source.dice.name)}, and keep it as {the(name, kind)}"
        return f"in what follows, {self.value(m.Local(step.slot))} is {meaning}"

    def _store(self, step: m.Store) -> str:
        target, value = step.target, self.opened(step.value)
        if target.owner and isinstance(value, m.Constant) and isinstance(value.value, bool):
            when = "now" if value.value else "no longer"
            return f"{self.owner(target)} is {when} marked “{self.mark(target)}”"
        if target.owner and target.stored.kind.family == "yes or no":
            marked = f"{self.owner(target)} is now marked “{self.mark(target)}”"
            return f"{marked} if {self.condition(value)}, and unmarked if not"
        sign = sign_of(value, ["number", "grade"])
        if sign and isinstance(value, m.Apply) and same(target, value.operands[0]):
            return (
                f"{self.value(target)} goes {'up' if sign > 0 else 'down'} by {self.amount(value)}"
            )
        return f"{self.value(target)} becomes {self.operand(value, target.stored.kind)}"

    # ---- Grids

    def name_up_to(self, select: m.Select, steps: Sequence[m.Step]) -> None:
        """Bring into use the names that a block of rows can see, to tell those rows alone."""
        for step in steps:
            if isinstance(step, (m.Bind, m.Ask)):
                self.name(step.slot)
            elif any(each is select for each in walk(step)):
                if isinstance(step, m.Loop):
                    self._name_member(step)
                if isinstance(step, (m.Loop, m.Rounds)):
                    self.name_up_to(select, step.steps)
                for arm in (step.then, step.otherwise) if isinstance(step, m.Branch) else ():
                    self.name_up_to(select, arm.steps)
                return

    def rows(self, select: m.Select) -> list[Line]:
        """A grid and the words that lead to it; or within a row, words that send the reader on."""
        if self._inner is None:
            self._inner = []
            line = self._grid(select)
            inner, self._inner = self._inner, None
            return [
                line._replace(text=f"{line.text}."),
                *(each for lines in inner for each in lines),
            ]
        self._tables += 1
        table, place = f"Table {self._tables}", list[Line]()
        self._inner.append(place)
        line = self._grid(select)
        place.append(Line("only when a row above sends you here.", grid=line.grid, label=table))
        return [Line(f"{line.text}, on {table} below.", marks=line.marks)]

    def _grid(self, select: m.Select) -> Line:
        subject, by = self.opened(select.subject), select.by and self.opened(select.by)
        if isinstance(subject, m.Throw):
            text, heads = f"roll {spelled_out(subject.dice.name)}", [subject.dice.notation]
        elif isinstance(subject, m.Handful):
            text, heads = f"roll {self.handful(subject)}", ["Roll"]
        elif isinstance(subject, m.ReadCard):
            text = f"read {self.value(subject.card)} card at {self.operand(subject.roll)}"
            heads = ["Card"]
        else:
            rolled = any(isinstance(each, m.Throw) for each in walk(subject))
            text, heads = f"find the row for {self.value(subject)}", ["Roll" if rolled else "Row"]
        headings, held = row_layout(select)
        if by and select.by_kind:
            label = f"{rating_name(by.stored.name)}: " if isinstance(by, m.Read) else ""
            heads = [label + listed(each, select.by_kind) for each in headings]
            text += f", in the column for {self.value(by)}"
        rest = [row for row in held if is_otherwise(row.node.cells[0]) and not row.node.barred]
        whole = all(len(each) >= len(select.kind.given) for each in select.columns.values())
        rows = [
            self._row(select, row, columns, whole and rest == [row])
            for row, columns in held.items()
        ]
        marks = self.marks(self.authorship.in_value((select.subject, select.by)))
        return Line(capital(text), marks=marks, grid=Grid(heads, rows, written=select.node.span))

    def _row(self, select: m.Select, row: m.Row, columns: list[list[Value]], rest: bool) -> GridRow:
        dice = select.subject.dice if isinstance(select.subject, m.Throw) else None
        cells = [GridCell(listed(values, select.kind), chance(values, dice)) for values in columns]
        if rest and not dice:
            cells = [GridCell("any other")] * len(columns)
        said = " ".join(step.text for step in row.steps if isinstance(step, m.Say))
        lines = self.lines([step for step in row.steps if not isinstance(step, m.Say)])
        layers, under = [row.layer], row.under
        while under:
            layers, under = [*layers, under.layer], under.under
        made = GridRow(
            cells, tuple(lines), said, place=(row.node.span.source.path, row.node.span.line)
        )
        layers += [mark for line in lines if made.simple for mark in line.marks]
        return made._replace(marks=self.marks(layers))


def _is_value(node: object) -> bool:
    return isinstance(node, m.Invoke) and getattr(node.target, "value", None) is not None


def _only_moves(step: m.Step) -> bool:
    """Whether a step is just verbs, with nothing that could read the result."""
    return all(
        isinstance(each, (m.Loop, m.Find, m.Constant, m.Local, m.Apply))
        or (
            isinstance(each, m.Invoke)
            and (isinstance(each.target, Verb) or each.target.sort == "table")
        )
        for each in walk(step)
    )
