"""The kind of free text, which learns the spellings that the rules use while they are linked."""

from __future__ import annotations

from rulesdsl.kinds import Kind


class TextKind(Kind):
    """A kind that takes any text.

    It lists the texts that the rules write for it, so that a state which says `fenway` is read as
    their "Fenway". No other kind ever grows, and this one only by `mention`, during linking.
    """


def mention(kind: Kind, text: str) -> None:
    """Note a text that the rules write as a value of `kind`."""
    if isinstance(kind, TextKind) and text not in kind.types:
        kind.values += (text,)
        kind.types = {**kind.types, text: str}
        for cached in ("given", "spelled", "_spellings"):
            vars(kind).pop(cached, None)
