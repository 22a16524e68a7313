"""The book's contents: a section for each chart, and for each rule and table that one cites."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulesdsl.book.contents import Book, Cell, Grid, Line, Row, Section
from rulesdsl.book.grids import chance, describe_dice, listed, table_grid
from rulesdsl.book.prose import Names, Prose, plain_name, rating_name, sentence, title_of
from rulesdsl.dice import Dice
from rulesdsl.kinds import Kind, Value, spell
from rulesdsl.link import model as m
from rulesdsl.link.layers import wraps
from rulesdsl.loading.effective import row_layout
from rulesdsl.loading.ruleset import RuleSet
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.printer import phrase
from rulesdsl.vocabulary import Parameter
from rulesdsl.wording import series

_MOST_INLINED = 3
_PLAIN_NAMES = {"die": "the roll", "by": "the fielders named"}


def book(rules: RuleSet, charts: Sequence[str] = ()) -> Book:
    """The pages for these charts, rules or tables, or for all."""
    program = rules._program
    writer = _Writer(program)
    sections: dict[m.Body, Section] = {}
    wanted = [rules._body(name, program.bodies) for name in charts] or list(program.charts.values())
    named = {*program.bodies}
    general = [h for (_, name), hooks in program.hooks.items() if name not in named for h in hooks]
    everything = {each for chart in wanted for each in program.reach(chart).bodies}
    general += [
        each for each in everything if each.sort == "roll" and not getattr(each.node, "within", ())
    ]
    hooks = {hook.node.span: hook for hook in general if hook in everything}
    for start in [*wanted, *sorted(hooks.values(), key=lambda hook: hook.node.span[1:])]:
        queue = [start]
        for body in queue:
            if body not in sections:
                writer.cited.clear()
                sections[body] = writer.section(body)
                queue += [each for each in writer.cited if each.sort != "chart"]
    layers = {name: layer.title for name, layer in rules.layers.items() if layer.on}
    dice = {name: each for body in wanted for name, each in program.reach(body).dice.items()}
    told = {name: describe_dice(each) for name, each in dice.items() if each.formula}
    return Book(rules.title, rules.season, layers, told, list(sections.values()))


def _simple(steps: Sequence[n.Step]) -> bool:
    inner = list(n.walk(tuple(steps)))
    if any(
        isinstance(each, (n.Rows, n.Roll, n.Let, n.Ask, n.Needs, n.Usual, n.Each)) for each in inner
    ):
        return False
    return sum(isinstance(each, n.If) for each in inner) <= 1


def _argument(words: str | None, parameter: Parameter) -> str | None:
    """A bare yes or no would not say what it answers. What is only passed on goes unsaid."""
    name = plain_name(parameter.name)
    if words in ("yes", "no") and parameter.kind.family == "yes or no":
        return None if words == spell(parameter.default) else f"{name}: {words}"
    return None if words == f"the {name}" else words


class _Writer(Prose):
    def __init__(self, program: m.Program) -> None:
        super().__init__(program)
        self.body: m.Body | None = None
        self.inlined = 0

    def section(self, body: m.Body) -> Section:
        node, self.body = body.node, body
        names = {p.name: f"the {plain_name(p.name)}" for p in body.parameters}
        names |= {name: words for name, words in _PLAIN_NAMES.items() if name in names}
        written = [*getattr(node, "steps", ()), *getattr(node, "rows", ())]
        notes = [each.text for each in n.walk(tuple(written)) if isinstance(each, n.Note)]
        needs = [self._need(each, names) for each in written if isinstance(each, n.Needs)]
        steps = [each for each in getattr(node, "steps", ()) if not isinstance(each, n.Needs)]
        if isinstance(node, n.Table):
            lines: tuple[Line, ...] = (Line("", grid=table_grid(body)),)
        elif isinstance(node, n.Chart) and node.value:
            lines = self._formula(node.value, names)
        else:
            lines = self.lines(steps, names)
        for old in (each for each in body.uses.bodies if each.name == body.name != ""):
            lines += (Line("As usual means:", self.section(old).lines),)
        hooks = self.program.around(body.name)
        hooks += [each for each in body.uses.bodies if getattr(each.node, "within", ())]
        for hook in hooks:
            inner = self.section(hook)
            said = tuple(Line(sentence(f"only if {need}")) for need in inner.needs) + inner.lines
            lines += (Line(f"{inner.title}:", said, marks=inner.marks),)
        title = title_of(body) if body.name else self._occasion(node)
        choices = [
            f"{plain_name(p.name)} ({plain_name(p.kind.describe())})"
            for p in (body.parameters if body.sort == "chart" else ())
        ]
        sort = body.sort if body.name else "hook"
        return Section(
            body.name, title, sort, (body.layer,) * bool(body.layer), choices, needs, lines, notes
        )

    def _need(self, node: n.Needs, names: Names) -> str:
        """A plain condition reads well. A tangled one is better told by its own message."""
        tangled = any(isinstance(each, (n.Logic, n.Call)) for each in n.walk(node.tests))
        if node.message and (tangled or phrase(node.tests[0]) == "no"):
            return node.message
        return self.conditions(node.tests, names)

    def _occasion(self, node: n.Declaration) -> str:
        if isinstance(node, n.RollHook):
            return f"On each roll{f' of {node.dice.text}' if node.dice else ''}"
        assert isinstance(node, n.Hook)
        targets = []
        for call in node.targets:
            body = self.program.bodies.get(call.name.text) if node.moment != "on" else None
            known = [each.name for each in body.parameters] if body else []
            details = [phrase(a.value) for a in call.arguments if phrase(a.value) not in known]
            name = f"“{title_of(body)}”" if body else f"any {plain_name(call.name.text)}"
            targets.append(name + f" ({plain_name(', '.join(details))})" * bool(details))
        moment = {"on": "When the play has"}.get(node.moment, node.moment.capitalize())
        return f"{moment} {series(targets, 'or')}"

    def _formula(self, node: n.Expression, names: Names) -> tuple[Line, ...]:
        lines: list[Line] = []
        while isinstance(node, n.Choice):
            test = self.condition(node.test, names)
            lines.append(
                Line(
                    sentence(
                        f"{'otherwise, ' * bool(lines)}if {test}: {self.value(node.then, names)}"
                    )
                )
            )
            node = node.otherwise
        return (*lines, Line(sentence(f"{'otherwise: ' * bool(lines)}{self.value(node, names)}")))

    # ---- Steps

    def lines(self, steps: Sequence[n.Step], names: Names) -> tuple[Line, ...]:
        """Steps that share a line of the file share a line of the book."""
        lines: list[Line] = []
        last, label = 0, None
        if len(steps) > 1 and isinstance(steps[-1], n.Result):
            # What the play is called reads best first, and only once.
            label = self._step(steps[-1], names)
            steps = [steps[-1]._replace(span=steps[0].span), *steps[:-1]]
        for step in steps:
            outer, self.layers = self.layers, {}
            if isinstance(step, (n.Let, n.Ask)):
                found, names = self._binding(step, names)
            else:
                found = self._step(step, names)
            if isinstance(step, n.Do) and found == label:
                found = []
            marks = tuple(
                layer for layer in self.layers if self.body and layer not in ("", self.body.layer)
            )
            self.layers = outer
            for line in (each._replace(marks=each.marks + marks) for each in found):
                if (
                    lines
                    and step.span.line == last
                    and not (line.lines or line.grid or lines[-1].lines)
                ):
                    joined = lines.pop()
                    line = Line(f"{joined.text} {line.text}", marks=joined.marks + line.marks)
                lines.append(line._replace(marks=tuple(dict.fromkeys(line.marks))))
                last = step.span.line if len(found) == 1 else 0
        return tuple(lines)

    def _binding(self, step: n.Let | n.Ask, names: Names) -> tuple[list[Line], Names]:
        name = step.name.text
        if isinstance(step, n.Ask):
            return [Line(f"Ask “{step.question}”, and call the answer “{plain_name(name)}”.")], {
                **names,
                name: f"the {plain_name(name)}",
            }
        called = "the roll" if name == "die" else f"the {plain_name(name)}"
        if isinstance(step.value, n.Roll) and name == "die":
            return [Line(f"Roll {step.value.dice.text}.")], {**names, name: called}
        if isinstance(step.value, (n.Compare, n.Logic)):
            text = f"“{plain_name(name)}” is yes if {self.condition(step.value, names)}"
        else:
            value = self.value(step.value, names)
            text = f"“{plain_name(name)}” here is {'given by ' * value.startswith('“')}{value}"
        return [Line(sentence(text))], {**names, name: called}

    def _under(self, opening: str, steps: Sequence[n.Step], names: Names) -> Line:
        lines = self.lines(steps, names)
        if len(lines) > 1 or (lines and (lines[0].lines or lines[0].grid)):
            return Line(f"{opening}:", lines)
        text, marks = (lines[0].text, lines[0].marks) if lines else ("nothing.", ())
        subject = re.match(r"The (runner on \w+|lead runner|batter)", text)
        if subject and opening.lower().startswith(f"if {subject[0].lower()} "):
            text = "He" + text[subject.end() :]
        keeps_case = text[1:2].isupper() or text.startswith("“")
        return Line(f"{opening}: {text if keeps_case else text[0].lower() + text[1:]}", marks=marks)

    def _step(self, step: n.Step, names: Names) -> list[Line]:
        match step:
            case n.If():
                found = [self._under(f"If {self.condition(step.test, names)}", step.steps, names)]
                rest = step.otherwise.steps if step.otherwise else ()
                if len(rest) == 1 and isinstance(rest[0], n.If):
                    first, *more = self._step(rest[0], names)
                    return [*found, first._replace(text=f"Otherwise, i{first.text[1:]}"), *more]
                return (
                    found + [self._under("Otherwise", rest, names)] * bool(rest) if rest else found
                )
            case n.Each():
                group = self.value(step.group, names)
                inner = {**names, step.name.text: f"that {plain_name(step.name.text)}"}
                return [self._under(f"For {group}, front to back", step.steps, inner)]
            case n.Instead():
                return [self._under("Instead", step.steps, names)]
            case n.Rows():
                return [self._rows(step, names)]
            case n.Do():
                return self._do(step, names)
            case n.Set(target=n.Field(), value=n.Word(text="yes" | "no" as answer)):
                text = self.condition(step.target, names)
                text = text.replace(" is ", " is now " if answer == "yes" else " is no longer ", 1)
            case n.Set():
                target, value = self.value(step.target, names), self.value(step.value, names)
                text = f"{target} becomes {value}"
                if count := re.fullmatch(rf"{re.escape(target)} (plus|minus) (\d+)", value):
                    text = f"{target} goes {'up' if count[1] == 'plus' else 'down'} by {count[2]}"
            case n.Result():
                text = plain_name(step.label.text)
            case n.Needs():
                text = f"only if {self._need(step, names)}"
            case n.Say() if not self.inlined:
                return [Line(sentence(step.text))] * bool(step.text)
            case n.Again() | n.Usual():
                text = phrase(step)
            case _:
                return []
        return [Line(sentence(text))]

    def _do(self, step: n.Do, names: Names) -> list[Line]:
        call, program = step.call, self.program
        body = program.bodies.get(call.name.text)
        if body is None or body.sort not in ("chart", "rule"):
            verb = program.vocabulary.verbs[call.name.text]
            text = self.phrases[verb.name](*self.arguments(call, verb.parameters, names))
            return [Line(sentence(text))] * bool(text)
        arguments = self.arguments(call, body.parameters, names)
        steps = getattr(body.node, "steps", ())
        if (
            body.sort == "rule"
            and _simple(steps)
            and not any(p.kind.family == "yes or no" for p in body.parameters)
            and self.inlined < _MOST_INLINED
            and not program.around(body.name)
        ):
            self.touch(body)
            self.inlined += 1
            inner = {p.name: each or "" for p, each in zip(body.parameters, arguments, strict=True)}
            lines = self.lines(steps, inner)
            self.inlined -= 1
            return list(lines)
        shown = list(map(_argument, arguments, body.parameters))
        return [Line(sentence(f"{'roll on' if step.roll_on else 'see'} {self.cite(body, shown)}"))]

    # ---- Grids

    def _rows(self, node: n.Rows, names: Names) -> Line:
        assert self.body
        selects = [each for each in self.body.uses.selects if each.node is node]
        if not selects:
            return Line("")
        select, subject = selects[0], self.value(node.subject, names)
        dice = select.subject.dice if isinstance(select.subject, m.Throw) else None
        headings, held = row_layout(select)
        heads = [dice.notation if dice else "Roll" if "roll" in subject else "Is"]
        if isinstance(node.subject, n.Word) and "roll" not in subject:
            heads = [plain_name(node.subject.text).capitalize()]
            subject = f"“{heads[0].lower()}”" if "_" in node.subject.text else subject
        if select.by_kind and node.by:
            label = rating_name(node.by.name.text) + ": " if isinstance(node.by, n.Field) else ""
            heads = [label + listed(each, select.by_kind) for each in headings]
        rows = [self._row(row, columns, select.kind, dice, names) for row, columns in held.items()]
        text = (
            subject.replace("a roll of", "roll", 1)
            if subject.startswith("a roll")
            else f"go by {subject}"
        )
        text += f", in the column for {self.value(node.by, names)}" if node.by else ""
        return Line(sentence(text), grid=Grid(heads, rows))

    def _row(
        self, row: m.Row, columns: list[list[Value]], kind: Kind, dice: Dice | None, names: Names
    ) -> Row:
        cells = [Cell(listed(values, kind), chance(values, dice)) for values in columns]
        if not dice and phrase(row.node.cells[0]) == "otherwise":
            cells = [Cell("any other")] * len(columns)
        steps, under = row.node.steps, row.under
        described = [each.text for each in steps if isinstance(each, n.Say)]
        unsaid = (n.Say, n.Result) if described and len(steps) == 2 else (n.Say,)
        lines = self.lines([each for each in steps if not isinstance(each, unsaid)], names)
        if under and wraps(row.node):
            old = self._row(under, columns, kind, dice, names)
            lines += (Line(f"(Usually: {old.text} {old.description}".strip() + ")", old.lines),)
        flat = all(not (line.lines or line.grid) for line in lines)
        marks = [row.layer] * (self.body is not None and row.layer != self.body.layer)
        marks += [mark for line in lines if flat for mark in line.marks]
        text = " ".join(line.text for line in lines) if flat else ""
        place = (row.node.span.source.path, row.node.span.line)
        return Row(
            cells,
            text,
            " ".join(described),
            tuple(dict.fromkeys(marks)),
            () if flat else lines,
            place,
        )
