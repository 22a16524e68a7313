"""Which layers had a hand in each chart, row and value, so that the book can mark them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rulesdsl.book.walking import contents, walk
from rulesdsl.link import model as m
from rulesdsl.link.layers import Part
from rulesdsl.syntax import nodes as n
from rulesdsl.vocabulary import Verb


class Authorship:
    """Which layers had a hand in what. Each answer lists them in the order that they apply."""

    def __init__(self, program: m.Program, parts: Sequence[Part]) -> None:
        self.program = program
        self._order = [layer for layer in dict.fromkeys(part.layer for part in parts) if layer]
        # For dice, ratings and the like, the layers that changed them after they were declared.
        self._changed: dict[str, set[str]] = {}
        for part in parts:
            for node in part.declarations:
                if isinstance(node, (n.Amend, n.Dice, n.Chart)):
                    self._changed.setdefault(node.name.text, set()).add(part.layer)
        self._authors = {id(node): part.layer for part in parts for node in part.declarations}
        self._values: dict[m.Body, set[str]] = {}
        self._contents: dict[m.Body, list[m.Node]] = {}

    def ordered(self, layers: Iterable[str], but: str = "") -> tuple[str, ...]:
        found = set(layers)
        return tuple(layer for layer in self._order if layer in found and layer != but)

    def position(self, node: n.Declaration) -> int:
        """Where a declaration comes among all of them, which is the order that hooks run in."""
        return list(self._authors).index(id(node))

    def place_of(self, node: n.Declaration) -> tuple[str, ...]:
        """What a section `declares` for a declaration: nothing, unless it is a layer's."""
        layer = self._authors[id(node)]
        return (f"{layer}:{node.span.line}",) if layer else ()

    def _within(self, body: m.Body) -> list[m.Node]:
        if body not in self._contents:
            self._contents[body] = contents(body)
        return self._contents[body]

    def own(self, body: m.Body) -> set[str]:
        """Those that wrote the body as it stands, rows and cells too."""
        rows = [r for each in self._within(body) if isinstance(each, m.Select) for r in each.rows]
        for row in rows:
            rows += [row.under] if row.under else []
        layers = {body.layer, *(row.layer for row in rows), *(c.layer for c in body.cells.values())}
        return layers | (self.own(body.usual) if body.usual else set())

    def in_value(self, node: object) -> set[str]:
        """Those behind an expression: in the values and tables that it uses, and in its rolls."""
        layers: set[str] = set()
        for each in walk(node):
            if isinstance(each, m.Throw):
                layers |= {hook.layer for hook in each.hooks}
                layers |= self._changed.get(each.dice.name, set())
            elif isinstance(each, m.Invoke) and isinstance(body := each.target, m.Body):
                if body.value is not None and body not in self._values:
                    self._values[body] = self.own(body) | self.in_value(body.value)
                layers |= self._values.get(body, set())
        return layers

    def hooks_on(self, call: m.Invoke) -> list[m.Body]:
        hooks = self.program.around(call.target.name) if call.hooked else []
        return [hook for hook in hooks if _may_match(hook, call)]

    def on_call(self, call: m.Invoke) -> set[str]:
        """Those that replaced what a step calls, or put a hook on it."""
        target = call.target
        replaced = isinstance(target, m.Body) and target.replaced and call.hooked
        layers = {target.layer} if replaced and isinstance(target, m.Body) else set()
        return layers | {hook.layer for hook in self.hooks_on(call)}

    def reached(self, start: m.Body, *, reactions: bool = True) -> list[m.Body]:
        """The bodies and hooks that a play of `start` can come to."""
        program, found = self.program, [start]
        for body in found:
            further = program.around(body.name) if body is start else []
            for each in self._within(body):
                if isinstance(each, m.Throw):
                    further += each.hooks
                elif isinstance(each, m.Invoke):
                    further += self.hooks_on(each)
                    if not isinstance(each.target, Verb):
                        further.append(each.target)
                    elif reactions:
                        further += self._reactions(each.target)
            found += [each for each in dict.fromkeys(further) if each not in found]
        return found

    def _reactions(self, verb: Verb) -> list[m.Body]:
        events, reactions = self.program.vocabulary.events, self.program.reactions
        return [
            h for name in reactions if verb.name in events[name].causes for h in reactions[name]
        ]

    def in_play(self, chart: m.Body) -> set[str]:
        """Those that can make a difference to a play of the chart."""
        layers: set[str] = set()
        for body in self.reached(chart):
            names = [each.kind.name for each in body.parameters]
            for each in self._within(body):
                names += [each.stored.name] if isinstance(each, m.Read) else []
                names += [each.dice.name] if isinstance(each, m.Throw) else []
            named = (name for name in names if name not in self.program.bodies)
            layers = layers.union(self.own(body), *(self._changed.get(name, ()) for name in named))
        return layers


def _may_match(hook: m.Body, call: m.Invoke) -> bool:
    """False only if the hook asks for one argument and the call plainly gives another."""
    both = isinstance(hook.test, m.Junction) and not hook.test.stops_at
    for test in hook.test.tests if both and isinstance(hook.test, m.Junction) else [hook.test]:
        if isinstance(test, m.Member) and isinstance(test.subject, m.Local):
            given = call.arguments[test.subject.slot]
            if isinstance(given, m.Constant) and given.value not in test.values:
                return False
    return True
