"""What a vocabulary declares. The core knows dice and charts; a vocabulary brings the sport.

A game opts into one with `uses`. It then has that sport's players, verbs, queries and events, and
the book has words for them. `rulesdsl.baseball` is the one that ships, and
tests/loading/test_second_vocabulary.py writes a small one from nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rulesdsl.kinds import Kind, Value

# Stands for the default of something that has none.
REQUIRED = object()
# The result of a play in which nothing was said or done.
NO_CHANGE = "no_change"


class Parameter(NamedTuple):
    """An argument of a chart, rule or verb.

    One that is an `aside` only colours the telling, so a play that lacks it goes on without asking.
    """

    name: str
    kind: Kind
    default: Value = REQUIRED
    aside: bool = False


class Verb(NamedTuple):
    """Something that a row can do.

    `act` does it: it takes the play's Run, and then the arguments. `says` words it for the book,
    given a Term for each argument. `results` are the labels that it may give a play. With
    `names_result` its first argument is the label, and without `always_labels` it may give none. A
    chart that calls a `waiver` may start even in a situation that allows no other play. One that
    `yields` is newer than some stored rules, so a rule of the same name stands in its place.
    """

    name: str
    parameters: tuple[Parameter, ...]
    act: Callable[..., object]
    says: Callable[..., str]
    results: tuple[str, ...] = ()
    names_result: bool = False
    waiver: bool = False
    always_labels: bool = True
    yields: bool = False


class Query(NamedTuple):
    """Something that a rule can find out about the play.

    `answer` takes the play's Run, and then the arguments. `says` is as for a verb, but one that
    gives yes or no also takes whether to say the opposite. With `many`, the answer is a list to go
    through. One that `looks_back` tells what the play did, which the state after it does not show.
    An adjective that `yields` gives way to a value of the same name, as a verb does to a rule.
    """

    name: str
    parameters: tuple[Parameter, ...]
    answer: Callable[..., Value]
    says: Callable[..., str]
    kind: Kind
    many: bool = False
    looks_back: bool = False
    yields: bool = False


class Stored(NamedTuple):
    """A value that the state holds: a player's rating, or one of the game's own.

    Rules cannot `set` one that is `fixed`. A card has `dice`, and its kind lists what a roll on it
    can give. A `tally` is a count from 0 up that the Run reads and adds to by itself.
    """

    name: str
    kind: Kind
    default: Value = REQUIRED
    fixed: bool = False
    dice: Kind | None = None
    tally: bool = False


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
    """The book's words for a sport, besides those that each verb and query has of its own.

    - `counts`: for a query that gives a number, a better way to say that it is one of some numbers.
    - `players`: what to call each player.
    - `nouns`: what to call a verb, event or argument whose own name will not do.
    - `calls`: what a hook on a verb covers, where that is less than the verb's noun suggests.
    - `reading`: what a reader has to be told first.
    - `actor`: the name of a verb's first argument, where that can be the subject of its sentence.
    - `member` and `group_order`: in a `for each`, what to call the one in hand, and who goes first.
    """

    counts: Mapping[str, Callable[[list[int]], str]] = {}
    players: Mapping[str, str] = {}
    nouns: Mapping[str, str] = {}
    calls: Mapping[str, str] = {}
    reading: tuple[str, ...] = ()
    actor: str = ""
    member: str = "that one"
    group_order: str = "in turn"


class Hints(NamedTuple):
    """What messages and reports say that depends on the sport.

    `offers` names a vocabulary to suggest to rules that lack players or verbs. `act` and `rest` are
    steps to give as examples: one that does something, and one that does nothing on purpose.
    A diff lists the chances named in `headline` first, and leaves out those that are `implied`.
    """

    offers: str = ""
    act: str = "result ..."
    rest: str = f"result {NO_CHANGE}"
    headline: tuple[str, ...] = ()
    implied: tuple[str, ...] = ()


class Vocabulary(NamedTuple):
    """All of a sport's words.

    `run` is the class that holds a play's moves, and settles them. `adjectives` are the queries
    that follow `is`. `situation` lists the values that `run` reads from the state by itself, and
    that rules see through queries. `idle_results` are the labels which claim that nothing happened.
    """

    name: str
    run: Any  # A subclass of engine.run.Run, which this module lies too low to import.
    people: tuple[str, ...] = ()
    kinds: Mapping[str, Kind] = {}
    verbs: Mapping[str, Verb] = {}
    queries: Mapping[str, Query] = {}
    adjectives: Mapping[str, Query] = {}
    events: Mapping[str, Trigger] = {}
    stored: Mapping[str, Stored] = {}
    phrases: Phrasebook = Phrasebook()
    situation: tuple[Stored, ...] = ()
    idle_results: tuple[str, ...] = (NO_CHANGE,)
    hints: Hints = Hints()
