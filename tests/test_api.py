import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from types import MappingProxyType

import jsonschema
import pytest
from scenes import ROOT, scene

import rulesdsl
from rulesdsl import CheckError, RulesError, StateError
from rulesdsl.syntax.tree_json import NODES


def test_the_callers_state_is_never_changed_or_shared(statis):
    state = scene("F", B={"obr": "A", "team": "X"}, P={"shutout": True}, weather="fine")
    before = copy.deepcopy(state)
    play = statis.roll("bunt_for_hit", state, dice=[71])
    play.state["third"]["team"] = play.state["P"]["name"] = "changed"
    assert state == before
    assert play.state["weather"] == "fine"
    assert (play.state["first"], play.state["batter"]) == (None, None)


def test_a_batter_who_is_left_out_still_reaches_base(statis):
    play = statis.roll("triple", MappingProxyType({}))
    assert play.state == {"outs": 0, "runs": 0, "batter": None, "third": {}}
    assert play.events == [{"type": "hit", "player": None, "bases": 3}]


def test_a_play_asks_only_for_what_it_reads(statis):
    assert statis.roll("steal_second", {"first": {}}, dice=[11]).result == "stolen_base"
    with pytest.raises(StateError, match=r"add first\.sp=A"):
        statis.roll("steal_second", {"first": {}}, dice=[16])
    with pytest.raises(StateError, match="add fielder=LF"):
        statis.roll("double", scene("F", F={"obr": "A"}), args={"send": True})


@pytest.mark.parametrize("typed", ["2-7", "2–7", " 2 - 7 ", "2 to 7"])
def test_values_are_taken_as_typed(statis, typed):
    state = scene("F", B={"hit_run": "0"}, P={"pb": typed})
    assert statis.roll("hit_and_run", state, dice=["22"]).result == "ground_out"


@pytest.mark.parametrize(
    ("state", "options", "words"),
    [
        ({"first": {"sp": "F"}}, {"dice": [16]}, "first.sp cannot be `F`"),
        ({"first": {"sp": ["A"]}}, {"dice": [16]}, "first.sp cannot be"),
        ({"first": {}}, {"dice": [19]}, "`19` cannot come up"),
        ({"first": {}}, {"dice": [True]}, "cannot come up"),
        ({"first": {}}, {"dice": []}, "add a roll of d88"),
        ({"first": "Cole"}, {}, "not a player"),
        ({"first": {}, "C": 3}, {"dice": [53]}, "not a player"),
        ({"first": {}, "outs": 4}, {}, "outs cannot be"),
        ({"first": {}, "outs": True}, {}, "outs cannot be"),
        ({"first": {}, "runs": -1}, {}, "runs cannot be"),
        ({"first": {}}, {"args": {"snd": True}}, "no argument `snd`"),
        ({"first": {}}, {"seed": 1, "dice": [11]}, "both"),
        ({"first": {}}, {"seed": "x"}, "seed"),
        ([], {}, "dictionary"),
    ],
)
def test_bad_input(statis, state, options, words):
    with pytest.raises(StateError, match=words) as raised:
        statis.roll("steal_second", state, **options)
    again = pickle.loads(pickle.dumps(raised.value))
    assert (type(again), str(again)) == (StateError, str(raised.value))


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


def test_a_manifests_paths_are_relative_to_it(write):
    write("league/house/mine.rules", "layer mine for replay\nreplace relief_limit = 1\n")
    write(
        "league/league.yaml", "game: replay\nseason: 1927\nlayers: [relievers, house\\mine.rules]"
    )
    for target in ("league/league.yaml", "league"):
        rules = rulesdsl.load(target)
        on = [name for name, layer in rules.layers.items() if layer.on]
        assert (rules.season, on) == ("1927(1)", ["old-seasons", "relievers", "mine"])
    assert rulesdsl.load("league", season=1985).season == "1985"


def test_a_game_of_ones_own(write):
    write("hockey/game.rules", "game hockey\ndice puck = d4\n")
    write(
        "hockey/shots.rules", "chart shot\n  roll puck\n    1  result goal\n    2-4  result save\n"
    )
    write("wide.rules", "layer wide for hockey\namend shot\n  2  result goal\n")
    for target, result in (
        ("hockey", "save"),
        ("hockey/shots.rules", "save"),
        ("wide.rules", "goal"),
    ):
        assert rulesdsl.load(target).roll(dice=[2]).result == result
    assert rulesdsl.check(["."]) == []


def test_a_rule_set_can_be_pickled_and_shared(statis):
    twin = pickle.loads(pickle.dumps(statis))
    state = scene("F", B={"sac": "CC"})
    with ThreadPoolExecutor(4) as pool:
        texts = list(
            pool.map(lambda seed: twin.roll("sacrifice", state, seed=seed).text, range(200))
        )
    assert texts == [statis.roll("sacrifice", state, seed=seed).text for seed in range(200)]


def test_the_cache_is_never_stale_and_survives_damage(write, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESDSL_CACHE", str(tmp_path / "cache"))
    for word in ("one", "two", "one"):
        assert rulesdsl.load(write("a.rules", f"chart c\n  result {word}\n")).roll().result == word
    entries = list((tmp_path / "cache").iterdir())
    assert len(entries) == 2
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"one", b"bad"))
    assert rulesdsl.load("a.rules").roll().result == "one"
    monkeypatch.setenv("RULESDSL_CACHE", write("not-a-folder", ""))
    assert rulesdsl.load("a.rules").roll().result == "one"


def test_the_schemas_are_valid_and_match_the_tree(statis):
    for path in (ROOT / "schemas").iterdir():
        jsonschema.Draft202012Validator.check_schema(json.loads(path.read_text()))
    jsonschema.Draft202012Validator.check_schema(statis.state_schema())
    forms = json.loads((ROOT / "schemas/rules.schema.json").read_text())["$defs"]
    for name, node in NODES.items():
        assert list(forms[name]["properties"]) == ["at", *node._fields[1:]]


def test_a_play_is_told_with_the_names_that_it_had(statis):
    state = {"first": {"name": "Cole"}}
    play = statis.roll("steal_second", state, dice=[11])
    state["first"]["name"] = "Zed"
    state.update(play.state)
    assert play.text == "Cole steals second."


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
