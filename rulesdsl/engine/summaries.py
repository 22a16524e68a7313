"""A stretch of steps, and the summary of all that it can do from one state."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from rulesdsl.diagnostics import Span
from rulesdsl.engine.arrivals import Arrival
from rulesdsl.engine.explorer import Branching
from rulesdsl.engine.expressions import Code
from rulesdsl.engine.weights import Weight


class Stage(NamedTuple):
    """Steps with no merging between them. `names` and `slots` are what the later stages of its
    stretch may look at, and `own` those of the slots that the stretch has filled."""

    code: Code
    span: Span | None
    names: frozenset[str]
    slots: tuple[int, ...]
    own: tuple[int, ...]


class Stretch(NamedTuple):
    """Stages in a row, with their footprint. One that works out a value comes `midway` through a
    step, so anything may be looked at after it. One that `repeats` is a round of a roll."""

    stages: tuple[Stage, ...]
    names: frozenset[str]
    slots: tuple[int, ...]
    lasting: tuple[int, ...]
    situational: bool
    counts_heads: bool
    labels: bool
    identity: Hashable
    midway: bool = False
    repeats: bool = False


class Summary:
    """All the `ends` of a stretch, from one state: its `position`, and the open rolls `given`.

    A proof also notes here each place `reached` and each summary used, with the weight that comes
    there; and the weight with which this one is known to be `used` itself.
    """

    __slots__ = ("ends", "given", "position", "reached", "used")

    def __init__(self, position: Hashable = None, given: Sequence[Branching] = ()) -> None:
        self.position = position
        self.given = given
        self.ends: list[Arrival] = []
        self.reached: dict[Any, Weight] = {}
        self.used: Weight = None
