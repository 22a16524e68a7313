"""A rule set as Python sees it: its errors, and sharing it."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from scenes import scene

import rulesdsl
from rulesdsl import CheckError, RulesError


def test_unknown_charts():
    rules = rulesdsl.load("statis-pro")
    with pytest.raises(RulesError, match="did you mean `steal_second`"):
        rules.roll("steal_secnd")
    with pytest.raises(RulesError, match="--with second-edition"):
        rules.roll("clutch_batting")


def test_rules_with_a_gap_do_not_load(rules):
    with pytest.raises(CheckError) as raised:
        rules('chart c\n  roll d88\n    11-35  "a"\n    38-88  "b"\n')
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics[0].rolls == [36, 37]
    assert str(raised.value) == (
        "error[gap]: c has no row for 36 and 37\n"
        "  --> own.rules:4:5\n"
        "   |\n"
        ' 3 |     11-35  "a"\n'
        ' 4 |     38-88  "b"\n'
        "   |     ^^^^^ the row above ends at 35\n"
        "   = help: start this row at 36, or end the one above at 37"
    )


def test_a_rule_set_can_be_pickled_and_shared(statis):
    twin = pickle.loads(pickle.dumps(statis))
    state = scene("F", B={"sac": "CC"})
    with ThreadPoolExecutor(4) as pool:
        texts = list(
            pool.map(lambda seed: twin.roll("sacrifice", state, seed=seed).text, range(200))
        )
    assert texts == [statis.roll("sacrifice", state, seed=seed).text for seed in range(200)]


@pytest.mark.parametrize(
    "call",
    [
        lambda name: rulesdsl.diff(name, name),
        lambda name: rulesdsl.odds_by(name, "steal_second", ["first.sp"]),
        lambda name: rulesdsl.amendment(name, "steal_second"),
        lambda name: rulesdsl.export(name, "book.html"),
        lambda name: rulesdsl.play_game(name, "SLN", "KCA"),
        lambda name: rulesdsl.new("mine.rules", name),
        lambda name: rulesdsl.simulate(name, 1),
        lambda name: rulesdsl.compare_games(name, name, 1),
    ],
)
def test_a_name_in_place_of_a_rule_set_says_to_load_it(call):
    with pytest.raises(TypeError, match=r"rulesdsl\.load"):
        call("statis-pro")
