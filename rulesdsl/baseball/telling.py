"""A settled play for people and programs: sentences, event dictionaries, a picture of the bases."""

from __future__ import annotations

from collections.abc import Sequence

from rulesdsl.baseball.diamond import BASES, FIELDERS, HOME, MEN, OUT, START, Places, the
from rulesdsl.baseball.events import BaseballEvent
from rulesdsl.engine.run import PublicEvent, State
from rulesdsl.wording import count

POSITIONS = {
    "P": "the pitcher",
    "C": "the catcher",
    "1B": "the first baseman",
    "2B": "the second baseman",
    "3B": "the third baseman",
    "SS": "the shortstop",
    "LF": "the left fielder",
    "CF": "the center fielder",
    "RF": "the right fielder",
}
_FIELDS = {"LF": " to left", "CF": " to center", "RF": " to right"}
_HITS = ("singles", "doubles", "triples", "homers")
_OUTS = {
    "caught_stealing": "is caught stealing",
    "pickoff": "is picked off",
    "strikeout": "strikes out",
}
_BATTED = {
    "ground_out": "grounds out",
    "fly_out": "flies out",
    "sacrifice_fly": "flies out",
    "pop_out": "pops out",
    "foul_out": "fouls out",
    "line_out": "lines out",
}
_REACHES = {"walk": "walks", "hit_by_pitch": "is hit by the pitch"}
_CREDITS = ("sacrifice", "sacrifice_fly", "fielders_choice")
_MARKS = {"fielders_choice": "Fielder's choice", "added_out": "An out is added"}


def _name(state: State, man: str) -> object:
    player = state.get(man)
    return player.get("name") if player else None


def public_events(events: Sequence[BaseballEvent], state: State) -> list[PublicEvent]:
    found: list[PublicEvent] = []
    for event in events:
        name, who, by, bases, _ = event
        if not who:
            found.append({"type": name})
        elif name == "error":
            found.append({"type": name, "position": who})
        else:
            player = state.get(who)
            found.append({"type": name, "player": player.get("name") if player else None})
            if name == "out":
                found[-1]["by"] = by
            elif name == "hit":
                found[-1]["bases"] = bases
    return found


def _route(by: str | None, manner: str) -> str:
    if not by or "-" in by:
        return f", {by}" if by else ""
    return f"{', by' if manner.startswith('is ') else ' to'} {POSITIONS[FIELDERS[int(by) - 1]]}"


def sentences(events: Sequence[BaseballEvent], at: Places, state: State, result: str) -> list[str]:
    def who(man: str) -> str:
        return str(_name(state, man) or the(man).capitalize())

    said: list[str] = []
    events = sorted(events, key=lambda event: event.name in _CREDITS)
    told = {man: START[man] for man in at}
    manner = "is out"
    for event in events:
        kind, man = event.name, event.who
        if kind in _OUTS:
            manner = _OUTS[kind]
        elif kind == "out":
            if man == "batter" and result in _BATTED:
                manner = _BATTED[result]
            said.append(f"{who(man)} {manner}{_route(event.by, manner)}")
            manner = "is out"
        elif kind == "hit":
            said.append(
                f"{who('batter')} {_HITS[event.bases - 1]}{_FIELDS.get(event.fielder or '', '')}"
            )
            told["batter"] = event.bases
        elif kind == "steal":
            told[man] = min(HOME, told[man] + 1)
            said.append(f"{who(man)} steals {BASES[told[man]]}")
        elif kind in _REACHES:
            said.append(f"{who('batter')} {_REACHES[kind]}")
            told["batter"] = 1
        elif kind == "error":
            said.append(f"Error on {POSITIONS[man]}")
        elif kind == "placed":
            said.append(f"{_name(state, man) or 'A runner'} is placed on {man}")
        elif kind != "run":
            said.append(_MARKS.get(kind, kind.replace("_", " ").capitalize()))
    for man, base in reversed(at.items()):
        if base not in (OUT, told[man]):
            goes = "reaches" if man == "batter" else "goes to"
            said.append(f"{who(man)} {'scores' if base == HOME else f'{goes} {BASES[base]}'}")
    return said


def picture(state: State) -> list[str]:
    """The bases in a phrase, then the outs and runs."""
    names = [(base, _name(state, base)) for base in MEN[1:] if state.get(base) is not None]
    bases = ", ".join(f"{name} on {base}" if name else f"on {base}" for base, name in names)
    if names and not names[0][1]:
        several = len(names) > 1 and not names[1][1]
        bases = f"{'Runners' if several else 'Runner'} {bases}"
    return [bases or "Bases empty", f"{state['outs']} out", count(state["runs"], "run")]


def summary(before: State, after: State, events: Sequence[PublicEvent]) -> dict[str, int]:
    kinds = [event["type"] for event in events]
    out = "out" in kinds or "added_out" in kinds
    moved = any(before.get(base) != after.get(base) for base in MEN[1:]) or bool(kinds)
    measures = {"safe": moved and not out, "out": out, "no move": not moved}
    return measures | {"runs": kinds.count("run")}
