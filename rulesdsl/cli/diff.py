"""`rulesdsl diff`."""

from __future__ import annotations

import click

import rulesdsl
from rulesdsl.analysis.pairs import pairs
from rulesdsl.analysis.reports import as_markdown, as_text
from rulesdsl.cli import options
from rulesdsl.cli.output import complain, say, say_json
from rulesdsl.wording import markdown_text


@click.command("diff")
@click.argument("words", metavar="RULES [RULES] [KEY=VALUE]...", nargs=-1, required=True)
@click.option(
    "--with", "layers", metavar="LAYER", multiple=True, help="A layer for the second side."
)
@click.option(
    "--season", "seasons", metavar="NAME", multiple=True, help="Once for both sides, or twice."
)
@click.option("--chart", "charts", metavar="NAME", multiple=True, help="Compare only this chart.")
@click.option("--each", is_flag=True, help="Show each layer's effect, on top of those before it.")
@click.option("--all", "whole", is_flag=True, help="List every change, not only the biggest.")
@click.option("--markdown", is_flag=True, help="Print Markdown, for a pull request or a forum.")
@options.json_option
def command(
    words: tuple[str, ...],
    layers: tuple[str, ...],
    seasons: tuple[str, ...],
    charts: tuple[str, ...],
    each: bool,
    whole: bool,
    markdown: bool,
    as_json: bool,
) -> None:
    """Compare two rule sets by how they play.

    With one RULES, show what the --with layers change; with none of those, what a manifest or a
    house rule changes in its game. KEY=VALUE narrows the situations.
    """
    targets, given = options.split_words(words, most_names=2)
    if not targets or len(seasons) > 2:
        raise click.UsageError("name one or two RULES, and at most two seasons")
    sections = []
    for title, before, after in pairs(targets, layers, seasons, each):
        complain(after.warnings)
        changes = rulesdsl.diff(before, after, given=dict(given), charts=charts)
        sections.append({"title": title, "changes": [change.to_json() for change in changes]})
        if markdown and not as_json:
            say(f"## {markdown_text(title)}\n\n{as_markdown(changes, whole)}\n")
        elif not as_json:
            say("\n" * (len(sections) > 1) + title, bold=True)
            say(f"\n{as_text(changes, whole)}")
    if as_json:
        say_json(sections[0] | ({"each": sections[1:]} if each else {}))
