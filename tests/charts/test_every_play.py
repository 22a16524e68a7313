"""What holds for every chart, in every base and out situation, with ratings drawn by seed."""

import copy
import json
import random
from collections import Counter
from itertools import product

import pytest
from scenes import ALL_BASES, BASES, scene

import rulesdsl
from rulesdsl import IllegalPlay

FIELDERS = ("P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF")
CHARTS = {
    "statis": """steal_second steal_third steal_home double_steal single double triple
    defense_option fly_out hit_and_run sacrifice bunt_for_hit squeeze
    pitching_adjustment left_right clutch_defense clutch_batting""".split(),
    "replay": ["column_6", "umpire", "pivot", "third_base_coach", "reliever"],
}
EVERY_CHART = [(game, chart) for game, charts in CHARTS.items() for chart in charts]


def legal_plays(rules, chart, draws):
    rng = random.Random(chart)
    ratings = rules.state_schema()["$defs"]["player"]["properties"]

    def player():
        return {
            name: rng.choice(rule["enum"][:-1]) for name, rule in ratings.items() if "enum" in rule
        }

    for on, outs, _ in product(ALL_BASES, range(3), range(draws)):
        men = {who: player() for who in ("B", "F", "S", "T", *FIELDERS)}
        state = scene(on, outs, inning=rng.randint(6, 10), runs=2, **men)
        args = {each.name: rng.choice(each.choices) for each in rules.charts[chart].arguments}
        if chart == "column_6":
            args["number"] = rng.randint(40, 58)
        try:
            yield state, args, rules.odds(chart, state, args=args)
        except IllegalPlay:
            continue


def test_the_list_of_charts_is_whole(statis, replay):
    assert {"statis": sorted(statis.charts), "replay": sorted(replay.charts)} == {
        game: sorted(charts) for game, charts in CHARTS.items()
    }


@pytest.mark.parametrize(("game", "chart"), EVERY_CHART)
def test_every_outcome_is_sound_baseball(request, game, chart):
    rules, played = request.getfixturevalue(game), 0
    for state, args, outcomes in legal_plays(rules, chart, 12):
        played += 1
        assert sum(outcome.probability for outcome in outcomes) == 1
        before = copy.deepcopy(state)
        rules.roll(chart, state, args=args, seed=played)
        assert state == before
        for outcome in outcomes:
            after, places = outcome.state, ("batter", *BASES.values())
            outs = [event for event in outcome.events if event["type"] == "out"]
            runs = [event for event in outcome.events if event["type"] == "run"]
            accounted = [after[place]["name"] for place in places if after.get(place)]
            accounted += [event["player"] for event in outs + runs]
            assert sorted(accounted) == sorted(state[p]["name"] for p in places if p in state)
            order = [after[place]["name"] for place in places if after.get(place)]
            assert order == sorted(order, key="BFST".index)
            assert after["outs"] == state["outs"] + len(outs) <= 3
            assert after["runs"] == state["runs"] + len(runs)
            assert outcome.result in rules.charts[chart].results
            # Only a hit puts a third out beyond the force in these charts.
            if after["outs"] == 3 and not any(event["type"] == "hit" for event in outcome.events):
                assert not runs
    assert played


@pytest.mark.parametrize(("game", "chart"), EVERY_CHART)
def test_sampled_plays_agree_with_the_odds(request, game, chart):
    rules, samples = request.getfixturevalue(game), 2000

    def key(play):
        return json.dumps([play.result, play.events, play.state], sort_keys=True)

    state, args, outcomes = max(legal_plays(rules, chart, 4), key=lambda play: len(play[2]))
    seen = Counter(key(rules.roll(chart, state, args=args, seed=seed)) for seed in range(samples))
    chances = {key(outcome): float(outcome.probability) for outcome in outcomes}
    assert len(chances) == len(outcomes)
    assert set(seen) <= set(chances)
    for name, chance in chances.items():
        assert abs(seen[name] - samples * chance) <= 4.5 * (samples * chance * (1 - chance)) ** 0.5


def test_a_seed_gives_the_dice_of_pythons_stable_stream():
    rules = rulesdsl.load("statis-pro")
    for seed in range(50):
        index = int(random.Random(seed).random() * 64)
        play = rules.roll("steal_home", scene("T", T={"sp": "A"}, C={"arm": "TA"}), seed=seed)
        assert play.rolls == [11 + index // 8 * 10 + index % 8]
