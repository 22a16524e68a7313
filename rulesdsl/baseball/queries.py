"""What rules can find out about a play. Groups list the lead man first."""

from __future__ import annotations

from rulesdsl.baseball import diamond
from rulesdsl.baseball.diamond import BASES, HOME, OUT, START
from rulesdsl.baseball.field import Field


def outs(field: Field) -> int:
    return field.outs


def side_retired(field: Field) -> bool:
    return field.outs + field.made == 3


def runners_on(field: Field) -> int:
    return len(field.at) - 1


def lead(field: Field) -> str | None:
    man = next(reversed(field.at))
    return None if man == "batter" else man


def lead_on_base(field: Field) -> str | None:
    men = on_base(field)
    return men[0] if men and men[0] != "batter" else None


def next_behind(field: Field, runner: str) -> str | None:
    return next(iter(behind(field, runner)), None)


def base_of(field: Field, runner: str) -> str | None:
    base = field.places().get(runner, OUT)
    return BASES[base] if base > 0 else None


def bases_gained(field: Field, runner: str) -> int:
    return max(0, field.places().get(runner, OUT) - START[runner])


def everyone(field: Field) -> list[str]:
    return [man for man, base in reversed(field.at.items()) if base != OUT]


def runners(field: Field) -> list[str]:
    return [man for man in everyone(field) if man != "batter"]


def others(field: Field) -> list[str]:
    return [man for man in runners(field) if field.at[man] == START[man]]


def forced(field: Field) -> list[str]:
    return [man for man in diamond.forced(field.at) if field.at[man] == START[man]]


def on_base(field: Field) -> list[str]:
    return [man for man, base in reversed(field.places().items()) if 0 < base < HOME]


def behind(field: Field, runner: str) -> list[str]:
    return [man for man in on_base(field) if START[man] < START[runner]]


def is_occupied(field: Field, base: str) -> bool:
    return base in field.at


def is_open(field: Field, base: str) -> bool:
    return base not in field.at


def is_out(field: Field, runner: str) -> bool:
    return field.at.get(runner) == OUT


def is_blocked(field: Field, runner: str) -> bool:
    places = field.places()
    return 0 <= places.get(runner, OUT) < 3 and places[runner] + 1 in places.values()


def is_helped(field: Field, runner: str) -> bool:
    return field.bases_given(runner) > 0
