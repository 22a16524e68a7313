"""What a play reads in a given situation, so that a form can ask for just that."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from rulesdsl.diagnostics import Diagnostic, Span
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.odds import OddsFeed, endings
from rulesdsl.engine.plays import Outcome
from rulesdsl.engine.run import State, unshared
from rulesdsl.engine.unknowns import decided
from rulesdsl.errors import IllegalPlay, StateError
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.vocabulary import REQUIRED


class FormField(NamedTuple):
    """One thing to set: an `argument`, or a part of the state. Free text has no `choices`."""

    key: str
    label: str
    argument: bool
    choices: tuple[Value, ...]
    value: Value


class Form(NamedTuple):
    """The things to ask for, and the odds with the answers so far.

    `state` and `args` are those given, with a middling value for whatever they lacked. Such a value
    also stands in for each of the `slips`, which go by their keys.
    """

    inputs: list[FormField]
    state: State
    args: dict[str, object]
    outcomes: list[Outcome]
    refusal: str
    slips: dict[str, Diagnostic]


def middling(need: Need) -> Value:
    """What to take for something that was not given."""
    if need.dice:
        return f"{need.kind.values[-1]} {need.dice.describe()}"
    given = need.kind.given
    return given[(len(given) - 1) // 2] if need.default is REQUIRED else need.default


class _Recording(OddsFeed):
    """A feed that notes each thing that the play asks it for."""

    def __init__(self, state: State, args: dict[str, object]) -> None:
        super().__init__({}, None)
        self.state, self.args = state, args
        self.inputs: dict[str, FormField] = {}
        self.slips: dict[str, Diagnostic] = {}

    def note(self, need: Need, holder: dict[str, object], label: str = "") -> Value:
        kind, name = need.kind, need.key[1]
        typed, value = holder.get(name), middling(need)
        try:
            value = value if typed is None else need.read(typed)
        except StateError as error:
            self.slips[need.name] = error.diagnostics[0]
        holder[name] = value
        choices = () if need.dice or kind.pattern else kind.values
        self.inputs[need.name] = FormField(
            need.name, label or need.name, holder is self.args, choices, value
        )
        return value

    def missing(self, need: Need, span: Span | None) -> Value:
        who = need.key[0]
        if who is not None and not isinstance(self.state.get(who), dict):
            self.state[who] = {}
        return self.note(need, self.state if who is None else self.state[who])

    def argument(self, need: Need) -> Value:
        return self.note(need, self.args)

    def answer(self, question: m.Ask, default: Value) -> Value:
        name, kind = question.parameter.name, question.parameter.kind
        return self.note(Need((None, name), kind, decided(default)), self.args, question.text)


def form_for(
    rules: RuleSet, chart: str, state: Mapping[str, object], args: Mapping[str, object]
) -> Form:
    ready, program = linked(rules).chart(chart), linked(rules).program
    feed = _Recording(unshared(dict(state)), {k: v for k, v in args.items() if k in ready.keys})
    # With every rating taken out, the play has to come to the feed for each one that it reads.
    stored = program.vocabulary.stored.values()
    hidden = {*program.state, *(each.name for each in stored if not each.tally)}
    bare: State = {k: {} if isinstance(v, dict) else v for k, v in state.items() if k not in hidden}
    outcomes, refusal = [], ""
    try:
        endings(ready, bare, feed)
        outcomes = rules.odds(chart, feed.state, args=feed.args)
    except IllegalPlay as error:
        refusal = error.diagnostics[0].message.partition(": ")[2] or error.diagnostics[0].message
    inputs = list(feed.inputs.values())
    return Form(inputs, feed.state, feed.args, outcomes, refusal, feed.slips)
