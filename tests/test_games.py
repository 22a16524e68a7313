import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, stdev

import jsonschema
import pytest
from lahman_sample import write_lahman
from scenes import ROOT

import rulesdsl
from rulesdsl import CheckError
from rulesdsl.game.boxscore import box_score
from rulesdsl.game.loop import Umpire
from rulesdsl.game.rates import effect, moments
from rulesdsl.game.teams import read_teams

HOUSE = ROOT / "examples/house-rules"
EVERYTHING = ["second-edition", "left-right", "fly-advance"]
EVERYTHING += [
    HOUSE / f"{name}.rules"
    for name in ("extra-innings-runner", "errors-snowball", "slow-fade", "good-stuff", "aces")
]


@pytest.fixture(scope="module")
def plain():
    return rulesdsl.load("statis-pro")


def box_scores(rules, games, **settings):
    umpire = Umpire(rules, settings)
    teams = list(read_teams(umpire.rules, None).values())
    for number in range(games):
        away, home = umpire.play(
            teams[number % 26], teams[(number % 26 + 1 + number // 26 % 25) % 26], str(number)
        )
        yield box_score(away, home), box_score(home, away)


@pytest.mark.parametrize("layers", [[], EVERYTHING], ids=["plain", "everything"])
def test_every_box_score_balances(layers):
    seen = set()
    for away, home in box_scores(rulesdsl.load("statis-pro", layers=layers), 1200):
        for box, other in ((away, home), (home, away)):
            assert (
                box["plate_appearances"] + box["placed"]
                == box["outs"] + box["runs"] + box["left_on_base"]
            )
            assert box["runs"] == sum(box["innings"]) == sum(man["runs"] for man in box["batting"])
            for key in ("runs", "hits", "outs"):
                assert box[key] == sum(man[key] for man in other["pitching"])
        innings = len(away["innings"])
        assert away["runs"] != home["runs"] and innings >= 9 and away["outs"] == 3 * innings
        if home["outs"] % 3 or home["outs"] < 3 * len(home["innings"]):
            seen.add("walk-off")
            margin = home["runs"] - away["runs"]
            assert margin == 1 or (1 < margin <= 4 and any(m["home_runs"] for m in home["batting"]))
        if len(home["innings"]) < innings:
            seen.add("no last half")
            assert home["runs"] > away["runs"] and innings == 9
        seen |= {"extra innings"} if innings > 9 else set()
        assert away["placed"] == (innings - 9 if layers else 0)
    assert seen == {"walk-off", "no last half", "extra innings"}


def test_a_game(cli):
    words = ("game", "statis-pro", "sln", "KCA", "--seed", "1")
    data = json.loads(cli(*words, "--json").stdout)
    jsonschema.validate(data, json.loads((ROOT / "schemas/game.schema.json").read_text()))
    assert data["plays"][-1]["score"] == [data["away"]["runs"], data["home"]["runs"]]
    text = cli(*words).stdout
    assert "reconstruction" in text
    assert all(play["text"] in text for play in data["plays"])
    assert "did you mean `KCA`" in cli("game", "statis-pro", "SLN", "KCX", status=2).stderr
    assert "no rules for whole games" in cli("game", "replay", "A", "B", status=2).stderr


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


def test_the_manager_never_calls_a_forbidden_play(house):
    rules = house("before breaks, sacrifice, squeeze, hit_and_run\n  needs no\n")
    men = [man for pair in box_scores(rules, 100) for box in pair for man in box["batting"]]
    assert sum(man["steals"] + man["caught_stealing"] + man["sacrifices"] for man in men) == 0


def test_a_shorter_game(plain):
    assert min(len(away["innings"]) for away, _ in box_scores(plain, 20, regulation=7)) == 7


@pytest.mark.parametrize(
    ("step", "words"),
    [("walk", "without ending"), ("hold", "without ending"), ("strikeout", "still tied")],
)
def test_an_endless_game_is_an_error(house, step, words):
    rules = house(f"  needs full-game\nreplace turn_at_bat\n  {step}\n")
    with pytest.raises(CheckError, match=words):
        rulesdsl.play_game(rules, "SLN", "KCA")


def test_exact_diff_only_names_whole_game_charts(cli):
    changes = json.loads(cli("diff", HOUSE / "park-effects.rules", "--json").stdout)["changes"]
    assert {(c["chart"], c["status"]) for c in changes} == {
        ("turn_at_bat", "reached"),
        ("plate_appearance", "reached"),
    }


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_stops_cleanly():
    words = [
        sys.executable,
        "-m",
        "rulesdsl",
        "simulate",
        "statis-pro",
        "--games=9999999",
        "--jobs=2",
    ]
    child = subprocess.Popen(
        words,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    time.sleep(5)
    os.killpg(child.pid, signal.SIGINT)
    assert (child.communicate(timeout=60)[1].strip(), child.returncode) == ("Stopped.", 130)


def as_excel_saves(rows):
    """A German Excel: semicolons, and ranges that were typed with a dash turned into dates."""
    months = "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez".split()

    def cell(text):
        low, _, high = text.partition(" to ")
        if not high:
            return text
        month = months[int(low) - 1] if int(low) <= 12 else None
        return (
            f"{low}-{high}"
            if not month
            else f"{high}. {month}"
            if int(high) < 31
            else f"{month} {high}"
        )

    return "".join(";".join(map(cell, row)) + "\r\n" for row in rows).encode("cp1252")


def test_cards_from_a_season(cli, write, tmp_path, plain):
    write_lahman(tmp_path / "lahman", 1950)
    assert "56 cards" in cli("cards", "lahman", "--year", "1950", "-o", "cards.csv").stdout
    assert "no season 1951" in cli("cards", "lahman", "--year=1951", "-o", "x.csv", status=2).stderr
    assert rulesdsl.check("cards.csv") == []
    season = rulesdsl.simulate(plain, 600, cards="cards.csv", seed=1)
    # Each team has 8 x 104.5 + 6 x 7 hits in 8 x 390 + 6 x 50 at bats, and 92 home runs.
    assert season.rates["batting_average"] == pytest.approx(878 / 3420, abs=0.008)
    assert season.rates["home_runs_per_game"] == pytest.approx(0.92, rel=0.12)
    assert season.correlations["slugging_percentage"] > 0.9

    with open("cards.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    games = [
        rulesdsl.play_game(plain, "AAA", "BBB", cards=name, seed=2)
        for name in ("cards.csv", write("excel.csv", as_excel_saves(rows)))
    ]
    assert games[0] == games[1]
    rows[3][rows[0].index("batting Out")] = "87 to 88"
    (fault,) = rulesdsl.check(write("slip.csv", as_excel_saves(rows)))
    assert (fault.code, fault.line) == ("gap", 4)
