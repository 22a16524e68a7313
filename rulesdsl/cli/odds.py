"""`rulesdsl odds`."""

from __future__ import annotations

from fractions import Fraction

import click

from rulesdsl import Outcome
from rulesdsl.analysis.summary import chance, percent, summarise
from rulesdsl.cli import options
from rulesdsl.cli.output import bar, columns, say, say_json


@click.command("odds")
@options.play_options
@options.json_option
def command(
    rules: str,
    words: tuple[str, ...],
    layers: tuple[str, ...],
    season: str | None,
    state: str | None,
    as_json: bool,
) -> None:
    """Give the exact odds of a play.

    KEY=VALUE gives an argument (fielder=LF) or a part of the situation (first.sp=B, outs=2).
    """
    loaded = options.load(rules, layers, season)
    chart, start, args, _ = options.read_situation(loaded, words, state)
    outcomes = loaded.odds(chart, start, args=args, ask=options.asker())
    if as_json:
        say_json({"chart": chart, "outcomes": [outcome.to_json() for outcome in outcomes]})
        return
    say(loaded.describe(chart).title or chart, bold=True)
    _tabulate(outcomes)
    if summary := summarise(loaded, start, outcomes):
        say(f"\n{summary}", fg="cyan")


def _tabulate(outcomes: list[Outcome]) -> None:
    """Each result with its chance, and under it the ways that it comes about."""
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(outcome.result, []).append(outcome)
    totals = {
        result: sum((o.probability for o in ways), Fraction()) for result, ways in groups.items()
    }
    chances = [outcome.probability for outcome in outcomes]
    rows, texts = [], []
    for result in sorted(groups, key=totals.__getitem__, reverse=True):
        total, ways = totals[result], groups[result]
        rows.append((chance(total, chances), percent(total), bar(float(total))))
        texts.append(
            result if len(ways) > 1 or ways[0].text == result else f"{result}: {ways[0].text}"
        )
        for way in ways if len(ways) > 1 else ():
            rows.append(("", "", ""))
            texts.append(f"  {chance(way.probability, chances)} {way.text}")
    for line in columns(
        [(*row, text) for row, text in zip(rows, texts, strict=True)], right=(0, 1)
    ):
        say(line)
