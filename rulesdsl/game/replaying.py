"""Opening a saved game: it is read, held against today's rules and cards, and played again."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, Source, Span, fault
from rulesdsl.errors import RulesError, StateError
from rulesdsl.game.provenance import Changes
from rulesdsl.game.saving import MARK, SAVED_FORMAT, result_of
from rulesdsl.game.setup import Setup
from rulesdsl.game.sitting import Sitting
from rulesdsl.game.umpire import with_whole_games
from rulesdsl.loading.ruleset import RuleSet, linked, load
from rulesdsl.schema import schema, violations
from rulesdsl.text import decode, read_source
from rulesdsl.wording import advised, brief, series

_SIGNS = re.compile(rf'"rulesdsl"\s*:\s*"{MARK}"|"seal"\s*:\s*"[0-9a-f]{{8}}"')
_ANOTHER_COPY = "get another copy of the file; this one is left as it is"
_PUT_BACK = "put that back as it was when the game was played, or start a new game"
_MOST_TOLD = 10


def is_saved_game(data: bytes) -> bool:
    """Whether a file is a saved game, or what is left of one."""
    start = b"".join(data[:100].split())
    if len(start) > 4 and b'{"rulesdsl":"savedgame"'.startswith(start):
        return True
    return bool(_SIGNS.search(decode(data) if b"\0" in data[:100] else data.decode("latin-1")))


class SavedGame:
    """A file that fits the schema. Raises StateError, with the place, if it does not."""

    def __init__(self, source: Source) -> None:
        self.source, path = source, source.path
        try:
            self.log: dict[str, Any] = json.loads(source.text)
        except json.JSONDecodeError as error:
            cut = error.pos >= len(source.text.rstrip()) or error.msg.startswith("Unterminated")
            span = Span(source, error.lineno, error.colno, error.lineno, error.colno + 1)
            how = "is cut short here" if cut else f"is not JSON here: {error.msg.lower()}"
            raise StateError.of(
                "damaged-game", f"this saved game {how}", _ANOTHER_COPY, span
            ) from None
        except (RecursionError, ValueError):
            raise self.damaged("this is nested too deep, or has too long a number") from None
        if not isinstance(self.log, dict) or self.log.get("rulesdsl") != MARK:
            message = f"{path} is not a saved game"
            mend = advised("name a file that `game --log` wrote", "open a log that a game saved")
            raise StateError.of("damaged-game", message, mend, Span(source))
        if type(version := self.log.get("format")) is int and version > SAVED_FORMAT:
            message = f"this saved game is in format {version}; this release reads {SAVED_FORMAT}"
            raise StateError.of("format", message, "upgrade rulesdsl", self.place("format"))
        if found := next(violations(self.log, schema("saved-game")), None):
            raise self.damaged(f"{found.message} ({found.help})", *found.path)

    @classmethod
    def at(cls, path: str) -> SavedGame:
        return cls(read_source(path, limits.FILE_BYTES, StateError))

    def place(self, *path: str | int) -> Span:
        """The line of a part, or of one of the answers."""
        text = self.source.text
        key = re.search(rf'"{re.escape(str(path[0]))}"\s*:', text) if path else None
        start = key.start() if key else 0
        if key and path[0] == "answers" and path[1:] and isinstance(path[1], int):
            nth = next(islice(re.finditer(r'\{\s*"', text[start:]), path[1], None), None)
            start += nth.start() if nth else 0
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        return Span(self.source, line, column, line, len(self.source.lines[line - 1]) + 1)

    def damaged(self, message: str, *path: str | int) -> StateError:
        return StateError.of("damaged-game", message, _ANOTHER_COPY, self.place(*path))

    def _located(self, name: str, part: str, mend: str) -> str:
        """Where a file that the game names is now. The name of a game, layer or season stays."""
        if not (name.startswith(".") or os.path.isabs(name)):
            return name
        path = os.path.normpath(os.path.join(os.path.dirname(self.source.path), name))
        if not (os.path.isfile(path) or os.path.isdir(path)):
            message = f"this game was played with {brief(name)}, which is not there"
            raise StateError.of("unreadable", message, mend, self.place(part))
        return path

    def own_rules(self) -> RuleSet:
        rules, path = self.log["rules"], self.source.path
        mend = f"say where the rules are now: rulesdsl game RULES --resume {path}"
        game, *layers = (self._located(e, "rules", mend) for e in (rules["game"], *rules["layers"]))
        return load(game, layers=layers, season=rules["season"])

    def replayed(self, rules: RuleSet, cards: Sequence[str], deck: Sequence[str]) -> Sitting:
        """The game under these rules. Cards and a deck that are not given are those of the rules'
        manifest, or else those that the file names."""
        log, choice, changes = self.log, linked(rules).assembly.choice, Changes()
        order, season = log["rules"]["on"], log["rules"]["season"]
        changes.compare_rules(log["declarations"], order, season, with_whole_games(rules))
        self._refuse(changes)
        mend = "say where they are now, with --cards FILE"
        cards = cards or choice.cards or [self._located(e, "cards", mend) for e in log["cards"]]
        if log["deck"] and not (deck or choice.deck):
            deck = [self._located(log["deck"]["path"], "deck", "say where, with --deck FILE")]
        given = {key: log[key] for key in ("seed", "state", "dice")}
        try:
            setup = Setup(
                rules, log["away"], log["home"], cards=cards, deck=[*deck, None][0], **given
            )
            setup.managed, setup.lineups = log["manage"], log["lineups"]
            changes.compare_cards(log["players"], setup)
            changes.compare_deck(log["deck"] and log["deck"]["dice"], setup.deck)
            self._refuse(changes)
            sitting = Sitting(setup)
        except RulesError as error:
            raise type(error)(map(self._here, error.diagnostics)) from None
        self._answer(sitting, changes)
        if changes.upgrades:
            message = f"the game replays as it was played, though {_listed(changes.upgrades)}"
            at, mend = self.place("rules"), "nothing need be done"
            setup.warnings.append(fault("changed-game", message, at, mend, severity="warning"))
        return sitting

    def _here(self, found: Diagnostic) -> Diagnostic:
        """A fault that has no place of its own is laid to this file."""
        if found.message.startswith("there is no team"):
            message = f"{found.message} in these cards, so they are not the game's"
            return fault("changed-game", message, self.place("cards"), _PUT_BACK)
        return found if found.file else fault(found.code, found.message, self.place(), found.help)

    def _refuse(self, changes: Changes) -> None:
        found = [
            fault("changed-game", f"since {self.source.path} was saved, {text}", span, _PUT_BACK)
            if isinstance(span, Span)
            else fault("changed-game", text, self.place(span), _PUT_BACK)
            for text, span in changes.made[:_MOST_TOLD]
        ]
        if (more := len(changes.made) - _MOST_TOLD) > 0:
            found[-1] = found[-1]._replace(
                message=f"{found[-1].message} (and {more:,} more changes)"
            )
        if found:
            raise StateError(found)

    def _answer(self, sitting: Sitting, changes: Changes) -> None:
        def astray(message: str, *path: str | int) -> StateError:
            if not changes.upgrades:
                return self.damaged(message, *path)
            message += f"; since the game was saved, {_listed(changes.upgrades)}"
            return StateError.of("changed-game", message, _PUT_BACK, self.place(*path))

        for index, reply in enumerate(self.log["answers"]):
            this = f"answer {index + 1}, {brief(reply['answer'])},"
            if sitting.asked is None:
                raise astray(f"{this} comes after the end of the game", "answers", index)
            if (asked := sitting.asked.question.key) != reply["question"]:
                message = f"{this} is for {brief(reply['question'])}, but the game asks `{asked}`"
                raise astray(message, "answers", index)
            try:
                sitting.answer(reply["answer"])
            except RulesError as error:
                why = error.diagnostics[0].message
                raise astray(f"{this} cannot be given: {why}", "answers", index) from None
            if (sitting.replies[-1].when, sitting.replies[-1].seal) != (
                reply["when"],
                reply["seal"],
            ):
                before = "what led up to it" if index else "the seed or the settings"
                message = f"{this} does not fit its seal: it has been changed, or {before} has"
                raise astray(message, "answers", index)
        saved, now = self.log["result"], result_of(sitting)
        if saved != now:
            says, gives = (self._score(each) for each in (saved, now))
            message = f"this says {says}, but its answers give {gives}"
            other = "this does not fit its seal: the seed, the settings or the last answers differ"
            raise astray(message if says != gives else other, "result")

    def _score(self, result: dict[str, Any]) -> str:
        teams = (f"{self.log[side]} {result[side]}" for side in ("away", "home"))
        return f"{', '.join(teams)}, {'final' if result['over'] else 'unfinished'}"


def _listed(changes: Sequence[str]) -> str:
    return series(changes, most=_MOST_TOLD)


def replayed(
    path: str, rules: RuleSet | None, cards: Sequence[str], deck: Sequence[str]
) -> Sitting:
    saved = SavedGame.at(path)
    return saved.replayed(rules or saved.own_rules(), cards, deck)
