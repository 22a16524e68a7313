"""The runner of `.rules` files fails when it should."""

import pytest
from rules_files import run
from scenes import ROOT

GAP = 'chart c\n  roll d6{}\n    1-2  "a"\n    4-6  "b"{}\n'
SOUND = "chart c\n  result won{}\n"
TEST = 'test "It"\n  play c\n  expect result is {}\n'


@pytest.fixture
def run_text(write, tmp_path):
    return lambda text: run(tmp_path / write("sample.rules", text))


def test_right_markers_and_tests_pass(run_text):
    assert [each.code for each in run_text(GAP.format("", "  # error: gap"))] == ["gap"]
    assert run_text(SOUND.format("") + TEST.format("won")) == []


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(GAP.format("", "  # error: overlap"), id="wrong code"),
        pytest.param(GAP.format("", "  # warning: gap"), id="wrong severity"),
        pytest.param(GAP.format("  # error: gap", ""), id="misplaced"),
        pytest.param(GAP.format("", "  # error: gap, gap"), id="doubled"),
        pytest.param(GAP.format("", "") + TEST.format("none"), id="missing"),
        pytest.param(GAP.format("", "  # error: gap") + "rule r = x\n", id="one of two missing"),
        pytest.param(SOUND.format("") + TEST.format("won") + "rule r = 1\n", id="unmarked warning"),
        pytest.param(SOUND.format("  # error: gap"), id="no fault"),
    ],
)
def test_a_marker_that_is_not_right_fails(run_text, text):
    with pytest.raises(AssertionError, match="not those marked"):
        run_text(text)


def test_a_file_that_expects_nothing_fails(run_text):
    with pytest.raises(AssertionError, match="neither a marker nor a test"):
        run_text(SOUND.format(""))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(SOUND.format("") + TEST.format("no_change"), id="untrue"),
        pytest.param(GAP.format("", "  # error: gap") + TEST.format("no_change"), id="cannot run"),
    ],
)
def test_a_test_that_does_not_pass_fails(run_text, text):
    with pytest.raises(AssertionError, match="a test failed"):
        run_text(text)


def test_no_snapshot_outlives_its_rules_file():
    kept = list((ROOT / "tests").glob("*/rules/*.txt"))
    assert kept and [path for path in kept if not path.with_suffix(".rules").exists()] == []
