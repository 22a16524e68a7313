"""A person in the computer manager's place.

The rules are played just as they are written, computer manager and all, so what he would do is
always the default. This compiler only adds two places at which a person can overrule him:

- The first chart that a turn at bat comes to is the computer's *call*. A person may make any other
  that a `choice` declares for his side, and that can be played.
- A rule that a `choice` names gives the computer's *decision*. A person may give another value.

The terms that a house rule puts on a choice bind the computer as well. Those of the layer for whole
games do not, since older house rules may have taught him otherwise.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.expressions import Code, Frame
from rulesdsl.engine.run import Run, Stop
from rulesdsl.engine.steps import Dropped, Refused, block
from rulesdsl.errors import Fault, StateError
from rulesdsl.game.table import Table
from rulesdsl.kinds import Value, spell
from rulesdsl.link import model as m
from rulesdsl.wording import run_on

LAYER = "full-game"
# The defense's answer when it has no call to make, and leaves the turn to a computer's offense.
PITCH = "pitch"
# The names of the computer manager's rules start so.
_COMPUTER = "wants_"


class Declined(Exception):
    """A person will not have the call that the computer would make for the defense. The turn is to
    be played again without it, to see what the offense calls."""


class _Standing(NamedTuple):
    """What a choice is offered as; and if it is not on offer, why."""

    words: str
    refusal: str = ""


class ChoiceCompiler(Compiler):
    """Compiles the charts of a game, whose feed is a `Table`. For one that is not `attended`, it
    leaves out what would only cost time, and so notes only the calls that make a difference."""

    def __init__(self, program: m.Program, attended: bool) -> None:
        super().__init__(program, shown=attended)
        self._attended, self._offers, self._usual = attended, program.offers, program.usual_call
        self._binding = {name for name, each in self._offers.items() if each.terms.layer != LAYER}
        self._terms = {
            terms: block(terms.requirements + terms.steps, self)
            for offer in self._offers.values()
            for terms in offer.all_terms
        }
        self._calls: dict[str, Code] = {}
        for name, offer in self._offers.items():
            if offer.call:
                self._calls[name] = super()._call(offer.call)

    def _side(self, name: str) -> str:
        return self._offers[name].side if name in self._offers else "offense"

    def _standing(self, run: Run, offer: m.Offer, arguments: Frame) -> _Standing:
        """Try a choice's terms on a copy of the play, and then its call as far as the first roll.

        One that has a fault, or lacks a rating, is offered. So that stops only a person who picks
        it, and he is then told why.
        """
        words = offer.terms.title
        try:
            for terms in offer.all_terms:
                with _trial(run) as trial:
                    self._terms[terms](trial, arguments + [None] * len(terms.slots))
                words = run_on(each for each in trial.trace if isinstance(each, str)) or words
            if offer.call:
                with _trial(run) as trial:
                    self._calls[offer.name](trial, [])
        except Refused as refused:
            return _Standing(words, refused.step.message)
        return _Standing(words)

    # ---- Calls

    def _call(self, node: m.Invoke) -> Code:
        code, target = super()._call(node), node.target
        offer = self._offers.get(target.name)
        if not (isinstance(target, m.Body) and node.hooked):
            return code
        if target.sort != "chart" and not (offer and offer.call):
            return code
        name, defends = target.name, self._side(target.name) == "defense"
        if not (self._attended or defends or name in self._binding):
            return code
        refusal = m.Require(m.Constant(False), "the manager may not call it", node.span)

        def call(run: Run, frame: Frame) -> Value:
            table: Table = run.feed  # type: ignore[assignment]
            if not table.awaits_call or table.weighing or run.busy:
                return code(run, frame)
            barred = defends and table.declined
            if offer and name in self._binding and not barred:
                barred = bool(self._standing(run, offer, []).refusal)
            if run.over:
                if barred:
                    raise Refused(refusal)
                return code(run, frame)
            table.awaits_call = False
            computers = (self._usual or name) if barred else name
            table.called = chosen = self._chosen(run, computers)
            return code(run, frame) if chosen == name else self._calls[chosen](run, [])

        return call

    def _chosen(self, run: Run, computers: str) -> str:
        """The call that is made, where the computer would make this one."""
        table, defends = cast(Table, run.feed), self._side(computers) == "defense"
        offense, defense = table.managers["offense"], table.managers["defense"]
        if table.declined or table.quiet or not (defense if defends else offense or defense):
            return computers
        labels, refusals = {} if offense else {PITCH: "Pitch to him"}, {}
        for name, offer in self._offers.items():
            if offer.call:
                words, refusal = offer.terms.title, f"that is the {offer.side}'s call"
                if table.managers[offer.side]:
                    words, refusal = self._standing(run, offer, [])
                refusal = refusal or ("there is nobody for that" if name in table.withheld else "")
                if refusal:
                    refusals[name] = f"“{words}” is not allowed now: {refusal}"
                else:
                    labels[name] = words
        default = computers if offense or defends else PITCH
        labels.setdefault(default, self.program.bodies[computers].title or computers)
        team = offense or defense
        chosen: str = table.offer("call", "What is the call?", team, labels, default, refusals)
        if chosen == PITCH and defends:
            raise Declined
        return computers if chosen == PITCH else chosen

    # ---- Decisions

    def _target(self, node: m.Invoke) -> Code:
        code, rule = super()._target(node), node.target
        offer = self._offers.get(rule.name)
        if not (isinstance(rule, m.Body) and rule.sort == "value" and node.hooked):
            return code
        if not (offer or rule.name.startswith(_COMPUTER)) or not (self._attended or self._binding):
            return code

        def decision(run: Run, frame: Frame) -> Value:
            table: Table = run.feed  # type: ignore[assignment]
            if table.musing:
                return code(run, frame)
            arguments = frame[: len(rule.parameters)]
            key = (rule.name, *arguments)
            if table.weighing and key in table.decided:
                return table.decided[key]
            value = _mused(code, run, frame)
            if offer and not run.over:
                table.deciding = key
                value = table.decided[key] = self._decided(run, offer, arguments, value)
            return value

        return decision

    def _decided(self, run: Run, offer: m.Offer, arguments: Frame, computers: Value) -> Value:
        table = cast(Table, run.feed)
        team, binds = table.managers[offer.side], offer.name in self._binding
        if not (team or binds):
            return computers
        values = offer.terms.parameters[-1].kind.values
        found = {value: self._standing(run, offer, [*arguments, value]) for value in values}
        offered = [value for value in values if not found[value].refusal]
        if binds and offered and computers not in offered:
            computers = offered[0]
        if not team or offered in ([], [computers]):
            return computers
        labels = {value: spell(value) for value in values if value in (*offered, computers)}
        refusals = {v: f"that is not allowed: {e.refusal}" for v, e in found.items() if e.refusal}
        return table.offer(offer.name, found[offered[0]].words, team, labels, computers, refusals)


@contextmanager
def _trial(run: Run) -> Iterator[Run]:
    """A copy of a play that stops at its first roll. Each decision that has been made stands in it
    as it was made."""
    table, trial = cast(Table, run.feed), run.fork()
    trial.over, trial.trace = True, []
    was, table.weighing = table.weighing, True
    try:
        yield trial
    except (Stop, Dropped, Fault, StateError):
        trial.trace = []
    finally:
        table.weighing = was


def _mused(code: Code, run: Run, frame: Frame) -> Value:
    """The computer manager's answer. Any rolls that he makes to come to it are not shown."""
    table, told = cast(Table, run.feed), len(run.trace)
    table.musing = True
    try:
        return code(run, frame)
    finally:
        table.musing = False
        run.trace[told:] = [each for each in run.trace[told:] if isinstance(each, str)]
