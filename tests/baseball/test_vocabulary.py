"""What the vocabulary declares of each verb is what the verb does."""

from itertools import product

import pytest

from rulesdsl.baseball.field import Field
from rulesdsl.baseball.vocabulary import BASEBALL
from rulesdsl.engine.feeds import GivenDice
from rulesdsl.errors import Fault


@pytest.mark.parametrize("verb", BASEBALL.verbs.values(), ids=BASEBALL.verbs)
def test_a_verb_is_among_the_causes_of_each_event_that_it_brings_about(verb):
    events, played = set(), 0
    choices = (each.kind.values for each in verb.parameters)
    for state, *arguments in product(Field.situations(False), *choices):
        field = Field(state, GivenDice({}, None, ()))
        field.begin(False)
        try:
            verb.act(field, *arguments)
            played += 1
            field.settle()
        except Fault:
            continue
        events |= {each.name for each in field.events}
    assert played
    triggers = events & BASEBALL.events.keys()
    assert [name for name in triggers if verb.name not in BASEBALL.events[name].causes] == []


@pytest.mark.parametrize(
    ("first", "bases"),
    [({}, "Runners on first, on second"), ({"name": "Cole"}, "Runner on first, Cole on second")],
)
def test_the_picture_of_the_bases(rules, first, bases):
    play = rules("uses baseball\nchart c\n  walk\n").roll(state={"first": first})
    assert play.picture == f"{bases}. 0 out. 0 runs."
