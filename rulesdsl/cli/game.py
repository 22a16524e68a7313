"""`rulesdsl game`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import click

import rulesdsl
from rulesdsl.cli import game_options, options
from rulesdsl.cli.output import columns, say, say_json
from rulesdsl.workspace.games_report import BoxScore

_BATTING = {
    "AB": "ab",
    "R": "runs",
    "H": "hits",
    "RBI": "rbi",
    "HR": "home_runs",
    "BB": "walks",
    "SO": "strikeouts",
    "SB": "steals",
}
_PITCHING = {"H": "hits", "R": "runs", "HR": "home_runs", "BB": "walks", "SO": "strikeouts"}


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
    innings = range(len(game.away["innings"]))
    rows = [["", *(index + 1 for index in innings), "", "R", "H", "E"]]
    for box in (game.away, game.home):
        runs = [*box["innings"], "x"][: len(innings)]
        rows.append([box["team"], *runs, "", box["runs"], box["hits"], box["errors"]])
    _table(rows)
    for box in (game.away, game.home):
        _box_score(box)


def _table(rows: Sequence[Sequence[object]]) -> None:
    say()
    for index, line in enumerate(
        columns([list(map(str, row)) for row in rows], range(1, len(rows[0])), 0)
    ):
        say(line, bold=None if index else True)


def _box_score(box: BoxScore) -> None:
    lines = [
        [f"{m['name']}, {m['position']}", *(m[key] for key in _BATTING.values())]
        for m in box["batting"]
    ]
    totals = [sum(man[key] for man in box["batting"]) for key in _BATTING.values()]
    _table([[box["team"], *_BATTING], *lines, ["Totals", *totals]])
    placed = f" + {box['placed']} placed" if box["placed"] else ""
    say(f"{box['plate_appearances']} plate appearances{placed} = {box['outs']} outs", nl=False)
    say(f" + {box['runs']} runs + {box['left_on_base']} left on base")
    lines = [
        [
            man["name"],
            "{}.{}".format(*divmod(man["outs"], 3)),
            *(man[key] for key in _PITCHING.values()),
        ]
        for man in box["pitching"]
    ]
    _table([["Pitching", "IP", *_PITCHING], *lines])
