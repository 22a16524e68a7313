"""Cards: a rating that is itself a small chart, written `1B 11-14, HR 15, Out 16-88`.

A result's *range* runs from its lowest face to its highest. To alter a range is to treat the card
as a row of results, one to a face, and to put some in, take some out or slide them along.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from rulesdsl.errors import StateError
from rulesdsl.kinds import INVALID, Kind, Value, read_range
from rulesdsl.text import plain
from rulesdsl.wording import brief, series


def card_faces(typed: object, name: str, results: Kind, dice: Kind) -> dict[Value, Value]:
    """The result on each face of a card, which must cover its dice exactly once."""
    card = typed if isinstance(typed, str) else repr(typed)

    def slip(reason: str) -> StateError:
        whole = f"{results.values[-1]} {dice.describe()}"
        mend = f"list each result with its rolls, between commas; the simplest is `{whole}`"
        return StateError.of("bad-state", f"the {name} card {brief(card)} {reason}", mend)

    faces: dict[Value, Value] = {}
    for entry in plain(card).split(","):
        label, _, rolls = entry.strip().partition(" ")
        result, written = results.read(label), read_range(rolls.strip())
        if result is INVALID or not written:
            raise slip(f"has {brief(entry.strip())}, which is not a result and its rolls")
        if stray := [end for end in written if end not in dice]:
            raise slip(f"has {brief(entry.strip())}, but its dice never show {stray[0]}")
        for face in dice.between(*written):
            if face in faces:
                raise slip(f"has two results for {face}")
            faces[face] = result
    if missing := [face for face in dice.values if face not in faces]:
        raise slip(f"has no result for {series(dice.runs(missing))}")
    return faces


class Inquiry(NamedTuple):
    """One thing asked of a whole card: a measure of a range, or an alteration of it. That is made
    after any `earlier` one."""

    what: str
    result: Value
    amount: int = 0
    earlier: Inquiry | None = None


def studied(faces: Mapping[Value, Value], results: Kind, inquiry: Inquiry) -> Value:
    """A measure of a range; or, if the range is altered, the whole card as that leaves it."""
    what, result, amount, earlier = inquiry
    faces = studied(faces, results, earlier) if earlier else faces
    rolls = sorted(faces)
    row = [faces[roll] for roll in rolls]
    held = _places(row, lambda each: each == result)
    if what == "size":
        return len(held)
    if what in ("top", "bottom"):
        return rolls[held[-1 if what == "top" else 0]] if held else None
    if what != "moved":
        _resize(row, result, amount if what == "widened" else -amount, results)
    elif held:
        block = row[held[0] : held[-1] + 1]
        del row[held[0] : held[-1] + 1]
        start = max(0, held[0] + amount)
        row[start:start] = block
    return dict(zip(rolls, row, strict=True))


def _resize(row: list[Value], result: Value, amount: int, results: Kind) -> None:
    """The last faces that other results have pay for a wider range, and gain by a narrower."""
    held = _places(row, lambda each: each == result)
    others = _places(row, lambda each: each != result)
    if not (others and amount):
        return
    if amount > 0:
        # A result that the card lacks goes after those that are declared before it.
        before = results.values[: results.values.index(result)]
        after = max(held or _places(row, before.__contains__), default=-1)
        lost, gained = others[-amount:], result
    else:
        after, lost, gained = others[-1], held[amount:], row[others[-1]]
    for place in reversed(lost):
        del row[place]
    end = after + 1 - sum(place <= after for place in lost)
    row[end:end] = [gained] * len(lost)


def _places(row: list[Value], wanted: Callable[[Value], bool]) -> list[int]:
    return [place for place, each in enumerate(row) if wanted(each)]


class AnyCard(Protocol):
    """What a proof has in place of a card, which may be any card at all."""

    def __call__(self, face: Value) -> Value:
        """What it gives for a roll."""

    def study(self, inquiry: Inquiry, face: Value) -> Value:
        """A measure; or what the altered card gives for a roll."""
