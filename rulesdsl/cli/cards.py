"""`rulesdsl cards`."""

from __future__ import annotations

import os

import click

import rulesdsl
from rulesdsl.cli.output import say


@click.command("cards")
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@click.option(
    "--year", type=click.IntRange(1901), required=True, metavar="Y", help="1901 or later."
)
@click.option("-o", "--output", metavar="OUT", required=True, help="The CSV file to write.")
@click.option("--force", is_flag=True, help="Replace OUT if it is there.")
def command(folder: str, year: int, output: str, force: bool) -> None:
    """Make a season's Statis Pro cards from a folder of the Lahman database's CSV files.

    The method is a reconstruction: these are not the publisher's cards.
    """
    if os.path.exists(output) and not force:
        raise rulesdsl.RulesError.of(
            "exists", f"{output} is already there", "add --force to replace it"
        )
    say(f"Wrote {rulesdsl.make_cards(folder, year, output):,} cards to {output}")
