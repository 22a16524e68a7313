"""The formatter lays rules out, and keeps their meaning and comments."""

import random
import re

from agreement.generator import Writer
from hypothesis import given, settings
from hypothesis import strategies as st
from layouts import TIDY, UNTIDY

import rulesdsl
from rulesdsl.diagnostics import Source
from rulesdsl.syntax.nodes import shape
from rulesdsl.syntax.parser import parse


def test_the_layout():
    assert rulesdsl.format_rules(UNTIDY) == TIDY


@settings(max_examples=120)
@given(st.integers(0, 10**6))
def test_meaning_and_comments_are_kept_and_a_second_run_changes_nothing(seed):
    rng, lines = random.Random(seed), []
    for number, line in enumerate(Writer(rng).rules().splitlines()):
        lines += rng.choice(([], [], [""], [f"{' ' * rng.randrange(9)}# own {number}"]))
        lines.append(line + rng.choice(("", "", f" # beside {number}")))
    text = "\n".join(lines)
    formatted = rulesdsl.format_rules(text)
    assert shape(parse(Source("", formatted))[0]) == shape(parse(Source("", text))[0])
    assert re.findall("#.*", formatted) == re.findall("#.*", text)
    assert rulesdsl.format_rules(formatted) == formatted
