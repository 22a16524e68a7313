"""`rulesdsl site`."""

from __future__ import annotations

import click

import rulesdsl
from rulesdsl.cli import options
from rulesdsl.cli.output import say
from rulesdsl.workspace.publishing import files_used


@click.command("site")
@click.argument("rules")
@click.option("-o", "--output", metavar="FOLDER", required=True, help="The folder to write in.")
@click.option(
    "--pyodide", metavar="FOLDER", help="Publish this copy of Pyodide, and use no other host."
)
@options.rules_options
def command(
    rules: str, output: str, pyodide: str | None, layers: tuple[str, ...], season: str | None
) -> None:
    """Write a league's web site: its chart book, and the workbench with nothing to install.

    Put the folder on any host that serves plain files. The league's rules and cards are in it, for
    anyone to read.
    """
    loaded = options.load(rules, layers, season)
    rulesdsl.write_site(loaded, output, pyodide=pyodide)
    say(f"Wrote the site in {output}")
    if used := files_used(loaded):
        say("Anyone who can open it can read these files of yours:\n  " + "\n  ".join(used))
    say("To try it, run `python -m http.server` in that folder, and open http://localhost:8000/")
