"""Rules load from text as they do from a file."""

import pickle

import pytest

import rulesdsl

COIN = 'chart toss\n  roll d2\n    1  "Peña’s call"\n    2  "Tails"\n'


def test_a_game_and_a_house_rule(write, tmp_path):
    rules = pickle.loads(pickle.dumps(rulesdsl.load_text(COIN)))
    assert rules.roll(dice=[1]).text == "Peña’s call"
    text = "layer wild for statis-pro\namend steal_second\n  88  balk\n"
    rules = rulesdsl.load_text(text, layers=["second-edition"])
    assert [name for name, layer in rules.layers.items() if layer.on] == ["wild", "second-edition"]
    assert rules.roll("steal_second", {"first": {}}, dice=[88]).result == "balk"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "name", ["toss.rules", "toss", "statis-pro", "folder", "no/such/toss", "~/toss", "a\0b"]
)
def test_the_text_is_what_loads_whatever_its_name(write, name):
    write("toss.rules", "nonsense")
    write("folder/other.rules", "nonsense")
    assert list(rulesdsl.load_text(COIN, name=name).charts) == ["toss"]


def test_a_manifest_and_a_table(write):
    write("league/mine.rules", "layer mine for replay\n")
    rules = rulesdsl.load_text("game: replay\nlayers: [mine.rules]\n", name="league/a.yaml")
    assert rules.layers["mine"].on
    rules = rulesdsl.load_text("Roll,Result\n1-3,Rain\n4,Sun\n", name="sky.csv", dice="d4")
    assert [str(each.probability) for each in rules.odds()] == ["3/4", "1/4"]


@pytest.mark.parametrize(
    ("text", "code"),
    [(COIN.replace("d2", "d3"), "gap"), ("#\n" * 600_000, "limit"), ("\0", "unreadable")],
    ids=["gap", "too long", "not text"],
)
def test_a_fault_is_told_by_the_name(text, code):
    with pytest.raises(rulesdsl.CheckError) as raised:
        rulesdsl.load_text(text, name="mine.rules")
    assert [(each.code, each.file) for each in raised.value.diagnostics] == [(code, "mine.rules")]


def test_no_league_is_started_from_rules_that_are_only_text(write, tmp_path):
    with pytest.raises(rulesdsl.RulesError, match="save it first"):
        rulesdsl.new("sunday", rulesdsl.load_text(COIN), league=True)
    assert list(tmp_path.iterdir()) == []
