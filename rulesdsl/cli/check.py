"""`rulesdsl check`."""

from __future__ import annotations

import click

from rulesdsl.checker.check import Checked, run_checks
from rulesdsl.checker.formats import annotation, sarif
from rulesdsl.cli import options
from rulesdsl.cli.output import complain, say, say_json
from rulesdsl.loading.library import Library
from rulesdsl.wording import count, series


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
    checked = run_checks(list(paths), list(layers), season, Library(dice=dice))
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
    lines = [""] * (form == "text" and bool(found)) + [*checked.notes, _summary(checked)]
    say("\n".join(lines), err=form != "text")
    if any(strict or each.severity == "error" for each in found):
        raise SystemExit(1)


def _summary(checked: Checked) -> str:
    severities = [each.severity for each in checked.diagnostics]
    counts = [
        count(severities.count(name), name) for name in ("error", "warning") if name in severities
    ]
    passed = (
        f", and passed over {count(checked.passed_over, 'other')}" if checked.passed_over else ""
    )
    scope = f"{count(checked.files, 'file')} in {count(checked.rule_sets, 'rule set')}"
    return f"Checked {scope}{passed}: {series(counts) or 'no faults'}."
