"""Many games: how true to life they are, and the measured effect of a house rule."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, stdev

import jsonschema
import pytest
from scenes import ROOT

import rulesdsl
from rulesdsl.game.rates import effect, moments

HOUSE = ROOT / "examples/house-rules"


@pytest.fixture(scope="module")
def plain():
    return rulesdsl.load("statis-pro")


def test_1985_is_true_to_life(plain):
    season = rulesdsl.simulate(plain, 3000, seed=1)
    assert (round(season.real["runs_per_game"], 2), round(season.real["batting_average"], 3)) == (
        4.33,
        0.257,
    )
    assert season.rates["runs_per_game"] == pytest.approx(4.33, rel=0.05)
    assert season.rates["batting_average"] == pytest.approx(0.257, abs=0.008)
    assert season.rates["home_runs_per_game"] == pytest.approx(3602 / 4206, rel=0.1)
    assert (
        min(season.correlations["on_base_percentage"], season.correlations["slugging_percentage"])
        > 0.75
    )


def test_a_seed_gives_the_same_totals_for_any_workers(cli, plain):
    words = ("simulate", "statis-pro", "--games", "120", "--seed", "5", "--json", "--jobs")
    one, two = (json.loads(cli(*words, jobs).stdout) for jobs in (1, 2))
    jsonschema.validate(one, json.loads((ROOT / "schemas/simulate.schema.json").read_text()))
    counted = []
    with ThreadPoolExecutor(3) as pool:
        season = rulesdsl.simulate(plain, 120, seed=5, executor=pool, progress=counted.append)
    assert one == two
    assert (season.rates["runs_per_game"], sum(counted)) == (one["runs_per_game"], 120)


def test_rules_against_themselves_give_exactly_zero(plain):
    effects = rulesdsl.compare_games(plain, rulesdsl.load("statis-pro"), 40).effects
    assert {each[2:] for each in effects.values()} == {(0, 0, 0, False)}


def test_a_real_effect_is_clear_and_the_rest_is_called_noise(cli):
    text = cli(
        "diff", HOUSE / "park-effects.rules", "park=hitters", "--games=150", "--seed=1"
    ).stdout
    assert re.search(r"Home runs per game .* \+0\.\d+ to \+[\d.]+\n", text)
    assert "within the noise" in text


def test_the_interval_is_that_of_paired_differences():
    pairs = [(3, 5), (4, 4), (9, 7), (1, 6), (2, 3)]
    games = ([{"runs": runs, "games": 2} for runs in pair] for pair in pairs)
    found = effect(
        list(map(sum, zip(*(moments(*each, "runs_per_game") for each in games), strict=True))), 5
    )
    changes = [(after - before) / 2 for before, after in pairs]
    assert found.high == pytest.approx(mean(changes) + 1.96 * stdev(changes) / 5**0.5)
