"""Long chains of rolls: exact, at a cost that follows the states. icepool gives the chances."""

from fractions import Fraction

import icepool
import pytest

import rulesdsl
from rulesdsl import CheckError, limits
from rulesdsl.engine.odds import OddsFeed, ways
from rulesdsl.loading.ruleset import linked

d6, d20 = icepool.d6, icepool.d20
GAIN = d6.map({1: 1, 2: 1, 3: 3, 4: 3, 5: 6, 6: 11})
DRIVE = """\
state n: 0-300 = 0
rule step
  roll d6
    1-2  set n = n + 1 at most 300
    3-4  set n = n + 3 at most 300
    5    set n = n + 6 at most 300
    6    set n = n + 11 at most 300
"""
OPPOSED = """\
state n: 0-30 = 0
rule step
  let mine = roll d20 + 2
  let yours = roll d20
  if mine is above yours: set n = n + 1 at most 30
"""
AGAIN = """\
state n: 0-99 = 0
rule step
  roll d6
    1-2  set n = n + 1 at most 99
    3-5  set n = n + 4 at most 99
    6    roll again
"""
TWO = """\
state a, b: 0-30 = 0
rule step
  if roll d6 is 1-2: set a = a + 1 at most 30
  if roll d6 is 6: set b = b + 1 at most 30
"""
HOOKED = f"{DRIVE}on roll d6\n  if die is 2: set die = die + 4\n"
SHAPES = {
    "a counter": (DRIVE, GAIN),
    "opposed rolls": (OPPOSED, (d20 + 2 > d20).if_else(1, 0)),
    "a roll made again": (AGAIN, icepool.Die({1: 2, 4: 3})),
    "a hook on each roll": (HOOKED, icepool.Die({1: 1, 3: 2, 6: 1, 11: 2})),
}


def chain(text, rolls):
    return f"{text}chart c\n" + "  step\n" * rolls + "  result done\n"


def chances(die):
    return {face: Fraction(weight, die.denominator()) for face, weight in die.items()}


def work(loaded):
    feed = OddsFeed({}, None)
    ways(linked(loaded).chart("c"), {}, feed)
    return feed.work


@pytest.mark.parametrize("shape", SHAPES)
def test_twelve_rolls(rules, shape):
    text, step = SHAPES[shape]
    outcomes = rules(chain(text, 12)).odds()
    assert {each.state.get("n", 0): each.probability for each in outcomes} == chances(12 @ step)
    assert rulesdsl.check("own.rules") == []


def test_two_counters(rules):
    outcomes = rules(chain(TWO, 12)).odds()
    a, b = chances(12 @ (d6 <= 2).if_else(1, 0)), chances(12 @ (d6 == 6).if_else(1, 0))
    found = {
        (each.state.get("a", 0), each.state.get("b", 0)): each.probability for each in outcomes
    }
    assert found == {(x, y): a[x] * b[y] for x in a for y in b}


@pytest.mark.parametrize("shape", SHAPES)
def test_twice_the_rolls_cost_only_the_extra_states(rules, shape):
    """Twice the stages, each with twice the totals, is four times the work."""
    short, long = (work(rules(chain(SHAPES[shape][0], rolls))) for rolls in (12, 24))
    assert long < 4.5 * short


@pytest.mark.parametrize(
    "steps",
    [
        ["let total = " + " + ".join(["roll d6"] * 12)],
        ["let a0 = 0", *(f"let a{i + 1} = a{i} + roll d6" for i in range(12)), "let total = a12"],
    ],
    ids=["in one line", "line by line"],
)
def test_a_long_sum(rules, steps):
    lines = [*steps, "if total is above 45: result high  else: result low"]
    outcomes = rules("chart c\n" + "".join(f"  {line}\n" for line in lines)).odds()
    assert {each.result: each.probability for each in outcomes} == chances(
        (12 @ d6).map(lambda total: "high" if total > 45 else "low")
    )


def test_a_count_down(rules):
    text = "state n: 0-200 = 200\nchart c\n  roll d2\n    1  result done\n"
    text += "    2  if n is 0: result spent  else: set n = n - 1; roll again\n"
    (spent,) = (each for each in rules(text).odds() if each.result == "spent")
    assert spent.probability == Fraction(1, 2**201)


def test_a_play_with_no_result_is_known_by_all_its_words(rules):
    outcomes = rules("chart c\n" + '  if roll d2 is 1: "heads"\n' * 40).odds()
    found = {each.result.count("heads"): each.probability for each in outcomes}
    assert found == chances(40 @ icepool.coin(1, 2).if_else(1, 0))


def test_an_outcome_is_told_in_only_so_many_ways(rules):
    toss = '  if roll d2 is 1: "Heads"  else: "Tails"\n'
    (outcome,) = rules(f"chart c\n{toss * 30}  result done\n").odds()
    *tellings, rest = outcome.text.split(" / ")
    assert (len(set(tellings)), rest) == (limits.TELLINGS, "...")
    assert tellings[0] == " ".join(["Heads."] * 30)


def test_a_rating_that_is_asked_for_is_asked_once_and_kept(rules):
    text = "players me\nrating edge: 1-6\nstate n: 0-9 = 0\n"
    text += "rule step\n  if roll d6 is at most me.edge: set n = n + 1 at most 9\n"
    asked = []
    outcomes = rules(chain(text, 8)).odds(ask=lambda question: asked.append(question.key) or 2)
    assert asked == ["me.edge"] and {each.state["me"]["edge"] for each in outcomes} == {2}


def test_a_written_test_sees_the_rows_and_rolls_of_a_walk(write):
    text = chain(DRIVE, 8) + 'test "Short"\n  play c\n  expect n is 8\n'
    report = rulesdsl.run_tests(write("own.rules", text))
    (failure,) = report.results[0].failures
    assert "but it is 10" in failure.message and failure.help.count("step: ") == 8
    assert report.unreached == []


def test_too_many_states_are_refused_by_what_they_differ_in(rules, monkeypatch):
    monkeypatch.setattr(limits, "ODDS_WORK", 100_000)
    sets = "".join(f"  set {name} = roll d30\n" for name in ("wind", "rain", "mud"))
    with pytest.raises(CheckError, match=r"too many ways.* by this line .* differ in .*") as caught:
        rules(f"state wind, rain, mud: 0-30 = 0\nchart c\n{sets}").odds()
    assert caught.value.diagnostics[0].line == 5
    assert all(name in caught.value.diagnostics[0].message for name in ("wind", "rain", "mud"))
