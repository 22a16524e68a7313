"""The record of one event in a play. `vocabulary` declares the events that `on` can name."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple


class BaseballEvent(NamedTuple):
    """One thing that a scorer would note. docs/baseball.md lists the names.

    `who` is the man, by the base that he began on; for an error, the fielder. A hit has its `bases`
    and may have a `fielder`, and an out may have the putout that it was made `by`.
    """

    name: str
    who: str = ""
    by: str | None = None
    bases: int = 0
    fielder: str | None = None

    @property
    def arguments(self) -> tuple[str, int]:
        return self.who, self.bases


# There are few different events, and finding one is quicker than making it.
event = lru_cache(maxsize=4096)(BaseballEvent)
