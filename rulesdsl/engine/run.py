"""One play in progress. A vocabulary's subclass adds the moves of its sport, and settles them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self

from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.engine.feeds import Feed, Need
from rulesdsl.engine.passages import unfolded
from rulesdsl.engine.unknowns import Open
from rulesdsl.errors import Fault, StateError
from rulesdsl.kinds import Value
from rulesdsl.link.model import Row, Throw
from rulesdsl.vocabulary import REQUIRED
from rulesdsl.wording import brief

# The state and the events as callers get them. What is in them depends on the rules.
State = dict[str, Any]
PublicEvent = dict[str, Any]
# Whose value it is, or None for the game's own; and its name.
StateKey = tuple[str | None, str]


class Event(Hashable, Protocol):
    """Something that happened in a play. A vocabulary's own record adds the details."""

    @property
    def name(self) -> str:
        """What an `on` hook calls it."""

    @property
    def arguments(self) -> tuple[Value, ...]:
        """What such a hook is given, in the order of its parameters."""


class Rolled(NamedTuple):
    """In a trace: a roll, and what it showed."""

    throw: Throw
    face: Value


class RowRead(NamedTuple):
    """In a trace: a row, and the roll or other value that led to it. `column` may be None."""

    row: Row
    value: Value
    column: Value


class CardRead(NamedTuple):
    """In the trace of a play that is being shown: whose `card` was read, and at what `face`."""

    player: str
    card: str
    face: Value


class CellRead(NamedTuple):
    """In the trace of a play that is being shown: a table, and its row and any column."""

    table: str
    key: tuple[Value, ...]


class Assignment(NamedTuple):
    """What one `set` did."""

    key: StateKey
    old: Value
    new: Value


def unshared(state: State) -> State:
    """A copy of a state, and of each player in it."""
    copied = state.copy()
    for key, item in state.items():
        if type(item) is dict:
            copied[key] = item.copy()
    return copied


class Stop(Exception):
    """The play is over, so the roll that it has come to is not made."""


class Run:
    """One run through a chart: a play in progress. It has nothing to do with a run that is scored.

    - `state` is the caller's until something changes, and is then replaced, never altered.
    - `trace` has each description, roll and row, in order.
    - `events` are what the verbs did, and `changes` what each `set` did.
    - `busy` lists the hooks that are running, so that none triggers itself.
    - Once the play is `over`, nothing more is rolled or asked.
    - `effort` counts steps, against the limit on one play.
    """

    __slots__ = (
        "busy",
        "changes",
        "effort",
        "events",
        "feed",
        "over",
        "result",
        "rolls",
        "state",
        "trace",
    )

    def __init__(self, state: State, feed: Feed) -> None:
        self.state = state
        self.feed = feed
        self.rolls: list[Value] = []
        self.trace: list[object] = []
        self.events: Sequence[Event] = []
        self.changes: tuple[Assignment, ...] = ()
        self.busy: tuple[Hashable, ...] = ()
        self.result: str | None = None
        self.over = False
        self.effort = 0

    def spend(self, steps: int, span: Span | None) -> None:
        """Count the work of hooks and re-rolls, which the linker cannot bound beforehand."""
        self.effort += steps
        if self.effort > limits.PLAY_STEPS:
            message = f"this play goes on for more than {limits.PLAY_STEPS:,} steps"
            raise Fault("limit", message, "look for a roll that is nearly always made again", span)

    def rows(self) -> list[Row]:
        """The rows read so far."""
        return [each.row for each in unfolded(self.trace) if type(each) is RowRead]

    # ---- What a vocabulary may refine

    @staticmethod
    def situations(waived: bool) -> Iterator[State]:
        """Every way that a play can start, leaving ratings aside."""
        yield {}

    def begin(self, waived: bool) -> None:
        """Take in the situation, and refuse one in which no play can be made."""

    def absent(self, who: str) -> bool:
        """Whether `who` is a place with nobody in it."""
        return False

    def origin(self, who: str | None) -> str | None:
        """Where the player who is now `who` was when the play began."""
        return who

    def moves(self) -> Hashable:
        """What has been done so far, apart from `changes`. Equal moves settle alike."""
        return None

    def present(self) -> Hashable:
        """All that `absent` and `origin` go by."""
        return self.position()

    def position(self) -> Hashable:
        """All that the vocabulary keeps of a play, from its situation on, apart from `events`."""
        return None

    def resume(self, position: Any, earlier: Any) -> None:
        """Take up a `position` that a play came to from an `earlier` one. The state and `changes`
        are as they were at that earlier one."""

    def settle(self) -> None:
        """Work out what the moves come to, adding the events that only then are known."""

    def ending(self) -> Hashable:
        """What the settled moves came to. Equal endings give equal states and public events."""
        return None

    def new_state(self) -> State:
        """The state after the play, sharing no player with the caller's."""
        return unshared(self.state)

    def public_events(self) -> list[PublicEvent]:
        return []

    def tell(self) -> list[str]:
        """The moves in sentences."""
        return []

    def fork(self) -> Self:
        """A copy to try something on."""
        twin, position = type(self)(self.state, self.feed), self.position()
        twin.resume(position, position)
        twin.rolls, twin.trace, twin.events = [*self.rolls], [*self.trace], [*self.events]
        twin.changes, twin.busy, twin.result = self.changes, self.busy, self.result
        twin.over, twin.effort = self.over, self.effort
        return twin

    def learn_from(self, trial: Self) -> None:
        """Keep whatever a fork found out that is true of this play too."""

    @staticmethod
    def picture(state: State) -> list[str]:
        """A state in a few lines of text."""
        return []

    @staticmethod
    def summary(before: State, after: State, events: Sequence[PublicEvent]) -> dict[str, int]:
        """What sums a play up: yes or no for a chance to report, a number for an average."""
        return {}

    # ---- Ratings and declared values

    def holder(self, who: str | None) -> Mapping[str, object]:
        """The player `who`, or with None the state itself."""
        player = self.state if who is None else self.state.get(who)
        if type(player) is dict:
            return player
        if player is None:
            return {}
        if not isinstance(player, Mapping):
            mend = f"give his ratings by name, as in {who}: {{name: Cole}}"
            raise StateError.of("bad-state", f"{who} is {brief(player)}, not a player", mend)
        return player

    def read(self, need: Need, span: Span) -> Value:
        """A value that the state does not hold in its exact form: mistyped, absent or open."""
        who, name = need.key
        if who is not None and self.absent(who):
            message = f"this reads {need.name}, and nobody is there"
            raise Fault("nobody", message, f"test `{who} is occupied` first", span)
        typed = self.holder(who).get(name)
        if type(typed) is Open:
            return typed
        if typed is not None and typed != "":
            return need.read(typed)
        if self.changes and any(each.key == need.key for each in self.changes):
            return typed
        origin = self.origin(who)
        value = self.feed.missing(
            need if origin == who else need._replace(key=(origin, name)), span
        )
        if need.default is REQUIRED and type(value) is not Open:
            self.put(need.key, value)
        return value

    def put(self, key: StateKey, value: Value) -> None:
        """Store a value, in copies of the state and of the player."""
        who, name = key
        self.state = state = self.state.copy()
        if who is None:
            state[name] = value
        else:
            player = state.get(who)
            state[who] = {**(player if type(player) is dict else self.holder(who)), name: value}
