"""What several commands take: the rules, a chart, and a situation."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

import rulesdsl
from rulesdsl import Question, RuleSet, limits
from rulesdsl.cli.output import complain, say
from rulesdsl.diagnostics import Source
from rulesdsl.files import decode, read_source
from rulesdsl.kinds import INVALID, Kind, spell
from rulesdsl.loading.situations import Situation, situation

F = TypeVar("F", bound=Callable[..., Any])

dice_option = click.option("--dice", metavar="D", help="The dice of a spreadsheet, such as 2d6.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def rules_options(command: F) -> F:
    season = click.option("--season", metavar="NAME", help="The season's set, such as 1955.")
    layers = click.option(
        "--with",
        "layers",
        metavar="LAYER",
        multiple=True,
        help="A layer's name or file; repeatable.",
    )
    return layers(season(command))


def play_options(command: F) -> F:
    state = click.option("--state", metavar="FILE", help="Start from YAML or JSON; - reads a pipe.")
    cards = click.option(
        "--cards", metavar="FILE", help="A roster, so that first=Cole has his ratings."
    )
    words = click.argument("words", metavar="[CHART] [KEY=VALUE]...", nargs=-1)
    return click.argument("rules")(words(rules_options(state(cards(command)))))


def load(rules: str, layers: Sequence[str], season: str | None, dice: str | None = None) -> RuleSet:
    loaded = rulesdsl.load(rules, layers=layers, season=season, dice=dice)
    complain(loaded.warnings)
    for note in loaded.notes:
        say(note, err=True)
    return loaded


def split_words(
    words: Sequence[str], most_names: int = 1
) -> tuple[list[str], list[tuple[str, str]]]:
    """The plain words, and the KEY=VALUE pairs."""
    names = [word for word in words if "=" not in word]
    pairs = [
        (key.strip(), value) for key, _, value in (w.partition("=") for w in words if "=" in w)
    ]
    if len(names) > most_names or not all(key for key, _ in pairs):
        stray = names[most_names] if len(names) > most_names else "="
        raise click.UsageError(f"write {stray!r} as KEY=VALUE with no spaces, such as first.sp=B")
    return names, pairs


def read_situation(
    rules: RuleSet, words: Sequence[str], state_file: str | None, cards: str | None
) -> Situation:
    names, pairs = split_words(words)
    source = None
    if state_file == "-":
        source = Source("standard input", decode(sys.stdin.buffer.read(limits.YAML_BYTES * 4 + 1)))
        if not source.text.strip():
            raise click.UsageError("--state - found nothing to read; did the play before it fail?")
    elif state_file is not None:
        source = read_source(state_file, limits.YAML_BYTES, rulesdsl.StateError)
    found = situation(
        rules, names[0] if names else None, pairs, source, rules.cards(cards) if cards else None
    )
    complain(found.warnings)
    return found


def asker() -> Callable[[Question], Any] | None:
    """On a terminal, whatever a play lacks is asked for."""
    return _prompt if sys.stdin.isatty() and sys.stderr.isatty() else None


def _prompt(question: Question) -> Any:
    kind = Kind("", question.choices)
    default = "" if question.default is None else f" [{spell(question.default)}]"
    while True:
        say(f"{question.text} ({question.hint}){default}: ", err=True, nl=False)
        typed = sys.stdin.readline()
        if not typed:
            raise click.Abort
        if not typed.strip() and default:
            return None
        if kind.read(typed) is not INVALID or (not question.choices and typed.strip()):
            return typed.strip()
        say(f"Type {question.hint}.", err=True)
