"""`rulesdsl check`."""

from __future__ import annotations

import click

from rulesdsl.cli import options
from rulesdsl.cli.output import complain, say, say_json
from rulesdsl.workspace.check_report import annotation, sarif, summary
from rulesdsl.workspace.workspace import Workspace


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "github", "sarif"]), default="text"
)
@options.rules_options
@options.dice_option
def command(
    paths: tuple[str, ...],
    strict: bool,
    form: str,
    layers: tuple[str, ...],
    season: str | None,
    dice: str | None,
) -> None:
    """Find every fault in rules files, spreadsheets, folders and manifests.

    Each chart is played in every situation, with every rating and roll. --with and --season add
    one more combination to those that are checked.
    """
    checked = Workspace(dice=dice).check(paths, layers, season)
    found = checked.diagnostics
    if form == "json":
        say_json({"diagnostics": [each.to_json() for each in found]})
    elif form == "sarif":
        say_json(sarif(found))
    elif form == "github":
        for each in found:
            say(annotation(each))
    else:
        complain(found, err=False)
        if found:
            say()
    say("\n".join([*checked.notes, summary(checked)]), err=form != "text")
    if any(strict or each.severity == "error" for each in found):
        raise SystemExit(1)
