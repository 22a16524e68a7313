"""What a vocabulary declares. The core knows dice and charts; a vocabulary brings the sport."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rulesdsl.kinds import Kind, Value

REQUIRED: Any = object()
# These results mean that nothing happened, so anything that happens afterwards replaces them.
IDLE_RESULTS = ("no_change", "no_action", "see_chart_book")


class Parameter(NamedTuple):
    """An argument of a chart, rule or verb. An `aside` only colours the telling, so a play
    that lacks it goes on without asking."""

    name: str
    kind: Kind
    default: Value = REQUIRED
    aside: bool = False


class Verb(NamedTuple):
    """Something a row can do. `act` takes the run and then the arguments.

    `results` are the labels that it may give a play; a verb that has `names_result` takes its
    label from its first argument, and one without `always_labels` may give none. A chart that
    calls a `waiver` may start in any situation.
    """

    name: str
    parameters: tuple[Parameter, ...]
    act: Callable[..., object]
    results: tuple[str, ...] = ()
    names_result: bool = False
    waiver: bool = False
    always_labels: bool = True


class Query(NamedTuple):
    """Something a rule can find out about the play. With `many`, it gives a list to go through.

    One that `looks_back` tells what the play did, which the state after it does not show.
    """

    name: str
    parameters: tuple[Parameter, ...]
    answer: Callable[..., Value]
    kind: Kind
    many: bool = False
    looks_back: bool = False


class Stored(NamedTuple):
    """A value that the state holds: a player's rating, or one of the game's own.

    A card has `dice`, and its kind lists what a roll on it can give.
    """

    name: str
    kind: Kind
    default: Value = REQUIRED
    fixed: bool = False
    dice: Kind | None = None


class Trigger(NamedTuple):
    """Something that `on` can react to. A `late` event is known only once the play is settled.
    `causes` are the verbs that can bring it about."""

    parameters: tuple[Parameter, ...]
    causes: tuple[str, ...]
    late: bool = False


class Term(NamedTuple):
    """A value in the chart book's words, with the value itself if it is always the same."""

    text: str
    value: Value = REQUIRED

    def __str__(self) -> str:
        return self.text


class Phrasebook(NamedTuple):
    """How the chart book says a vocabulary's words.

    `says` has a function for each verb and query, which takes a Term for each argument. A query
    that gives yes or no also takes whether to say the opposite. `counts` may put better that a
    query has one of some values. `nouns` name verbs, events and arguments, where their own names
    will not do, and `calls` says what a hook on a verb covers where that is less. `reading` is
    what a reader has to be told first.
    """

    says: Mapping[str, Callable[..., str]] = {}
    counts: Mapping[str, Callable[[list[int]], str]] = {}
    players: Mapping[str, str] = {}
    nouns: Mapping[str, str] = {}
    calls: Mapping[str, str] = {}
    reading: tuple[str, ...] = ()


class Vocabulary(NamedTuple):
    """`run` is the engine's Run or a subclass: it holds a play's moves, and settles them.

    `situation` lists the values that `run` reads from the state itself, and queries report.
    """

    name: str
    run: Any
    people: tuple[str, ...] = ()
    kinds: Mapping[str, Kind] = {}
    verbs: Mapping[str, Verb] = {}
    queries: Mapping[str, Query] = {}
    adjectives: Mapping[str, Query] = {}
    events: Mapping[str, Trigger] = {}
    stored: Mapping[str, Stored] = {}
    phrases: Phrasebook = Phrasebook()
    situation: tuple[Stored, ...] = ()
