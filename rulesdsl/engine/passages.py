"""What a trace keeps when ways are merged: the rolls and rows of one, and the words of several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from rulesdsl import limits
from rulesdsl.engine.unknowns import Open
from rulesdsl.kinds import Value
from rulesdsl.records import new_record

# The descriptions that one way through a chart gives, each with whether it was discarded.
Telling = tuple[tuple[str, bool], ...]
SILENCE: tuple[Telling, ...] = ((),)


class Discarded(str):
    """Words from a roll that was then made again. They are told, but do not name the play."""


class Passage(NamedTuple):
    """In a trace: a stretch that was gone through by several ways at once.

    `steps` are the rolls and rows of the first way, and `tellings` the words of each. A passage
    within those steps holds no open value, so that nothing need look into it until the end.
    """

    steps: tuple[Any, ...]
    tellings: tuple[Telling, ...]


def discarded(entry: object) -> object:
    """An entry of a trace, once its roll has been made again."""
    if type(entry) is Passage:
        tellings = (tuple((word, True) for word, _ in each) for each in entry.tellings)
        return Passage(entry.steps, tuple(tellings))
    return Discarded(entry) if type(entry) is str else entry


def some_of(tellings: Iterable[Telling]) -> tuple[Telling, ...]:
    """Different ones, up to one more than are shown, so that it is known if any are left out."""
    return tuple(islice(dict.fromkeys(tellings), limits.TELLINGS + 1))


def tellings_of(trace: Iterable[object]) -> tuple[Telling, ...]:
    found = SILENCE
    for entry in trace:
        if type(entry) is Passage:
            more = entry.tellings
        elif isinstance(entry, str):
            more = (((str(entry), type(entry) is Discarded),),)
        else:
            continue
        if more != SILENCE:
            found = more if found is SILENCE else some_of(a + b for a in found for b in more)
    return found


def words_of(telling: Telling) -> list[str]:
    return [Discarded(word) if gone else word for word, gone in telling]


def steps_of(trace: Iterable[object], close: Callable[[Open], Value]) -> tuple[Any, ...]:
    """The rolls and rows of a trace, with `close` applied to each open value in them."""
    steps = [
        step
        for entry in trace
        if not isinstance(entry, str)
        for step in (entry.steps if type(entry) is Passage else (entry,))
    ]
    closed = with_values(steps, close)
    return closed if any(Open in map(type, step) for step in closed) else (Passage(closed, ()),)


def with_values(records: Iterable[Any], change: Callable[[Open], Value]) -> tuple[Any, ...]:
    """The same records, with each open value in them changed."""
    return tuple(
        [
            new_record(type(each), [change(v) if type(v) is Open else v for v in each])
            if Open in map(type, each)
            else each
            for each in records
        ]
    )


def unfolded(trace: Iterable[object]) -> Iterator[object]:
    """The entries of a trace, with the steps of each passage in its place."""
    stack = [iter(trace)]
    while stack:
        for entry in stack[-1]:
            if type(entry) is Passage:
                stack.append(iter(entry.steps))
                break
            yield entry
        else:
            stack.pop()
