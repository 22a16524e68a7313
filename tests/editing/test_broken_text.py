"""No text, however broken, and no place in it, makes the service fail."""

import os
import random
from contextlib import suppress

import pytest
from scenes import ROOT

import rulesdsl
from rulesdsl.editing.shelf import Shelf
from rulesdsl.editing.typed import TypedText, units
from rulesdsl.syntax.parser import parse
from rulesdsl.workspace.language import Point

SAMPLES = [*sorted(ROOT.glob("examples/**/*.rules")), *sorted(ROOT.glob("examples/leagues/*"))]
PIECES = [
    *'()|"#.,:;=-\t\n\r\0😀\u0301\ud83dǂ',
    "\n  ",
    " if ",
    " is ",
    "\nlayer ",
    "\nwith ",
    "roll ",
]
ROUNDS = int(os.environ.get("RULESDSL_ROUNDS", "12"))


def spoilt(text, dice):
    """The text after some slips, and the place of the last."""
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(text) + 1)
        rest = text[at:]
        text = text[:at] + dice.choice(
            [
                dice.choice(PIECES) + rest,
                rest[dice.randint(1, 12) :],
                "\n" + rest.partition("\n")[2],
                dice.choice(text.split() or [""]) + " " + rest,
                rest,
                "",
            ]
        )
    lines = TypedText(text[:at]).lines
    return text, Point(len(lines) - 1, units(lines[-1]))


@pytest.mark.parametrize("seed", range(4))
def test_every_question_is_answered(typing, seed):
    dice = random.Random(seed)
    for _ in range(ROUNDS):
        sample = dice.choice(SAMPLES)
        text, point = spoilt(sample.read_text(), dice)
        name = "league.yaml" if sample.suffix == ".yaml" else sample.name
        opened = typing(text, name)
        service, path, lines = opened.service, opened.path, TypedText(text).lines
        extents = [each.extent for each in (*opened.faults(), *(opened.colours() or ()))]
        extents += [each.whole for each in opened.contents() or ()]
        opened.formatting()
        for at in (point, Point(dice.randrange(len(lines) + 2), dice.randrange(60))):
            service.signature(path, at), service.definition(path, at), service.references(path, at)
            answers = service.hover(path, at), service.suggestions(path, at)
            extents += [each.extent for each in answers if each]
            with suppress(rulesdsl.RulesError):
                service.renamed(path, at, "fresh")
        for start, end in extents:
            assert start <= end and end.character <= units(lines[end.line]), text


def test_a_draft_read_from_memory_is_as_if_it_were_read_afresh():
    dice, shelf = random.Random(1), Shelf()
    sample = (ROOT / "examples/house-rules/park-effects.rules").read_text()
    for _ in range(40):
        data = spoilt(sample, dice)[0].replace("\0", "").encode("utf-8-sig", "replace")
        document = shelf.document("a.rules", data, is_draft=True)
        assert (document.declarations, document.faults) == tuple(parse(document.source))
