"""A `rulesdsl roll` command that takes the path that a proof is on."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from rulesdsl.checker.proof_feed import ProofFeed
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.run import Run
from rulesdsl.engine.unknowns import Open, sample
from rulesdsl.kinds import Value, spell


def _quoted(word: str) -> str:
    """Double quotes where they will do, since Windows knows no others."""
    if shlex.quote(word) == word:
        return word
    return f'"{word}"' if re.fullmatch(r"[\w ,.()=/:-]*", word) else shlex.quote(word)


def command(words: Sequence[str], feed: ProofFeed, run: Run) -> str:
    defaults = {need.name: need.default for need in feed.chart.arguments}
    settings: dict[str, Value] = {}
    for name, (first, *rest) in feed.told.items():
        # A question that has to be answered in two ways is left out, and so gets asked.
        fitting = [
            v for v in first.unknown.values if all(v in each.unknown.values for each in rest)
        ]
        if fitting and defaults.get(name, ...) not in fitting:
            settings[name] = fitting[0]
    for key, need in feed.needs.items():
        if need.default not in feed.given[key].unknown.values:
            settings[need.name] = sample(feed.given[key])
    settings |= {card.name: _card(card, feed.readings) for card in feed.cards.values()}
    for key, value in (feed.situation or {}).items():
        if value != 0 and not any(name.startswith(f"{key}.") for name in settings):
            settings[key] = True if isinstance(value, dict) else value
    parts = [f"{name}={spell(value)}" for name, value in settings.items()]
    if run.rolls:
        parts.append("--dice=" + ",".join(spell(sample(roll)) for roll in run.rolls))
    return " ".join(
        map(_quoted, ["rulesdsl", "roll", words[0], feed.chart.name, *parts, *words[1:]])
    )


def caveat(feed: ProofFeed) -> str:
    """KEY=VALUE cannot tell apart an argument, a question and a state value with one name."""
    chart = feed.chart
    arguments = {each.name for each in chart.body.parameters}
    twice = arguments & chart.reach.questions.keys()
    twice |= chart.keys & {need.name for need in feed.needs.values()}
    note = " (The command may not show it, as `{}` names two things. Rename one.)"
    return note.format(min(twice)) if twice else ""


def _card(card: Need, readings: Sequence[tuple[Need, Value, Open]]) -> str:
    """A card that gives what was read on it, and the first of those results on every other roll."""
    assert card.dice
    read = {sample(face): sample(result) for need, face, result in readings if need.key == card.key}
    faces = dict.fromkeys(card.dice.values, next(iter(read.values()), card.kind.values[0])) | read
    return ", ".join(
        f"{result} {run}"
        for result in dict.fromkeys(faces.values())
        for run in card.dice.runs(face for face in faces if faces[face] == result)
    )
