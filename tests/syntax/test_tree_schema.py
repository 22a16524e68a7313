"""The tree's schema is written from the nodes, and parsed files are held to it."""

import json
import random

import jsonschema
import pytest
from agreement.generator import Writer
from scenes import ROOT

from rulesdsl.diagnostics import Source
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.parser import parse
from rulesdsl.syntax.tree_json import to_json
from rulesdsl.syntax.tree_schema import schema_text, tree_violations

FILE = ROOT / "schemas/rules.schema.json"


def test_the_committed_schema_is_current():
    assert FILE.read_text() == schema_text(), "run `python -m rulesdsl.syntax.tree_schema`"


def damaged(tree, rng):
    """The tree with one field of one node emptied, or given something from elsewhere in it."""
    nodes = n.walk(tree)
    victim = rng.choice([node for node in nodes if len(node) > 1])
    wrong = rng.choice([None, "nonsense", rng.choice(nodes), (rng.choice(nodes),)])
    changed = victim._replace(**{rng.choice(victim._fields[1:]): wrong})
    return n.rebuilt(tree, lambda part: changed if part == victim else part)


@pytest.mark.parametrize("seed", range(6))
def test_validating_each_form_once_agrees_with_validating_the_whole_tree(seed):
    rng, verdicts = random.Random(seed), set()
    whole = jsonschema.Draft202012Validator(json.loads(FILE.read_text()))
    declarations = parse(Source("", Writer(rng).rules())).declarations
    assert list(tree_violations(declarations)) == []
    for _ in range(60):
        tree = damaged((rng.choice(declarations),), rng)
        valid = whole.is_valid({"format": 1, "declarations": to_json(tree)})
        assert (list(tree_violations(tree)) == []) == valid
        verdicts.add(valid)
    assert verdicts == {True, False}


def test_nodes_of_different_classes_differ():
    span = parse(Source("", "format 1")).declarations[0].span
    assert n.Again(span) == n.Again(span)
    assert n.Again(span) != n.Usual(span)
    assert len({n.Again(span), n.Usual(span)}) == 2
