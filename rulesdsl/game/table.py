"""The feed of a game: where its rolls come from, and its answers.

A play cannot be paused. So when it comes to a question that has no answer yet, `Asked` is raised
and the step is dropped, with the dice put back as they were. Once there is an answer the step is
made again from its start, and comes to the same question by the same rolls.
"""

from __future__ import annotations

import random
from bisect import bisect
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rulesdsl.diagnostics import Span
from rulesdsl.dice import Dice
from rulesdsl.engine.feeds import Feed, Question
from rulesdsl.engine.run import Run
from rulesdsl.errors import StateError
from rulesdsl.game.own_dice import how_to_type, read_roll
from rulesdsl.kinds import INVALID, Kind, Value, spell
from rulesdsl.link import model as m
from rulesdsl.syntax import nodes as n
from rulesdsl.wording import brief, series, suggest

if TYPE_CHECKING:
    from rulesdsl.sheets.decks import Deck

Reader = Callable[[object], Value]
# What may be said for a roll: that the program is to make it; and all others of those dice too.
LEAVE, LEAVE_ALL = "roll", "always"


class Asked(Exception):
    """A question with no answer yet. `read` gives the answer for what is typed, or raises
    StateError. `play` is the one that is under way, if any."""

    def __init__(self, question: Question, read: Reader, play: Run | None) -> None:
        self.question, self.read, self.play = question, read, play


class _Bookmark(NamedTuple):
    """All that a step uses up."""

    dice: Any
    answered: int
    turned: int
    left: frozenset[str]


def _reader(question: Question, kind: Kind, refusals: Mapping[Any, str]) -> Reader:
    """Takes a value of the kind, or one of the question's labels."""

    def read(typed: object) -> Value:
        value = kind.read(typed)
        for choice, label in zip(question.choices, question.labels, strict=False):
            if value is INVALID and str(typed).strip().casefold() == label.casefold():
                value = choice
        if value is not INVALID:
            return value
        if (refused := Kind("", refusals).read(typed)) is not INVALID:
            raise StateError.of("illegal-play", refusals[refused], "choose another")
        names = [*map(spell, question.choices)] if question.labels else []
        mend = suggest(str(typed), names, f"give {question.hint}")
        raise StateError.of("bad-value", f"{brief(typed)} is no answer to this", mend)

    return read


