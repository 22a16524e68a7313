"""`before`, `after` and `on`: each hook becomes a body that takes its target's arguments."""

from __future__ import annotations

from collections.abc import Sequence

from rulesdsl.dice import Dice
from rulesdsl.errors import Fault
from rulesdsl.link import expressions as x
from rulesdsl.link import model as m
from rulesdsl.link.arguments import match_arguments
from rulesdsl.link.bodies import enter, fill
from rulesdsl.link.scope import Scope, Surroundings
from rulesdsl.syntax import nodes as n
from rulesdsl.vocabulary import Parameter
from rulesdsl.wording import series


def link_hook(node: n.Hook, target: n.Call, layer: str, linker: Surroundings) -> m.Body:
    body = m.Body(node.moment, "", node, layer)
    events, name = linker.program.vocabulary.events, target.name.text
    body.target, body.identity = name, target.span
    if node.moment != "on":
        body.parameters = x.step_target(target, Scope(linker, body, None, {})).parameters
    elif name in events:
        body.parameters = events[name].parameters
    elif name in linker.stack.named("chart", "rule"):
        linker.stack.unknown(target.name, "event", (), f"write `after {name}`")
    else:
        linker.stack.unknown(target.name, "event", events)
    scope = enter(body, linker)
    with linker.report:
        tests = _pattern(target, body.parameters)
        body.test = x.all_of(tests, scope) if tests else None
    fill(body, node.steps, scope)
    return body


def _pattern(target: n.Call, parameters: Sequence[Parameter]) -> list[n.Expression]:
    """The conditions that a hook's arguments stand for. One written as its own name matches all."""
    tests: list[n.Expression] = []
    written = match_arguments(target, parameters, partial=True)
    for parameter, value in zip(parameters, written, strict=True):
        if value is None or (isinstance(value, n.Word) and value.text == parameter.name):
            continue
        first, *rest = value.operands if isinstance(value, n.Logic) else (value,)
        test = n.Compare(first.span, n.Word(first.span, parameter.name), False, "", first)
        tests.append(n.Logic(value.span, "or", (test, *rest)))
    return tests


class RollHooks:
    """The `on roll` hooks. Each is linked once for each set of dice that it meets."""

    def __init__(self, linker: Surroundings) -> None:
        self._linker = linker
        self._hooks = [
            (node, part.layer) for node, part in linker.stack.hooks if isinstance(node, n.RollHook)
        ]
        self._linked: dict[tuple[int, Dice], m.Body] = {}
        self._unfilled: list[m.Body] = []
        self._met: set[tuple[int, str]] = set()

    def matching(self, name: str, dice: Dice, within: m.Body) -> tuple[m.Body, ...]:
        found = []
        for index, (node, layer) in enumerate(() if within.sort == "roll" else self._hooks):
            if node.dice and node.dice.text != name:
                continue
            if node.within and within.name not in [word.text for word in node.within]:
                continue
            self._met |= {(index, within.name), (index, "*")}
            if (index, dice) not in self._linked:
                body = self._linked[index, dice] = m.Body("roll", "", node, layer)
                body.parameters = (Parameter("die", dice.kind),)
                body.identity = node.span, dice.name, dice.formula
                self._unfilled.append(body)
            found.append(self._linked[index, dice])
        return tuple(found)

    def finish(self) -> list[m.Body]:
        """Link the hooks' steps, now that every rule they may call is done, and find idle ones."""
        linker = self._linker
        for body in self._unfilled:
            assert isinstance(body.node, n.RollHook)
            fill(body, body.node.steps, enter(body, linker)._replace(again=[]))
        for index, (node, _) in enumerate(self._hooks):
            with linker.report:
                if node.dice:
                    linker.declared.dice(node.dice)
                for word in node.within:
                    if (index, word.text) not in self._met:
                        self._idle(word, node)
                if (index, "*") not in self._met and not linker.report.failures:
                    mend = "name dice that a chart rolls"
                    raise Fault("no-target", "no chart makes such a roll", mend, node.span)
        return self._unfilled

    def _idle(self, word: n.Word, node: n.RollHook) -> None:
        linker = self._linker
        body = linker.program.bodies.get(word.text)
        if body is None:
            linker.stack.unknown(
                word, "chart or rule", linker.stack.named("chart", "rule", "value")
            )
        if body.broken:
            return
        rolling = [
            each.name
            for each in linker.program.reach(body).bodies[1:]
            if each.name and any(isinstance(part, n.Roll) for part in n.walk(each.node))
        ]
        mend = f"name the rule that rolls: {series(rolling, 'or')}" if rolling else "take it out"
        message = f"{word.text} does not itself roll {node.dice.text if node.dice else 'dice'}"
        raise Fault("no-target", message, mend, word.span)
