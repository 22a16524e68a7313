"""Charts, rules and values: a signature, then steps or an expression."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulesdsl import limits
from rulesdsl.errors import Fault
from rulesdsl.link import expressions as x
from rulesdsl.link import model as m
from rulesdsl.link.layers import Entry, wraps
from rulesdsl.link.operations import union
from rulesdsl.link.rows import outermost_rows
from rulesdsl.link.scope import Scope, Surroundings
from rulesdsl.link.steps import link_steps
from rulesdsl.link.tables import link_table
from rulesdsl.syntax import nodes as n
from rulesdsl.vocabulary import Parameter
from rulesdsl.wording import suggest

# How an author's own words name a chart, rule or table.
CITATION = r"\[(\w+)\]"


def enter(body: m.Body, linker: Surroundings, entry: Entry | None = None) -> Scope:
    """The scope at the top of a body, where only its arguments have names."""
    scope = Scope(linker, body, entry, {})
    for parameter in body.parameters:
        _, scope = scope.bind(parameter.name, parameter.kind)
        if parameter.kind.pattern:
            body.uses.met[parameter.kind.pattern, parameter.default] = None
            if body.sort == "chart":
                body.uses.patterned.add(parameter.name)
    return scope


def fill(body: m.Body, nodes: Sequence[n.Step], scope: Scope) -> None:
    """Link a body's steps into it. The `needs` that open them are kept apart from the rest."""
    failures = scope.linker.report.failures
    steps = link_steps(nodes, scope)
    opening = next(
        (i for i, step in enumerate(steps) if not isinstance(step, m.Require)), len(steps)
    )
    body.requirements, body.steps = steps[:opening], steps[opening:]
    if body.own_words and scope.linker.report.failures == failures:
        with scope.linker.report:
            _check_own_words(nodes, body)
    if body.cost > limits.PLAY_STEPS:
        message = f"this can lead to more than {limits.PLAY_STEPS:,} steps"
        body.cost = 1
        scope.linker.report.error("limit", message, body.node.span, "make fewer calls")
    body.broken |= scope.linker.report.failures > failures


def _check_own_words(nodes: Sequence[n.Step], body: m.Body) -> None:
    """Refuse an `in words` that is for part of a body, hides rows, or cites what is not used."""
    written = n.walk(tuple(nodes))
    for note in body.own_words:
        if not any(note is each for each in nodes):
            mend = "move it to the top of the chart, rule or hook, or these steps into a rule"
            raise Fault("misplaced", "`in words` stands for all of the steps", mend, note.span)
        rows = (each for each in written if isinstance(each, n.Rows))
        if any(isinstance(part, n.Roll) for each in rows for part in n.walk(each.subject)):
            mend = "move the rows into a rule of their own, or use `note`"
            raise Fault("misplaced", "`in words` would hide this roll's rows", mend, note.span)
        used = [each.name for each in body.uses.bodies if each.name]
        for name in re.findall(CITATION, note.text):
            if name not in used:
                mend = suggest(name, used, "take the square brackets off")
                raise Fault("unknown-name", f"these steps do not use `{name}`", mend, note.span)


def link_body(entry: Entry, linker: Surroundings) -> m.Body:
    node, first = entry.node, entry.first.node
    assert isinstance(node, (n.Chart, n.Table)) and isinstance(first, (n.Chart, n.Table))
    failures = linker.report.failures
    body = m.Body(entry.sort, entry.name.text, node, entry.part.layer)
    old = linker.body(entry.replaced, entry.name) if entry.replaced else None
    body.replaced = old
    body.title = node.title or (old.title if old else "")
    body.parameters = _same_parameters(node, old) if old else _parameters(first.parameters, linker)
    body.declarations += [amendment for amendment, _ in entry.amendments]
    scope = enter(body, linker, entry)
    with linker.report:
        if entry.sort == "table":
            link_table(entry, body, linker)
        elif isinstance(node, n.Chart):
            _contents(node, entry, scope, old)
    body.broken |= linker.report.failures > failures
    return body


def _parameters(nodes: Sequence[n.Parameter], linker: Surroundings) -> tuple[Parameter, ...]:
    names = [node.name.text for node in nodes]
    for index, node in enumerate(nodes):
        if node.name.text in names[:index]:
            raise Fault("duplicate", f"{node.name.text} is listed twice", "rename one", node.span)
    return tuple(map(linker.declared.parameter, nodes))


def _same_parameters(node: n.Chart | n.Table, old: m.Body) -> tuple[Parameter, ...]:
    """A replacement takes the old arguments. It may list them again, to be read more easily."""
    names = [parameter.name for parameter in old.parameters]
    written = [each.name.text for each in node.parameters if not each.kind and not each.default]
    if node.parameters and written != names:
        signature = f"{old.name}({', '.join(names)})" if names else old.name
        message = f"a replacement takes the same arguments as {old.name} did"
        raise Fault("arguments", message, f"write `replace {signature}`", node.parameters[0].span)
    return old.parameters


def _contents(node: n.Chart, entry: Entry, scope: Scope, old: m.Body | None) -> None:
    body, name = scope.body, entry.name.text
    if node.sort == "chart" and node.value is not None:
        raise Fault("wrong-kind", "a chart has steps, not a value", "make it a `rule`", node.span)
    if (node.value is not None) != (entry.sort == "value"):
        mend = (
            f"write `replace {name} = ...`" if node.value is None else "indent its steps under it"
        )
        message = f"{name} {'stands for a value' if node.value is None else 'has steps'}"
        raise Fault("wrong-kind", message, mend, node.span)
    _check_amendments(node, entry, scope)
    if node.value is None:
        fill(body, node.steps, scope)
        if old and wraps(node):
            body.requirements = old.requirements + body.requirements
        return
    body.value, body.kind, _ = x.expression(node.value, scope, old.kind if old else None)
    if old and old.kind:
        # Rows written for the old values stay valid, whatever the new rule can give.
        body.uses.meet(old.kind, body.kind)
        body.kind = union(old.kind, body.kind, node.value.span)


def _check_amendments(node: n.Chart, entry: Entry, scope: Scope) -> None:
    blocks = len(list(outermost_rows(node.steps)))
    if any(isinstance(each, n.Broken) for each in node.steps):
        return
    for amendment, _ in entry.amendments:
        if blocks != 1 or amendment.kind:
            name = entry.name.text
            message = f"{name} has {'several blocks of' if blocks else 'no'} rows to amend"
            mend = f"amend a rule or table that it uses, or write `replace {name}`"
            if blocks == 1:
                message, mend = f"{name} has rows, not values", "indent the new rows under `amend`"
            scope.linker.report.error("no-target", message, amendment.span, mend)
