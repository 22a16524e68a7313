"""`check`, `odds` and `diff` agree with every situation and roll played out, on generated rules."""

import re
from collections import Counter

import pytest

from agreement.generator import generate
from agreement.sabotage import BREAKS, attempt, is_noticed
from agreement.verdicts import try_seed
from rulesdsl.baseball.vocabulary import BASEBALL
from rulesdsl.diagnostics import Source
from rulesdsl.operators import OPERATORS, RELATIONS
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.keywords import keywords
from rulesdsl.syntax.parser import parse
from rulesdsl.syntax.tree_json import NODES

BATCHES, BATCH = 2, 50


@pytest.mark.parametrize("batch", range(BATCHES))
def test_the_answers_agree_with_the_plain_route(write, batch):
    counts = sum(map(try_seed, range(batch * BATCH, (batch + 1) * BATCH)), Counter())
    assert counts["games"] > 0.7 * BATCH
    for verdict in ("check: sound", "check: unsound", "diff: charts alike", "diff: charts changed"):
        assert counts[verdict] >= 5


@pytest.mark.parametrize("how", BREAKS, ids=lambda how: f"{how.part}: {how.name}")
def test_a_broken_shortcut_is_noticed(write, how):
    assert attempt(how, how.game)["games"] == 1
    assert is_noticed(how, how.game), "run `python -m agreement.sabotage` for a new seed"


def test_the_generator_writes_the_whole_language():
    games = map(generate, range(400))
    texts = [text for game in games for name, text in game.files.items() if name.endswith(".rules")]
    nodes = [node for text in texts for node in n.walk(parse(Source("", text)).declarations)]

    def written(kind, field):
        return {getattr(node, field) for node in nodes if isinstance(node, kind)}

    assert {type(node).__name__ for node in nodes} == set(NODES)
    assert written(n.Arithmetic, "operator") == set(OPERATORS)
    assert written(n.Compare, "relation") == set(RELATIONS)

    calls = {word.text for word in written(n.Call, "name")}
    words = written(n.Word, "text")
    events = {
        call.name.text
        for hook in nodes
        if isinstance(hook, n.Hook) and hook.moment == "on"
        for call in hook.targets
    }
    kinds = {word.text for word in written(n.Parameter, "name")}
    kinds |= {item.text for items in written(n.Choices, "items") for item in items}
    assert set(BASEBALL.verbs) - calls == set()
    assert set(BASEBALL.events) - events == set()
    assert {*BASEBALL.kinds, "text", "player", "none"} - kinds == set()
    assert {*BASEBALL.queries, *BASEBALL.adjectives, *BASEBALL.stored} - words == set()

    whole = "\n".join(texts)
    assert [word for word in keywords() if not re.search(rf"\b{word}\b", whole)] == []
