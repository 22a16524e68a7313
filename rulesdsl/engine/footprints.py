"""What a piece of the rules can touch. The walk may forget whatever no footprint ahead holds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from rulesdsl.diagnostics import Span
from rulesdsl.engine.expressions import Written
from rulesdsl.link import model as m
from rulesdsl.vocabulary import Verb

# What a hook that leads back to itself counts as.
_MANY_FORKS = 100
# Stands among the names for the play's result. No rating can be called this.
RESULT = "the result"


class Footprint:
    """- `names` are the ratings and state values that it may read or set, whoever's they are.
    - `slots` are those of its frame that it may read and does not fill itself, `bound` those that
      it fills, and `lasting` those that it changes for the steps around it.
    - It is `situational` if it may move anyone, or ask how the play stands. It `counts_heads` if it
      reads a rating of someone who may not be there, `labels` if it may give a result, and `rolls`
      if it may.
    - `forks` counts the places where a play may split. With none, it is never worth merging after.
    - `span` is the first place in it that a message can point to.
    """

    __slots__ = (
        "bound",
        "counts_heads",
        "forks",
        "labels",
        "lasting",
        "names",
        "rolls",
        "situational",
        "slots",
        "span",
    )

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.slots: set[int] = set()
        self.bound: set[int] = set()
        self.lasting: set[int] = set()
        self.situational = False
        self.counts_heads = False
        self.labels = False
        self.rolls = False
        self.forks = 0
        self.span: Span | None = None


class Footprints:
    """Works out the footprints in one program."""

    def __init__(self, program: m.Program) -> None:
        self.program = program
        self._bodies: dict[m.Body, Footprint] = {}

    def of(self, written: Iterable[Written]) -> Footprint:
        found = Footprint()
        for node in written:
            if isinstance(node, m.Body):
                # Standing by itself, a body is a hook, and takes its arguments from the frame.
                found.slots.update(range(len(node.parameters) if node.sort != "on" else 0))
                found.span = found.span or node.node.span
                self._enter(node, found)
            else:
                self._add([node], found)
        found.slots -= found.bound
        found.lasting -= found.bound
        return found

    def _enter(self, body: m.Body, found: Footprint) -> None:
        if body not in self._bodies:
            # If a hook leads back here before this is done, it takes all that the body can reach.
            self._bodies[body] = widest = Footprint()
            widest.names = {*self.program.reach(body).stored, RESULT}
            widest.situational = widest.labels = widest.rolls = True
            widest.forks = _MANY_FORKS
            inside = [each for each in (body.test, body.value) if each]
            self._bodies[body] = self.of([*inside, *body.requirements, *body.steps])
            self._bodies[body].names.update(each.name for each in body.recalled.values())
        inner = self._bodies[body]
        found.names |= inner.names
        found.situational |= inner.situational
        found.counts_heads |= inner.counts_heads
        found.labels |= inner.labels
        found.rolls |= inner.rolls
        found.forks += min(inner.forks, _MANY_FORKS)

    def _add(self, nodes: Iterable[m.Expression | m.Step | None], found: Footprint) -> None:
        for node in nodes:
            if node is not None:
                self._add(self._note(node, found), found)

    def _note(
        self, node: m.Expression | m.Step, found: Footprint
    ) -> Iterable[m.Expression | m.Step | None]:
        """Note what the node itself does, and give the nodes within it."""
        if found.span is None and isinstance(node, (m.Invoke, m.Throw, m.Read, m.Apply)):
            found.span = node.span
        match node:
            case m.Constant() | m.Say() | m.Season() | m.Repeat():
                return ()
            case m.Label():
                found.labels = True
                return ()
            case m.ResultSoFar():
                found.names.add(RESULT)
                return ()
            case m.Local():
                found.slots.add(node.slot)
                return ()
            case m.Invoke():
                target = node.target
                if isinstance(target, Verb):
                    found.situational = found.labels = True
                else:
                    self._enter(target, found)
                for hook in self.program.around(target.name) if node.hooked else ():
                    self._enter(hook, found)
                return node.arguments
            case m.Find():
                found.situational = True
                return node.arguments
            case m.Read():
                found.names.add(node.stored.name)
                found.forks += 1
                found.counts_heads |= node.situational
                return (node.owner,)
            case m.Throw():
                found.rolls = True
                found.forks += 1
                for hook in node.hooks:
                    self._enter(hook, found)
                return ()
            case m.Handful():
                return (node.number, node.die, *(throw for _, throw in node.throws))
            case m.Study():
                found.forks += 1
                return (node.card, node.result, node.roll)
            case m.ReadAltered():
                found.forks += 1
                return (node.card, node.roll, *node.results, *node.amounts)
            case m.Tell():
                found.forks += 1
                return node.parts
            case m.Rounds():
                found.bound.add(node.slot)
                found.span = found.span or node.span
                # Any fork within is met more than once.
                found.forks += 2
                return (node.times, *node.round)
            case m.Apply():
                found.forks += sum(not isinstance(each, m.Constant) for each in node.operands) > 1
                return node.operands
            case m.Member():
                return (node.subject,)
            case m.Require():
                return (node.test,)
            case m.Junction():
                found.forks += 1
                return node.tests
            case m.Pick() | m.Possible():
                found.forks += 1
                return node
            case m.ReadCard() | m.Negation() | m.Store():
                return node
            case m.Bind():
                for slots in (found.slots, found.lasting) if node.lasting else (found.bound,):
                    slots.add(node.slot)
                return (node.value,)
            case m.Ask():
                found.bound.add(node.slot)
                found.forks += 1
                return (node.default,)
            case m.Branch():
                found.forks += 1
                found.span = found.span or node.then.span
                return (node.test, *node.then.steps, *node.otherwise.steps)
            case m.Loop():
                found.bound.add(node.slot)
                return (node.group, *node.steps)
            case m.Drop():
                return node.steps
            case m.Select():
                found.forks += 1
                found.span = found.span or node.node.span
                return (node.subject, node.by, *(step for row in node.rows for step in row.steps))
            case _:
                assert_never(node)
