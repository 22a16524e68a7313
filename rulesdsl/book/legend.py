"""The key to the book: how to read it, how to roll its dice, and its ratings and settings."""

from __future__ import annotations

from collections.abc import Sequence

from rulesdsl.book.authorship import Authorship
from rulesdsl.book.elements import Line, Section
from rulesdsl.book.grids import describe_dice
from rulesdsl.book.prose import plain_name, rating_name
from rulesdsl.kinds import Kind, spell
from rulesdsl.link import model as m
from rulesdsl.link.layers import Part
from rulesdsl.loading.documents import declared_names
from rulesdsl.syntax import nodes as n
from rulesdsl.vocabulary import REQUIRED, Stored
from rulesdsl.wording import series

_READING = (
    "Do the steps in order. After “see” or “play”, come back and carry on. An “if” reaches to the"
    " next full stop, or over what is set in or in braces after it.",
    "Each “a roll of” is a fresh roll, and so is each use of a rule that has one. “The roll” is the"
    " one that a step said to keep, or that was brought to the rule. The"
    " percentage beside a roll is its chance on the plain dice.",
)
_HOOKS = "A rule that comes before or after something is not set off again by its own steps."


def values_of(kind: Kind) -> str:
    if kind.pattern:
        return kind.name
    if kind.ranked:
        return f"{plain_name(', '.join(map(spell, kind.given)))}, best first"
    # On digit dice 11 comes next after 6, but 1-66 would read as every number between.
    single = [value for value in kind.given if kind.digits and value in range(10)]
    listed = kind.runs(single) + kind.runs(value for value in kind.given if value not in single)
    return plain_name(series(listed, "or", len(listed)))


def _stored(stored: Stored) -> str:
    if stored.dice:
        return f"a card that gives, for each roll of {stored.dice.name}, {values_of(stored.kind)}"
    usual = "" if stored.default is REQUIRED else f"; normally {plain_name(spell(stored.default))}"
    return values_of(stored.kind) + usual


def entry(name: str, program: m.Program) -> tuple[str, str] | None:
    """The heading that a name of dice, a rating or the like goes under, and its line there."""
    if name in program.dice:
        return "Dice", f"{plain_name(name)}: {describe_dice(program.dice[name])}."
    if name in program.ratings:
        shown = plain_name(name) if program.ratings[name].dice else rating_name(name)
        return "Ratings", f"{shown}: {_stored(program.ratings[name])}."
    for heading, declared in (("Keep track of", program.state), ("Lists", program.kinds)):
        if name in declared:
            return heading, f"{plain_name(name)}: {_stored(declared[name])}."
    return None


def legend(authorship: Authorship, parts: Sequence[Part]) -> list[Section]:
    program = authorship.program
    written: dict[str, list[tuple[n.Declaration, str]]] = {}
    for part in parts:
        for node in part.declarations:
            changed = [node.name] if isinstance(node, (n.Amend, n.Chart)) else []
            for word in declared_names(node) or changed:
                written.setdefault(word.text, []).append((node, part.layer))
    headings: dict[str, list[Line]] = {"Dice": [], "Ratings": [], "Keep track of": [], "Lists": []}
    for name, declarations in written.items():
        if found := entry(name, program):
            marks = authorship.ordered(layer for _, layer in declarations)
            declares = tuple(
                place for node, _ in declarations for place in authorship.place_of(node)
            )
            headings[found[0]].append(Line(found[1], marks=marks, declares=declares))
    hooks = [_HOOKS] if program.hooks or program.roll_hooks else []
    reading = tuple(map(Line, (*_READING, *hooks, *program.vocabulary.phrases.reading)))
    listed = [Section(title, "rule", tuple(lines)) for title, lines in headings.items() if lines]
    return [Section("How to read this book", "chapter", reading), *listed]
