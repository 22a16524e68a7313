"""The tests that are written in rules files: what they can ask, and when they fail."""

import pytest

import rulesdsl

START = 'layer mine for statis-pro\namend steal_second\n  87  balk\n  88  hold\ntest "It"\n'


def test_plays_chain_and_coverage_lists_the_rest(cli, write):
    lines = (
        "  given first = Cole\n  play steal_second rolling 87\n  play triple\n  expect runs is 1\n"
    )
    output = cli("test", write("mine.rules", START + lines), "--coverage").stdout
    assert "mine.rules:4: 88 hold\n1 row that no test reached\n1 passed" in output


def test_rules_that_do_not_load_fail(write):
    report = rulesdsl.run_tests(write("gap.rules", 'chart c\n  roll d6\n    1  "a"\n'))
    assert (report.passed, [each.code for each in report.faults]) == (False, ["gap"])


def test_a_refusal_leaves_the_situation_for_what_follows(write):
    lines = [
        "given third, outs = 1",
        "play steal_second",
        'expect refusal "no runner"',
        'expect refusal "steal_second is not allowed"',
        "expect outs is 1, third is occupied",
        "play triple",
        "expect runs is 1",
    ]
    report = rulesdsl.run_tests(write("mine.rules", START + "".join(f"  {x}\n" for x in lines)))
    assert [result.failures for result in report.results] == [[]]


@pytest.mark.parametrize(
    ("roll", "expectation", "passes"),
    [
        (48, "first is out", True),
        (48, "not first is out", False),
        (11, "not first is out, second is occupied", True),
        (62, "bases_gained(first) is 2, base_of(first) is third", True),
        (62, "bases_gained(first) is 0", False),
        (48, "gone(first)", True),
    ],
)
def test_a_written_test_can_ask_what_the_play_did(write, roll, expectation, passes):
    text = 'layer mine for statis-pro\nrule gone(runner) = runner is out\ntest "T"\n  given first\n'
    text += f"  play steal_second rolling {roll}\n  expect {expectation}\n"
    assert rulesdsl.run_tests(write("mine.rules", text)).passed is passes
