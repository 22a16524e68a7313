"""States as people give them: in a file, or as KEY=VALUE words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from rulesdsl.diagnostics import Diagnostic, Source, fault
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.run import State
from rulesdsl.errors import StateError
from rulesdsl.kinds import INVALID
from rulesdsl.link.model import Program
from rulesdsl.schema import schema
from rulesdsl.vocabulary import REQUIRED, Stored
from rulesdsl.wording import brief, nearest

_NOBODY = ("", "none", "null", "no", "empty", "open")
_SOMEBODY = ("yes", "occupied")


def declared_state(program: Program) -> dict[str, Stored]:
    vocabulary = program.vocabulary
    return {
        **{each.name: each for each in vocabulary.situation},
        **vocabulary.stored,
        **program.state,
        **program.recalled,
    }


def state_schema(program: Program) -> dict[str, Any]:
    """The general schema of a state, narrowed to the players and ratings of these rules."""
    derived = schema("state")
    del derived["$id"]
    derived["properties"] = {name: _schema(each) for name, each in declared_state(program).items()}
    derived["properties"] |= {who: {"$ref": "#/$defs/player"} for who in program.people}
    ratings = {name: _schema(each) for name, each in program.ratings.items()}
    derived["$defs"]["player"]["properties"] |= ratings
    return derived


def _schema(stored: Stored) -> Mapping[str, object]:
    if stored.tally:
        return {
            "type": ["integer", "null"],
            "minimum": 0,
            "default": stored.default,
            "description": "a whole number, 0 or more",
        }
    if stored.dice or stored.kind.pattern:
        return {"type": ["string", "null"], "description": "text"}
    found: dict[str, object] = {
        "enum": [*stored.kind.given, None],
        "description": stored.kind.describe(),
    }
    return found if stored.default is REQUIRED else found | {"default": stored.default}


def _tidy(values: Mapping[str, object], declared: Mapping[str, Stored]) -> State:
    """Each value in its exact form. One that has none is left for the schema to report."""
    tidied = dict(values)
    for name, typed in values.items():
        if name in declared and not declared[name].dice:
            value = None if typed == "" else declared[name].kind.read(typed)
            tidied[name] = typed if value is INVALID else value
    return tidied


def read_state(source: Source, program: Program) -> State:
    """A state from YAML or JSON, which may be the whole output of `roll --json`."""
    from rulesdsl.loading.placed_data import Data
    from rulesdsl.loading.yaml_data import read_data

    state, spans = read_data(source, StateError)
    if isinstance(state, dict) and {"chart", "result", "state"} <= state.keys():
        state = state["state"]
        spans = {path[1:]: span for path, span in spans.items() if path[:1] == ("state",)}
    state = {} if state is None else state
    if isinstance(state, dict):
        state = _tidy(state, declared_state(program))
        for who in state.keys() & set(program.people):
            if isinstance(state[who], str):
                state[who] = _player(state[who], None)
            elif isinstance(state[who], dict):
                state[who] = _tidy(state[who], program.ratings)
    Data(state, spans).validate(state_schema(program), StateError)
    return state  # type: ignore[no-any-return]


def _player(typed: str, old: Mapping[str, object] | None) -> dict[str, object] | None:
    if typed.strip().casefold() in _NOBODY:
        return None
    return {**(old or {}), **({} if typed.casefold() in _SOMEBODY else {"name": typed})}


def _cased(name: str, known: Iterable[str]) -> str:
    names = list(known)
    return name if name in names else next((k for k in names if k.lower() == name.lower()), name)


def apply_setting(state: State, key: str, typed: str, program: Program) -> State:
    """The state with one setting applied: `player.rating=VALUE`, `value=VALUE` or `player=NAME`."""
    declared = declared_state(program)
    head, dot, name = (key, "", "") if key in declared else key.partition(".")
    head = _cased(head, [*program.people, *declared])
    if not dot and head in program.people:
        return {**state, head: _player(typed, state.get(head))}
    if not dot:
        return {**state, head: _value(None, typed, declared.get(head))}
    player = state.get(head) or {}
    if head in declared or not isinstance(player, Mapping):
        raise StateError.of("bad-value", f"{head} has no ratings", f"write {head}=VALUE")
    name = _cased(name, [*program.ratings, "name"])
    return {**state, head: {**player, name: _value(head, typed, program.ratings.get(name))}}


def _value(who: str | None, typed: str, stored: Stored | None) -> object:
    if stored is None:
        return typed
    return Need.of(who, stored).read(typed) if typed != "" or stored.dice else None


def likely_slips(
    state: State, program: Program, arguments: Iterable[str], elsewhere: Mapping[str, list[str]]
) -> list[Diagnostic]:
    """Warnings for keys that the rules do not know but nearly do."""
    known = [*declared_state(program), *program.people]
    checks = [(key, "", known + list(arguments)) for key in state if key not in known]
    for who in program.people:
        ratings = [*program.ratings, "name"]
        player = state.get(who) or {}
        checks += [(key, f"{who}.", ratings) for key in player if key not in ratings]
    slips = []
    for key, owner, names in checks:
        match = nearest(str(key), names)
        mend = f"did you mean {owner}{match}?" if match else ""
        if match == key:
            mend = f"it is an argument, so give it on the command line: {key}=VALUE"
        if key in elsewhere:
            mend = f"add --with {elsewhere[key][0]}" if not owner else ""
        elif not owner and key in program.ratings:
            mend = f"say whose it is, as in {program.people[0]}.{key}" if program.people else ""
        if mend:
            message = f"these rules do not use {brief(owner + str(key))}"
            slips.append(fault("unused-key", message, None, mend, severity="warning"))
    return slips
