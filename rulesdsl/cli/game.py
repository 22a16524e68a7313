"""`rulesdsl game`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import click

import rulesdsl
from rulesdsl.cli import game_options, options
from rulesdsl.cli.output import columns, say, say_json
from rulesdsl.workspace.games_report import (
    balance,
    batting_rows,
    line_score,
    pitching_rows,
)


@click.command("game")
@click.argument("rules")
@click.argument("away")
@click.argument("home")
@click.argument("words", metavar="[KEY=VALUE]...", nargs=-1)
@options.rules_options
@game_options.cards_and_seed
@options.json_option
def command(
    rules: str,
    away: str,
    home: str,
    words: tuple[str, ...],
    layers: tuple[str, ...],
    season: str | None,
    cards: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Play one whole game between two teams, such as SLN and KCA.

    The rules for whole games are a reconstruction. KEY=VALUE sets a value such as a ballpark.
    """
    loaded, state = options.load(rules, layers, season), dict(options.split_words(words, 0)[1])
    game = rulesdsl.play_game(loaded, away, home, cards=cards, seed=seed, state=state)
    if as_json:
        say_json(game._asdict())
        return
    say(f"{game.away['team']} at {game.home['team']}, seed {game.seed}. {game.note}.", bold=True)
    score = (0, 0)
    for (half, inning), plays in groupby(game.plays, lambda play: (play["half"], play["inning"])):
        say(f"\n{half.capitalize()} {inning}", bold=True)
        for play in plays:
            scored = " ({}-{})".format(*play["score"]) if play["score"] != score else ""
            say(f"  {play['text']}{scored}")
            score = play["score"]
    _table(line_score(game))
    for box in (game.away, game.home):
        _table(batting_rows(box))
        say(balance(box))
        _table(pitching_rows(box))


def _table(rows: Sequence[Sequence[object]]) -> None:
    say()
    for index, line in enumerate(
        columns([list(map(str, row)) for row in rows], range(1, len(rows[0])), 0)
    ):
        say(line, bold=None if index else True)
