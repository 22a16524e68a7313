"""A house rule to start from, drawn from the game's own charts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulesdsl.engine.feeds import Question
from rulesdsl.errors import RulesError
from rulesdsl.kinds import spell
from rulesdsl.link import model as m
from rulesdsl.link.coverage import is_otherwise
from rulesdsl.link.layers import wraps
from rulesdsl.link.rows import outermost_rows
from rulesdsl.loading.effective import cell_for, effective, word_for
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.formatter import format_rules
from rulesdsl.syntax.phrases import phrase, quote
from rulesdsl.syntax.printer import write
from rulesdsl.version import FORMAT


def layer_name(typed: str) -> str:
    name = re.sub(r"[^\w]+", "-", typed.removesuffix(".rules")).strip("-").lower()
    if not name:
        raise RulesError.of("bad-value", "a name needs a letter in it", "try one like `my-rule`")
    return name


def amendment_node(body: m.Body) -> n.Amend | n.Chart:
    node = effective(body)
    assert isinstance(node, (n.Chart, n.Table))
    blocks = [node] if isinstance(node, n.Table) else list(outermost_rows(node.steps))
    if len(blocks) == 1:
        rows = tuple(row for row in blocks[0].rows if isinstance(row, n.Row))
        rows = tuple(_narrowed(row, body) for row in rows)
        # A row that wraps an older one is kept as it stands by wrapping it in turn.
        kept = (row._replace(steps=(n.Usual(row.span),)) if wraps(row) else row for row in rows)
        return n.Amend(node.span, node.name, None, tuple(kept))
    assert isinstance(node, n.Chart)
    names = tuple(n.Parameter(node.span, n.Word(node.span, p.name)) for p in body.parameters)
    # The old words would go on being printed in the book after the steps had been changed.
    steps = tuple(each for each in node.steps if not (isinstance(each, n.Note) and each.in_words))
    node = node._replace(sort="replace", parameters=names, title="", steps=steps)
    if wraps(node):
        usual = n.Usual(node.span._replace(line=node.span.end_line + 1))
        return node._replace(value=usual) if node.value else node._replace(steps=(usual,))
    return node


def _narrowed(row: n.Row, body: m.Body) -> n.Row:
    """In an amendment `otherwise` would take other layers' rows too, so it becomes one example."""
    for select in body.uses.selects if is_otherwise(row.cells[0]) else ():
        for value in select.kind.given:
            if all(rows[value].node is row for rows in select.columns.values()):
                return row._replace(cells=(cell_for([value], select.kind, row.span),))
    return row


def amendment(rules: RuleSet, name: str | None) -> str:
    """A chart, rule or table as an `amend` or `replace` that changes nothing until it is edited."""
    return write([amendment_node(linked(rules).body(name))], keep_breaks=True)


def empty_rule(rules: RuleSet, name: str, title: str) -> str:
    """The text of a layer that changes nothing yet."""
    return f"format {FORMAT}\nlayer {layer_name(name)} {quote(title)} for {rules.game}\n"


def house_rule(rules: RuleSet, name: str, chart: str | None = None) -> str:
    """The text of a layer that amends `chart`, or the game's simplest, with a test."""
    program = linked(rules).program
    plain = sorted(program.charts.values(), key=_intricacy)
    playable = (each for each in plain if any(_tests(rules, each)))
    body = (not chart and next(playable, None)) or linked(rules).body(chart)
    lines = empty_rule(rules, name, "Say here what this rule does").splitlines()
    layers = linked(rules).assembly.layers
    needed = dict.fromkeys(b.layer for b in program.reach(body).bodies if b.layer in layers)
    needed |= dict.fromkeys(r.layer for s in body.uses.selects for r in s.rows if r.layer in layers)
    if needed:
        lines.append(f"  needs {', '.join(needed)}")
    text = amendment(rules, body.name)
    advice = "Change what you want, and delete the rows that you leave alone."
    lines += ["", f"# {advice if text.startswith('amend') else 'Change what you want.'}", text]
    users = (
        each
        for each in (body, *plain)
        if each.sort == "chart" and body in program.reach(each).bodies
    )
    lines += next((test for each in users for test in _tests(rules, each)), [])
    return format_rules("\n".join(lines))


def _intricacy(chart: m.Body) -> tuple[object, ...]:
    selects = chart.uses.selects
    return len(selects) != 1, any(each.by for each in selects), len(chart.parameters), chart.depth


def _tests(rules: RuleSet, chart: m.Body) -> Iterator[list[str]]:
    """A test of how the chart plays today, in each situation that allows it."""
    names = [parameter.name for parameter in chart.parameters]
    for situation in sorted(linked(rules).program.vocabulary.run.situations(False), key=len):
        answers: dict[str, object] = {}

        def ask(question: Question, answers: dict[str, object] = answers) -> object:
            if question.default is not None:
                return None
            answer = next(iter(question.choices), "any")
            if question.key != "dice":
                answers[question.key] = answer
            return answer

        try:
            play = rules.roll(chart.name, situation, dice=[], ask=ask)
        except RulesError:
            continue
        spelled = {key: phrase(word_for(value, chart.node.span)) for key, value in answers.items()}
        given = [f"season = {rules.season}"] if rules.season else []
        given += [key for key, value in situation.items() if value == {}]
        given += [f"{key} = {value}" for key, value in spelled.items() if key not in names]
        arguments = ", ".join(f"{key} {value}" for key, value in spelled.items() if key in names)
        call = f"{chart.name}({arguments})" if arguments else chart.name
        rolling = ", ".join(phrase(word_for(roll, chart.node.span)) for roll in play.rolls)
        labelled = play.result in rules.describe(chart.name).results and play.result.isidentifier()
        yield [
            "# This is how it plays today. Make it say what your rule should do.",
            f"test {quote(chart.title or chart.name)}",
            *([f"  given {', '.join(given)}"] if given else []),
            f"  play {call} rolling {rolling}" if rolling else f"  play {call}",
            f"  expect result is {spell(play.result) if labelled else quote(play.result)}",
        ]
