"""`rulesdsl new`."""

from __future__ import annotations

import click

import rulesdsl
from rulesdsl.cli import options
from rulesdsl.cli.output import say


@click.command("new")
@click.argument("name")
@click.option("--for", "game", metavar="GAME", help="The game that a house rule or league is for.")
@click.option("--chart", metavar="NAME", help="The chart, rule or table to start the rule from.")
@click.option("--league", is_flag=True, help="Start a league's folder, not one house rule.")
@options.rules_options
def command(
    name: str,
    game: str | None,
    chart: str | None,
    league: bool,
    layers: tuple[str, ...],
    season: str | None,
) -> None:
    """Start a house rule, or a league.

    With --for, this writes the house rule NAME.rules. With --league, or with no options, it makes
    the folder NAME with a manifest, a first house rule and a CI workflow. The game is Statis Pro
    unless --for names another.
    """
    league = league or not (game or chart or name.endswith(".rules"))
    rules = options.load(game or "statis-pro", layers, season)
    written = rulesdsl.new(name, rules, chart=chart, league=league)
    for path in written:
        say(f"Wrote {path}")
    target = name if league else written[0]
    say(f"Edit it, then run `rulesdsl check {target}`, and `test`, `fmt` and `diff` likewise.")
