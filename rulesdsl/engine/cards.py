"""Cards: a rating that is itself a small chart, written `1B 11-14, HR 15, Out 16-88`."""

from __future__ import annotations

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
        if result is INVALID or not written or not all(end in dice for end in written):
            raise slip(f"has {brief(entry.strip())}, which is not a result and its rolls")
        for face in dice.between(*written):
            if face in faces:
                raise slip(f"has two results for {face}")
            faces[face] = result
    if missing := [face for face in dice.values if face not in faces]:
        raise slip(f"has no result for {series(dice.runs(missing))}")
    return faces
