"""What a step can see: the rule set around it, and the names and rights of its own place."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from rulesdsl.diagnostics import Span
from rulesdsl.dice import Dice
from rulesdsl.kinds import Kind
from rulesdsl.link import model as m
from rulesdsl.link.declared import Declared
from rulesdsl.link.layers import Entry, Stack
from rulesdsl.link.operations import Typed
from rulesdsl.link.report import Report
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.phrases import phrase
from rulesdsl.vocabulary import Parameter, Stored


class Surroundings(Protocol):
    """The linker, as the bodies that it links see it."""

    program: m.Program
    stack: Stack
    declared: Declared
    report: Report
    results: Kind
    seasons: Kind
    places: set[str]

    def body(self, entry: Entry, at: n.Word) -> m.Body: ...

    def roll_hooks(self, name: str, dice: Dice, within: m.Body) -> tuple[m.Body, ...]: ...

    def recalled(self, entry: Entry, argument: n.Word) -> Stored: ...


class Scope(NamedTuple):
    """What the steps at one place in a body can see and may do.

    - `names` are the arguments and `let` names. One maps to None if its `let` had a fault.
    - `again` gathers each `roll again`, and is None where that is not allowed.
    - In an amended row, `usual` gives the steps that `as usual` stands for, and `amender` is the
      row's layer.
    - `times` is how often `for each` and `repeat` may repeat a step here.
    """

    linker: Surroundings
    body: m.Body
    entry: Entry | None
    names: Mapping[str, Typed | None]
    again: list[Span] | None = None
    usual: Callable[[], tuple[m.Step, ...]] | None = None
    amender: str | None = None
    times: int = 1

    @property
    def title(self) -> str:
        return self.body.name or phrase(self.body.node)

    @property
    def layer(self) -> str:
        return self.body.layer if self.amender is None else self.amender

    def bind(self, name: str, kind: Kind) -> tuple[int, Scope]:
        """A new slot, and the scope in which `name` means it."""
        slot = len(self.body.slots)
        self.body.slots.append(Parameter(name, kind))
        return slot, self._replace(names={**self.names, name: Typed(m.Local(slot), kind)})
