"""A command that shows a fault.

A proof knows only which inputs lead to a fault. So the chart is walked once more, with each input
fixed at such a value, and this time the rolls of the first way to each state are kept. A fault that
this does not find came of a guess.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from rulesdsl.checker.proof_cards import Sight, card_giving
from rulesdsl.checker.proof_feed import Failure, ProofFeed
from rulesdsl.diagnostics import Diagnostic, Span, fault
from rulesdsl.dice import Dice
from rulesdsl.engine.cards import Inquiry
from rulesdsl.engine.diagrams import Variable
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.passages import unfolded
from rulesdsl.engine.repeats import Endless
from rulesdsl.engine.run import Rolled, Run
from rulesdsl.engine.unknowns import Open, sample
from rulesdsl.kinds import Value, spell
from rulesdsl.vocabulary import Stored
from rulesdsl.wording import ON_PAGE, shell_word

# The plainest inputs are tried first, then the highest, then the lowest, then some at random.
# Where they must also fit together on one card, there are three times as many attempts.
_ATTEMPTS = 6


class Shown(NamedTuple):
    """The `cause` and `key` of a failure that a play was found for, and its report."""

    cause: Hashable
    key: Hashable
    report: Diagnostic


class _Note(NamedTuple):
    """A `value`, `argument`, `answer` or `card` that a play took. A card was read on a `face`,
    or had an `inquiry` made of it, or both."""

    sort: str
    need: Need
    value: Value
    face: Value = None
    inquiry: Inquiry | None = None


class _Witness(ProofFeed):
    """Fixes each input when it is first read: at the first value that the failure allows, in the
    order of this `attempt`."""

    tracing = True

    def __init__(self, proof: ProofFeed, failure: Failure, attempt: int) -> None:
        most = proof.most_work - proof.work
        super().__init__(proof.chart, proof.compiler, proof.weights, most, proof.guessing)
        self._condition = failure.condition
        self._attempt, self._random = attempt, random.Random(attempt)
        self._fixed: dict[Variable, Value] = {}
        # The notes of every path.
        self.taken: list[_Note] = []

    def _in_order(self, values: tuple[Value, ...]) -> tuple[Value, ...]:
        if self._attempt > 2:
            return tuple(self._random.sample(values, len(values)))
        numbers = sorted((each for each in values if type(each) is int), reverse=self._attempt == 1)
        return tuple(dict.fromkeys((*numbers, *values))) if self._attempt else values

    def left_to(self, variable: Variable, default: Value) -> tuple[Value, ...]:
        if variable not in self._fixed:
            usual = [each for each in variable.values if each == default]
            for value in self._in_order((*usual, *variable.values)):
                if left := self.weights.both(
                    self._condition, self.weights.among(variable, [value])
                ):
                    self._condition, self._fixed[variable] = left, value
                    break
        return (self._fixed[variable],)

    def roll(self, dice: Dice, span: Span) -> Value:
        self.path.rolled = True
        return self.open(None, self._in_order(dice.kind.values), {})

    def keep(self, value: Open, stored: Stored) -> Value:
        return value

    def loosen(self, run: Run, names: set[str]) -> None:
        pass

    def blend(self, function: Callable[..., Value], operands: Sequence[Open]) -> None:
        return None

    def note(self, *record: Any) -> None:
        self.path.notes += (_Note(*record),)
        self.taken.append(self.path.notes[-1])


def shown(failure: Failure, proof: ProofFeed, words: Sequence[str]) -> Shown | None:
    """A play that meets a failure, reported with its command; or None if none was found.

    `proof` lays blame, and pays for the search. If the failure has been laid to a line, so is the
    play's; else it only has the same cause.
    """
    for attempt in range(_ATTEMPTS * (3 if proof.chart.reach.studied else 1)):
        feed = _Witness(proof, failure, attempt)
        try:
            met = list(feed.failures(failure.situation))
        finally:
            proof.work += feed.work
        for found in met:
            if found.cause == failure.cause and failure.blame in (None, found.blame):
                # No list of dice shows that a roll never ends. Odds do, if nothing else stops them.
                by_odds = isinstance(found.fault, Endless) and all(map(_is_fixed, feed.taken))
                by_odds &= all(each.key == found.key for each in met)
                if report := _report(found, feed, words, by_odds):
                    return Shown(found.cause, found.key, report)
    return None


def _is_fixed(note: _Note) -> bool:
    return type(note.value) is not Open or note.value.unknown.key is not None


def _report(
    failure: Failure, feed: _Witness, words: Sequence[str], by_odds: bool
) -> Diagnostic | None:
    taken = feed.taken if by_odds else failure.notes
    notes = [each._replace(value=sample(each.value), face=sample(each.face)) for each in taken]
    settings = _settings(notes)
    if settings is None:
        return None
    for key, value in failure.situation.items():
        if value != 0 and not any(name.startswith(f"{key}.") for name in settings):
            settings[key] = True if isinstance(value, dict) else value
    parts = [f"{name}={spell(value)}" for name, value in settings.items()]
    rolls = [each.face for each in unfolded(failure.run.trace) if isinstance(each, Rolled)]
    if rolls and not by_odds:
        parts.append("--dice=" + ",".join(spell(sample(roll)) for roll in rolls))
    command = [
        "rulesdsl",
        "odds" if by_odds else "roll",
        words[0],
        feed.chart.name,
        *parts,
        *words[1:],
    ]

    error, at = failure.fault, failure.blame
    assert at
    places = [*(row.node.span for row in failure.run.rows()[-1:]), error.span]
    other = next((span for span in places if span and span.place != at.place), None)
    label = f"by way of {other.place}" if other else ""
    found = fault(error.code, error.message, at, error.help + _caveat(feed, notes), label=label)
    if not feed.chart.name:
        # The terms of a choice cannot be played by themselves.
        where = ", ".join(parts) or "the bases empty"
        return found._replace(message=f"{found.message}, when this choice is offered with {where}")
    if ON_PAGE.get():
        given = [each.replace("--dice=", "rolling ").replace("=", " is ", 1) for each in parts]
        return found._replace(command=", ".join([f"play {feed.chart.name}", *given]))
    return found._replace(command=" ".join(map(shell_word, command)))


def _settings(notes: Sequence[_Note]) -> dict[str, Value] | None:
    """What to give the play; or None if no card was found that is as the play saw it."""
    answers: dict[str, set[Value]] = {}
    cards: dict[Need, list[Sight]] = {}
    arguments: dict[str, Value] = {}
    stored: dict[str, Value] = {}
    for sort, need, value, face, inquiry in notes:
        if sort == "card":
            cards.setdefault(need, []).append(Sight(value, face, inquiry))
        elif sort == "any card":
            cards.setdefault(need, [])
        elif sort == "answer":
            answers.setdefault(need.name, set()).add(value)
        elif value != need.default:
            (arguments if sort == "argument" else stored)[need.name] = value
    # A question that has to be answered in two ways is left out, and so gets asked.
    agreed = {name: min(values) for name, values in answers.items() if len(values) == 1}
    made = {need.name: card_giving(need, sights) for need, sights in cards.items()}
    return None if None in made.values() else arguments | agreed | stored | made


def _caveat(feed: _Witness, notes: Sequence[_Note]) -> str:
    """KEY=VALUE cannot tell apart an argument, a question and a state value with one name."""
    chart = feed.chart
    arguments = {each.name for each in chart.body.parameters}
    twice = arguments & chart.reach.questions.keys()
    twice |= chart.keys & {each.need.name for each in notes if each.sort == "value"}
    note = " (The command may not show it, as `{}` names two things. Rename one.)"
    return note.format(min(twice)) if twice else ""
