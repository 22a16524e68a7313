"""Where a play gets what the rules leave open: dice, missing ratings, answers to questions."""

from __future__ import annotations

import random
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Span
from rulesdsl.dice import Dice
from rulesdsl.engine.cards import card_faces
from rulesdsl.engine.unknowns import Open, Unknown, View, decided, itself
from rulesdsl.errors import StateError
from rulesdsl.kinds import INVALID, Kind, Value, spell
from rulesdsl.link import model as m
from rulesdsl.vocabulary import REQUIRED, Stored
from rulesdsl.wording import advised, brief, count, shell_word


class Question(NamedTuple):
    """What a play wants to know. An answer may be typed any way that the command line takes.

    `key` is the name to give it under beforehand, such as `first.sp`; a roll's is `dice`. An
    answer of None takes `default`, or is an error where `default` is None.

    In a game, `team` is the one that is asked, and `labels` may have words for each choice.
    """

    key: str
    text: str
    choices: tuple[Any, ...]
    hint: str
    default: Any = None
    team: str = ""
    labels: tuple[str, ...] = ()


Asker = Callable[[Question], object]


def key_name(key: tuple[str | None, str]) -> str:
    """A value's name as a rules file writes it: `first.sp`, or `outs`."""
    return ".".join(filter(None, key))


class Need(NamedTuple):
    """Something that a play has to be given: a rating, a declared value or an argument.

    Its key is (player or None, name).
    """

    key: tuple[str | None, str]
    kind: Kind
    default: Value = REQUIRED
    dice: Kind | None = None

    @property
    def name(self) -> str:
        return key_name(self.key)

    @classmethod
    def of(cls, who: str | None, stored: Stored) -> Need:
        return cls((who, stored.name), stored.kind, stored.default, stored.dice)

    def read(self, typed: object) -> Value:
        """The value in its exact form. A card is only checked."""
        if self.dice:
            card_faces(typed, self.key[1], self.kind, self.dice)
            return typed
        value = self.kind.read(typed)
        if value is INVALID:
            message = f"{self.name} cannot be {brief(typed)}"
            raise StateError.of("bad-value", message, f"give it {self.kind.describe()}")
        return value


def _choices(kind: Kind) -> tuple[Value, ...]:
    return () if kind.pattern else kind.given


class Feed:
    """Supplies a play from the caller: his answers, and his `ask` for whatever else is needed."""

    __slots__ = ("answers", "ask")

    def __init__(self, answers: Mapping[str, object], ask: Asker | None) -> None:
        self.answers = answers
        self.ask = ask

    def roll(self, dice: Dice, span: Span) -> Value:
        raise NotImplementedError

    def missing(self, need: Need, span: Span | None) -> Value:
        """A rating or declared value that the state lacks."""
        if need.default is not REQUIRED:
            return need.default
        choices = need.kind.describe()
        question = Question(need.name, need.name, _choices(need.kind), choices)
        typed = self.ask(question) if self.ask and not need.dice else None
        if typed is None:
            sample = spell(need.kind.given[0])
            mend = f"add {need.name}={shell_word(sample)} (it can be {choices})"
            if need.dice:
                mend = f'add {need.name}="{sample} {need.dice.describe()}", or use --cards'
            mend = advised(mend, "give it on the player's card, or give it a default in the rules")
            raise StateError.of("missing", f"this play needs {need.name}", mend, span)
        return need.read(typed)

    def argument(self, need: Need) -> Value:
        """An argument that the caller left out. It is asked for only if the play reads it."""
        return need.default if need.default is not REQUIRED else Open(_Unasked(need, self))

    def answer(self, question: m.Ask, default: Value) -> Value:
        name, kind = question.parameter.name, question.parameter.kind
        typed = self.answers.get(name)
        if typed is None and self.ask:
            typed = self.ask(
                Question(name, question.text, _choices(kind), kind.describe(), decided(default))
            )
        return default if typed is None else Need((None, name), kind).read(typed)

    def keep(self, value: Open, stored: Stored) -> Value:
        """What to store for an open value."""
        return value.decide()

    def spoken(self, value: Value) -> Value:
        """What to say of a value in a play's words."""
        return decided(value)

    def again(self) -> None:
        """A roll is about to be made again."""


class _Unasked(Unknown):
    """An argument that the caller left out. He is asked for it when the play first looks at it."""

    __slots__ = ("_feed", "_need")

    def __init__(self, need: Need, feed: Feed) -> None:
        self.key, self.values, self.weights = need.key, (), None
        self._need = need
        self._feed = feed

    def split(self, view: View) -> Value:
        if not self.values:
            self.values = (self._feed.missing(self._need, None),)
        return view(self.values[0])

    def table(self, view: View, size: int) -> dict[Value, Value]:
        return {self.split(itself): self.split(view)}


class RandomDice(Feed):
    """Each roll takes one number from `Random.random`, whose stream Python keeps for ever."""

    __slots__ = ("draw",)

    def __init__(self, answers: Mapping[str, object], ask: Asker | None, seed: int | None) -> None:
        self.answers = answers
        self.ask = ask
        # Random ignores a number's sign, but not that of its text.
        self.draw = (
            _unseeded if seed is None else random.Random(seed if seed >= 0 else str(seed)).random
        )

    def roll(self, dice: Dice, span: Span) -> Value:
        return dice.kind.values[bisect(dice.bounds, self.draw())]


_unseeded = random.SystemRandom().random


class GivenDice(Feed):
    """The player's own rolls, in order."""

    __slots__ = ("_given", "_used")

    def __init__(
        self, answers: Mapping[str, object], ask: Asker | None, dice: Iterable[object]
    ) -> None:
        self.answers = answers
        self.ask = ask
        self._given = iter(dice)
        self._used = 0

    def roll(self, dice: Dice, span: Span) -> Value:
        typed, kind = next(self._given, None), dice.kind
        self._used += 1
        if type(typed) is int and typed in kind.types:
            return typed
        if typed is None and self.ask:
            typed = self.ask(Question("dice", f"roll {dice.name}", kind.values, kind.describe()))
        if typed is None:
            message = f"this play needs more than {count(self._used - 1, 'roll')}"
            mend = f"add a roll of {dice.name} ({kind.describe()}) to the dice"
            raise StateError.of("missing-roll", message, mend, span)
        face = kind.read(typed)
        if face is INVALID:
            mend = f"give a roll from {kind.describe()}"
            if kind.digits:
                mend += f", whose last digit is 1 to {kind.digits[-1]}"
            raise StateError.of(
                "bad-roll", f"{brief(typed)} cannot come up on {dice.name}", mend, span
            )
        return face
