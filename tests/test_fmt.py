import random
import re

from agreement.generator import Writer
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesdsl
from rulesdsl.diagnostics import Source
from rulesdsl.syntax.nodes import shape
from rulesdsl.syntax.parser import parse

UNTIDY = """# top
chart   c( n:1 or 2 )   "T"   # beside


   # above
   roll d6 by n
      |1|2|
      |1-5|1,2|result a;result b "x # y"
      |6|3 to 6|   "z"
rule r =
     if yes: 1   # first
     else: 2
"""
TIDY = """# top
chart c(n: 1 or 2) "T"  # beside

  # above
  roll d6 by n
    | 1   | 2      |
    | 1-5 | 1, 2   | result a; result b  "x # y"
    | 6   | 3 to 6 | "z"

rule r =
  if yes: 1  # first
  else: 2
"""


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


def test_the_command(cli, write, tmp_path):
    name = write("a.rules", UNTIDY.replace("\n", "\r\n"))
    cli("fmt", "--check", name, status=1)
    assert (tmp_path / name).read_bytes() == UNTIDY.replace("\n", "\r\n").encode()
    cli("fmt", ".")
    assert (tmp_path / name).read_bytes() == TIDY.replace("\n", "\r\n").encode()
    cli("fmt", "--check", name)
    assert "bad.rules:1" in cli("fmt", write("bad.rules", "chart  (\n"), status=2).stderr
    assert (tmp_path / "bad.rules").read_text() == "chart  (\n"