class Table(Feed):
    """Rolls the dice, turns the deck, and puts questions to the people who play.

    - It is `attended` unless the program rolls every die and manages both sides.
    - `managers` has the team's name for each of `offense` and `defense` that a person manages. A
      rule's question that is declared for neither goes to the one that `is_asked`.
    - `given` are all the answers so far.
    - While the computer manager is `musing`, his rolls are his own, and nobody is asked anything.
    - In a turn at bat the table `awaits_call`, and then knows what was `called`. Calls that the
      defense has `declined` cannot be made, and those that need a man who is not there are
      `withheld`. `decided` has the play's other choices so far, for when terms are `weighing`,
      and `deciding` is the one in hand.
    - If a person is to be spared the question of this turn, it is `quiet`.
    """

    def __init__(
        self,
        program: m.Program,
        seed: str,
        *,
        managed: bool = False,
        own_dice: bool = False,
        deck: Deck | None = None,
    ) -> None:
        super().__init__({}, None)
        self.program, self.seed, self.own_dice, self.deck = program, seed, own_dice, deck
        self.attended = managed or own_dice or deck is not None
        self.managers: Mapping[str, str] = {"offense": "", "defense": ""}
        self.is_asked = "offense"
        self.given: list[Value] = []
        self.play: Run | None = None
        self.musing = self.awaits_call = self.declined = self.quiet = self.weighing = False
        self.called = ""
        self.withheld: Collection[str] = ()
        self.decided: dict[Hashable, Value] = {}
        self.deciding: tuple[Value, ...] = ()
        self._answered = self._turned = 0
        self._left = frozenset[str]()
        self._shuffled: tuple[int, Sequence[int]] = -1, ()
        self._dice: random.Random | None = None

    def use_stream(self, name: str) -> None:
        self._dice = random.Random(f"{self.seed}/{name}")
        self._draw = self._dice.random

    def watch(self, play: Run) -> None:
        """Take up a new play, so that a question can show it as far as it has come."""
        self.play, self.decided = play, {}

    def bookmark(self) -> _Bookmark:
        dice = self._dice and self._dice.getstate()
        return _Bookmark(dice, self._answered, self._turned, self._left)

    def go_back(self, mark: _Bookmark) -> None:
        dice, self._answered, self._turned, self._left = mark
        if self._dice and dice:
            self._dice.setstate(dice)
        self.musing = self.weighing = self.declined = self.awaits_call = False
        self.play = None

    # ---- Questions

    def put(self, question: Question, read: Reader) -> Value:
        """A person's answer. Raises Asked if he has not given it yet."""
        if self._answered == len(self.given):
            raise Asked(question, read, self.play)
        self._answered += 1
        return self.given[self._answered - 1]

    def offer(
        self,
        key: str,
        text: str,
        team: str,
        labels: Mapping[Any, str],
        default: Value,
        refusals: Mapping[Any, str] | None = None,
    ) -> Value:
        """A person's pick among some values, each with its label. `refusals` say why others that he
        might think of are not among them."""
        hint = series(map(spell, labels), "or", 99)
        question = Question(key, text, tuple(labels), hint, default, team, tuple(labels.values()))
        return self.put(question, _reader(question, Kind(key, labels), refusals or {}))

    def answer(self, question: m.Ask, default: Value) -> Value:
        name, kind = question.parameter.name, question.parameter.kind
        offer = self.program.offers.get(name)
        team = self.managers[offer.side if offer else self.is_asked]
        if name in self.answers or self.musing or not team:
            return super().answer(question, default)
        choices = () if kind.pattern else kind.values
        asked = Question(name, question.text, choices, kind.describe(), default, team)
        self.decided[name] = answer = self.put(asked, _reader(asked, kind, {}))
        return answer

    # ---- Rolls

    def roll(self, dice: Dice, span: Span) -> Value:
        # The program always rolls, so that its later rolls do not depend on who made this one.
        face = dice.kind.values[bisect(dice.bounds, self._draw())]
        if not self.attended or self.musing:
            return face
        if self.deck and dice.name in self.deck.faces:
            return self._turn_card(self.deck.faces[dice.name])
        if not self.own_dice or dice.name in self._left:
            return face
        owner = roll_owners(self.program).get(span)
        purpose = owner and (owner.title or owner.name)
        text = f"Roll {dice.name}" + (f" for “{purpose}”" if purpose else "")
        question = Question("dice", text, dice.kind.values, how_to_type(dice), LEAVE)
        rolled = self.put(question, partial(_read_or_leave, dice))
        if rolled == LEAVE_ALL and rolled not in dice.kind:
            self._left |= {dice.name}
        return rolled if rolled in dice.kind else face

    @property
    def shuffles(self) -> int:
        """How often the deck has run out and been shuffled."""
        size = len(next(iter(self.deck.faces.values()))) if self.deck else 1
        return max(0, self._turned - 1) // size

    def _turn_card(self, faces: Sequence[Value]) -> Value:
        shuffles, place = divmod(self._turned, len(faces))
        if self._shuffled[0] != shuffles:
            # Python promises the stream of `random`, but not what `shuffle` makes of it.
            draw = random.Random(f"{self.seed}/deck/{shuffles}").random
            self._shuffled = shuffles, sorted(range(len(faces)), key=lambda _: draw())
        self._turned += 1
        return faces[self._shuffled[1][place]]


@lru_cache(maxsize=2)
def roll_owners(program: m.Program) -> dict[Span, m.Body]:
    """For each roll that is written in a chart or rule, that body."""
    bodies = list(program.bodies.values())
    for body in bodies:
        bodies += [body.usual] if body.usual else []
    return {
        node.span: body
        for body in bodies
        for node in n.walk(tuple(body.declarations))
        if isinstance(node, n.Roll)
    }


def _read_or_leave(dice: Dice, typed: object) -> Value:
    word = typed.strip().casefold() if isinstance(typed, str) else None
    return word if word in (LEAVE, LEAVE_ALL) else read_roll(dice, typed)
