"""What a play takes from the caller's state, and what it gives back."""

import copy
import pickle
from types import MappingProxyType

import pytest
from scenes import scene

from rulesdsl import StateError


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


def test_a_play_is_told_with_the_names_that_it_had(statis):
    state = {"first": {"name": "Cole"}}
    play = statis.roll("steal_second", state, dice=[11])
    state["first"]["name"] = "Zed"
    state.update(play.state)
    assert play.text == "Cole steals second."
