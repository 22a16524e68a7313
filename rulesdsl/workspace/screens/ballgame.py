"""A managed game. The page holds its setup and its answers, which are all there is to it."""

from __future__ import annotations

import json
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager

from rulesdsl import limits
from rulesdsl.errors import RulesError, StateError
from rulesdsl.files import within_limit
from rulesdsl.game.boxscore import game_record
from rulesdsl.game.setup import Setup
from rulesdsl.game.sitting import Sitting
from rulesdsl.game.teams import read_teams
from rulesdsl.game.umpire import umpire_for
from rulesdsl.loading.card_files import card_paths
from rulesdsl.loading.ruleset import linked
from rulesdsl.text import text_source
from rulesdsl.wording import percent
from rulesdsl.workspace.screens.request import Json, Request
from rulesdsl.workspace.screens.scoreboard import scoreboard
from rulesdsl.workspace.table_report import Narrator


class _Followed:
    """A game, and how long its record was before each of its answers."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.marks = sitting, [0]

    @property
    def answers(self) -> list[str]:
        return [each.answer for each in self.sitting.replies]

    def answer(self, typed: str) -> None:
        mark = len(self.sitting.game.record or ())
        self.sitting.answer(typed)
        self.marks.append(mark)

    def undo(self) -> None:
        self.sitting.undo()
        self.marks.pop()


def teams(request: Request) -> Json:
    umpire = umpire_for(request.rules, {})
    found = read_teams(umpire.rules).teams
    listed = [{"name": name, "league": each.league} for name, each in sorted(found.items())]
    return {"teams": listed, "note": umpire.note([])}


@contextmanager
def _followed(request: Request) -> Iterator[_Followed]:
    """The game as the page has it. The last one asked about is kept, and need not be replayed."""
    given, answers = request["setup"], request["answers"]
    key = (request.rules, json.dumps(given, sort_keys=True))
    found: _Followed | None = request.kept.take(key)
    if not (found and found.answers == answers):
        parts = {part: given.get(part) for part in ("seed", "manage", "dice", "state")}
        setup = Setup(request.rules, given["away"], given["home"], **parts)
        setup.lineups = given.get("lineups", {})
        found = _Followed(Sitting(setup))
        try:
            for each in answers:
                found.answer(each)
        except RulesError:
            raise _astray() from None
    if request["seal"] not in ("", found.sitting.seal()):
        raise _astray()
    try:
        yield found
    finally:
        request.kept.put(key, found)


def _astray() -> StateError:
    message = "this game no longer plays as it did, since its cards or its rules have changed"
    return StateError.of("changed-game", message, "put them back, or start a new game")


def game(request: Request) -> Json:
    """The game, after any `answer` or `undo`. Its `files` hold it to its first rules."""
    with _followed(request) as found:
        if request.body.get("undo"):
            found.undo()
        elif "answer" in request.body:
            found.answer(request["answer"])
        held = {"answers": found.answers, "seal": found.sitting.seal(), "files": request.texts}
        return held | {"view": scoreboard(Narrator(found.sitting), found.marks[-1])}


def box(request: Request) -> Json:
    from rulesdsl.workspace.games_report import box_tables

    with _followed(request) as found:
        sitting = found.sitting
        tables = box_tables(game_record(sitting.game, sitting.setup.seed), sitting.asked is None)
        lineups = [{"left": left, "rows": rows} for left, rows in Narrator(sitting).lineups()]
        return {"tables": tables[1:], "lineups": lineups}


def advice(request: Request) -> Json:
    """By each choice: the chance of winning for the side that would make it, and if it is best."""
    from rulesdsl.strategy.counsel import counsel
    from rulesdsl.workspace.strategy_report import advice_key, advice_rows

    with _followed(request) as found:
        given, played = counsel(found.sitting), found.sitting.game
        lists = [("offense", given.choices), ("defense", given.defense)]
        lists += [(each.side, each.choices) for each in given.decisions[:1]]
        names = {"offense": played.batting.team.name, "defense": played.fielding.team.name}
    choices = {}
    for side, ranked in lists:
        for each in ranked:
            chance = percent(each.win if side == "offense" else 1 - each.win)
            choices[each.call] = {"text": f"{names[side]} wins {chance}", "best": each is ranked[0]}
    note = f"{advice_key(given)} Later batters are taken to be typical."
    return {"choices": choices, "rows": advice_rows(given), "note": note}


def log(request: Request) -> Json:
    """A saved game, as it would be written at the top of the folder."""
    from rulesdsl.game.saving import log_text

    with _followed(request) as found:
        text = log_text(found.sitting, request.folder.root, request.folder.root)
        return {"name": f"{Narrator(found.sitting).file_stem}.json", "text": text}


def resume(request: Request) -> Json:
    """The setup and answers of a saved game, which has to fit the rules and cards chosen."""
    from rulesdsl.game.replaying import SavedGame

    name = request["name"]
    data = within_limit(name, b64decode(request["data"]), limits.FILE_BYTES)
    saved, choice = SavedGame(text_source(name, data)), linked(request.rules).assembly.choice
    if saved.log["deck"] and not choice.deck:
        message = "this game was played with a deck, and these rules have none"
        raise StateError.of("changed-game", message, "choose the league that it was played in")
    sitting = saved.replayed(request.rules, card_paths(choice, ()), ())
    parts = ("away", "home", "seed", "state", "manage", "dice", "lineups")
    answers = [each.answer for each in sitting.replies]
    return {"setup": {part: saved.log[part] for part in parts}, "answers": answers}
