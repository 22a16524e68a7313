"""Cards in a proof, which has to hold for any card at all.

What a card gives on each face is an input. So is each thing that is asked of it as a whole, such as
the top of a range. Those are tied together only loosely, so a proof may find a fault that no real
card leads to. It is reported only if `card_giving` can make a card that bears out all that the play
saw.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from rulesdsl.engine.cards import Inquiry, studied
from rulesdsl.engine.explorer import Impossible
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.unknowns import Open, decided
from rulesdsl.errors import Fault
from rulesdsl.kinds import Value

if TYPE_CHECKING:
    from rulesdsl.checker.proof_feed import ProofFeed

# A card that can be filled in no more ways than this is, in the end, simply tried in each.
_FEW_CARDS = 256
# How a way may end if no real card leads to it. It is no fault of the rules.
NO_SUCH_CARD = "no such card"

Faces = dict[Value, Value]


class Sight(NamedTuple):
    """What a play saw of a card: the `value` on a `face`, or the answer to an `inquiry`."""

    value: Value
    face: Value
    inquiry: Inquiry | None


class OpenCard:
    """One player's card, as an `engine.cards.AnyCard`."""

    def __init__(self, feed: ProofFeed, need: Need) -> None:
        assert need.dice
        self.feed, self.need = feed, need
        self.dice, self.results = need.dice, need.kind.values
        self.is_studied = need.key[1] in feed.chart.reach.studied

    def __call__(self, face: Value) -> Value:
        result = self._read(face, None)
        if result is not None and self.is_studied:
            self._bear_out(decided(result), None if self._guesses(face) else decided(face))
        return result

    def study(self, inquiry: Inquiry, face: Value) -> Value:
        faces = self.dice.values
        if self.feed.is_last_try and len(self.results) ** len(faces) <= _FEW_CARDS:
            found = studied({each: decided(self(each)) for each in faces}, self.need.kind, inquiry)
            return found.get(decided(face)) if isinstance(found, dict) else found
        if inquiry.what not in ("top", "bottom", "size"):
            return self._read(face, inquiry)
        absent = 0 if inquiry.what == "size" else None
        value = self._measure(inquiry) if self._has(inquiry.result) else absent
        self.feed.note("card", self.need, value, None, inquiry)
        return value

    def _guesses(self, face: Value) -> bool:
        return type(face) is Open and self.feed.may_guess()

    def _read(self, face: Value, altered: Inquiry | None) -> Value:
        feed, results, on_card = self.feed, self.results, self.dice.types.__contains__
        if not (face.test(on_card) if type(face) is Open else face in self.dice):
            feed.note("any card", self.need, None)
            return None
        if self._guesses(face):
            result = feed.open(None, results)
        elif type(face) is Open and self.is_studied and feed.may_guess_a_little():
            face, result = face.decide(), feed.open(None, results)
        else:
            result = self._input((decided(face), altered), results)
        feed.note("card", self.need, result, face, altered)
        return result

    def _input(self, name: object, values: tuple[Value, ...]) -> Open:
        return self.feed.input((self.need.key, name), lambda: values, values[0])

    def _has(self, result: Value) -> bool:
        return bool(self._input(Inquiry("has", result), (True, False)).decide())

    def _measure(self, inquiry: Inquiry) -> Open:
        """Of a range that the card has."""
        faces = self.dice.numbers
        sizes = tuple(range(1, len(faces) + 1))
        return self._input(inquiry, sizes if inquiry.what == "size" else faces)

    def _bear_out(self, result: Value, face: Value) -> None:
        """A result that was read is on the card, and its range takes in the face."""
        if not self._has(result) or (
            face is not None
            and not (
                self._measure(Inquiry("top", result)).test(face.__le__)
                and self._measure(Inquiry("bottom", result)).test(face.__ge__)
            )
        ):
            # To a roll that can be made again, a way that is simply lost looks like no way out.
            raise Fault(NO_SUCH_CARD, "", "") if self.feed.ahead.again else Impossible


def card_giving(card: Need, sights: Sequence[Sight]) -> str | None:
    """A card, as a state gives it, on which a play would see all these; None if none is found."""
    assert card.dice
    for faces in _likely_cards(card, sights):
        if all(_seen(faces, card, sight) == sight.value for sight in sights):
            return ", ".join(
                f"{result} {run}"
                for result in dict.fromkeys(faces.values())
                for run in card.dice.runs(face for face in faces if faces[face] == result)
            )
    return None


def _seen(faces: Faces, card: Need, sight: Sight) -> Value:
    found = studied(faces, card.kind, sight.inquiry) if sight.inquiry else faces
    return found[sight.face] if isinstance(found, dict) else found


def _likely_cards(card: Need, sights: Sequence[Sight]) -> Iterator[Faces]:
    """Cards that have each face as it was seen, and one result on as many of the rest as may be.
    For a range that was altered, one further face is tried as that range's."""
    assert card.dice
    rolls = card.dice.values
    fixed = {each.face: each.value for each in sights if not each.inquiry}
    measures = {each.inquiry: each.value for each in sights if each.inquiry and each.face is None}
    ends = {at: asked.result for asked, at in measures.items() if asked.what != "size"}
    fixed |= {face: result for face, result in ends.items() if face is not None}
    altered = [r for each in sights if each.face is not None for r in _results(each.inquiry)]

    def allowed(result: Value, face: Value) -> bool:
        top, bottom = (measures.get(Inquiry(what, result), face) for what in ("top", "bottom"))
        return None not in (top, bottom) and (top == bottom == face or bottom <= face <= top)

    for asked, size in measures.items():
        if asked.what == "size":
            free = [face for face in rolls if face not in fixed and allowed(asked.result, face)]
            lacking = size - [*fixed.values()].count(asked.result)
            fixed |= dict.fromkeys(free[: max(0, lacking)], asked.result)
    unsized = [each for each in card.kind.values if Inquiry("size", each) not in measures]
    seen = [each.value for each in sights if each.face is not None and each.value in unsized]
    extras = [{}, *({face: result} for result in dict.fromkeys(altered) for face in rolls)]
    for extra, filler in product(extras, dict.fromkeys([*seen, *unsized, *card.kind.values[:1]])):
        yield (
            {
                face: next((each for each in (filler, *unsized) if allowed(each, face)), filler)
                for face in rolls
            }
            | extra
            | fixed
        )


def _results(inquiry: Inquiry | None) -> list[Value]:
    return [*_results(inquiry.earlier), inquiry.result] if inquiry else []
