"""Saved games, each held to its league's rules, cards and deck, and played again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from rulesdsl.checker.card_sheets import leagues_around
from rulesdsl.checker.targets import Targets
from rulesdsl.diagnostics import Diagnostic, fault
from rulesdsl.errors import RulesError
from rulesdsl.files import is_shipped
from rulesdsl.game.replaying import SavedGame
from rulesdsl.game.sitting import Sitting
from rulesdsl.game.table import LEAVE, LEAVE_ALL
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.choice import Choice
from rulesdsl.loading.ruleset import RuleSet
from rulesdsl.wording import capital, count, series

_REPLAY = "play the game again under the league's rules, or check it against those it was played by"


def game_verdicts(targets: Targets) -> Iterator[tuple[list[Diagnostic], str]]:
    """For each saved game, its faults; and if it is sound, a note of what was found.

    Its league is one whose manifest is being checked, or else the nearest `league.yaml`. With
    several, it has to fit one. With none, it is held to the files that it names.
    """
    loaded = cache(lambda choice: RuleSet(assemble(choice)))
    for path in targets.saved_games:
        try:
            saved = SavedGame.at(path)
        except RulesError as error:
            yield error.diagnostics, ""
            continue
        failures = []
        leagues: Sequence[Choice | None] = leagues_around(path, targets) or [None]
        for league in leagues:
            try:
                sitting = saved.replayed(loaded(league) if league else saved.own_rules(), (), ())
            except RulesError as error:
                failures.append([_against(each, league) for each in error.diagnostics])
                continue
            yield (
                list(_unvouched(saved, sitting, league)) if league else [],
                _note(path, sitting, league),
            )
            break
        else:
            yield min(failures, key=len), ""


def _against(found: Diagnostic, league: Choice | None) -> Diagnostic:
    if not league or found.code != "changed-game":
        return found
    message = f"not played under {league.words[0]} as it is now: {found.message}"
    return found._replace(message=message, help=_REPLAY)


def _unvouched(saved: SavedGame, sitting: Sitting, league: Choice) -> Iterator[Diagnostic]:
    """Whatever a game was given that its league's manifest does not name can change how it
    plays."""
    setup = sitting.setup
    own_cards = [path for path in setup.cards.paths if not (league.cards or is_shipped(path))]
    own_deck = [setup.deck.path] if setup.deck and not league.deck else []
    for part, given, mend in (
        ("state", [f"{k}={v}" for k, v in setup.state.items()], "set it in a layer with `replace`"),
        ("cards", own_cards, "name them under `cards` in the manifest"),
        ("deck", own_deck, "name it as the `deck` in the manifest"),
    ):
        if given:
            message = f"this game was played with {series(given)}, which is not the league's"
            at, mend = saved.place(part), f"if the league allows that, {mend}"
            yield fault("changed-game", message, at, mend, severity="warning")


def _note(path: str, sitting: Sitting, league: Choice | None) -> str:
    setup = sitting.setup
    score = ", ".join(f"{side.team.name} {side.runs}" for side in sitting.game.sides)
    stands = "final" if sitting.asked is None else f"unfinished ({sitting.when})"
    under = league.words[0] if league else "the rules that it names, since no league was found"
    notes = [f"{path}: {score}, {stands}. It was played under {under}."]
    rolls = (each.answer for each in sitting.replies if each.question == "dice")
    if typed := sum(each not in (LEAVE, LEAVE_ALL) for each in rolls):
        notes.append(f"The players typed {count(typed, 'roll')}, which nothing can verify.")
    upgraded = (each for each in setup.warnings if each.code == "changed-game")
    return " ".join([*notes, *(f"{capital(e.message)}." for e in upgraded)])
