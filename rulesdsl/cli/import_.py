"""`rulesdsl import`."""

from __future__ import annotations

import os

import click

import rulesdsl
from rulesdsl.cli import options
from rulesdsl.cli.output import complain, say
from rulesdsl.workspace.workspace import Workspace


@click.command("import")
@click.argument("file")
@options.dice_option
@click.option("-o", "--output", metavar="OUT", help="The rules file to write; else it is printed.")
@click.option("--force", is_flag=True, help="Replace OUT if it is there.")
def command(file: str, dice: str | None, output: str | None, force: bool) -> None:
    """Turn a spreadsheet or pasted table into a rules file.

    FILE is CSV, TSV, XLSX, Markdown, plain text or a Foundry VTT RollTable. A chart with faults is
    still written, and the faults are reported.
    """
    text, diagnostics, notes = rulesdsl.import_charts(file, dice=dice)
    if output and os.path.exists(output) and not force:
        raise rulesdsl.RulesError.of(
            "exists", f"{output} is already there", "add --force to replace it"
        )
    complain(diagnostics)
    for note in notes:
        say(note, err=True)
    if output:
        Workspace().overwrite(output, text)
        say(f"Wrote {output}")
    else:
        say(text, nl=False)
