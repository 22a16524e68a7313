"""Rules that pass `check` cannot fail at the table, and what `check` reports really happens.

The second route here is brute force: every situation and rating, played out with exact odds.
"""

import random
import shlex
from itertools import product

import pytest
from generated import Writer
from scenes import ALL_BASES, scene

import rulesdsl
from rulesdsl import CheckError, IllegalPlay, StateError


def fails_at_the_table(rules):
    for chart, on, outs in product(rules.charts, ALL_BASES, range(3)):
        for sp, lead, arm, tries in product("ABC", "AB" if "F" in on else "A", (1, 2, 3), range(3)):
            state = scene(on, outs, B={"sp": sp}, F={"sp": lead}, C={"arm": arm}, tries=tries)
            try:
                assert sum(outcome.probability for outcome in rules.odds(chart, state)) == 1
            except CheckError:
                return True
            except IllegalPlay:
                try:
                    rules.roll(chart, state, dice=[])
                except StateError:
                    return True
                except IllegalPlay:
                    pass
    return False


@pytest.mark.parametrize("seed", range(8))
def test_check_agrees_with_brute_force(cli, write, seed):
    verdicts = set()
    for number in range(8):
        text = Writer(random.Random(seed * 100 + number)).rules()
        faults = [f for f in rulesdsl.check(write("g.rules", text)) if f.severity == "error"]
        verdicts.add(bool(faults))
        if not faults:
            assert not fails_at_the_table(rulesdsl.load("g.rules")), text
        for fault in faults:
            assert fault.command, text
            shown = cli(*shlex.split(fault.command)[1:], status=2).stderr
            expected = {"late-refusal": ["illegal-play"], "endless": ["endless", "missing-roll"]}
            assert any(f"[{code}]" in shown for code in expected.get(fault.code, [fault.code])), (
                text
            )
    assert True in verdicts
