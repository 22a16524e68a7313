"""The linked program's nodes are told apart, and nothing changes it once it is linked."""

import inspect
from functools import cached_property

import rulesdsl
from rulesdsl.link import model as m
from rulesdsl.link.texts import mention
from rulesdsl.loading.ruleset import linked

# Answers that are worked out on first use, and kept.
MEMOS = {"_reach", "_fingerprints"}
LAYER = """state park: text = none
after triple
  if park is "Fenway": result wall
amend steal_second
  88  if roll d6 is 1: roll again  else: as usual
"""


def contents(thing, seen):
    """All that can be reached from a thing, as plain lists."""
    if isinstance(thing, dict):
        return contents(list(thing.items()), seen)
    if isinstance(thing, (list, tuple, set, frozenset)):
        return [contents(each, seen) for each in thing]
    if callable(thing) or not hasattr(thing, "__dict__") or id(thing) in seen:
        return thing
    seen.add(id(thing))
    return [
        (name, contents(value, seen))
        for name, value in vars(thing).items()
        if name not in MEMOS
        and not isinstance(inspect.getattr_static(type(thing), name, None), cached_property)
    ]


def test_nodes_of_different_classes_differ():
    assert m.Constant(0) == m.Constant(0)
    assert m.Constant(0) != m.Local(0)
    assert m.Say("out") != m.Label("out")


def test_no_use_of_a_rule_set_changes_its_program(house):
    rules = house(LAYER, layers=["full-game"])
    before = contents(linked(rules).program, set())
    rules.roll("triple", {"park": "Wrigley"})
    rules.odds("steal_second", {"first": {"sp": "A"}, "C": {"arm": "TA"}})
    rulesdsl.diff(rulesdsl.load("statis-pro"), rules, charts=["triple"])
    rulesdsl.export(rules, "book.html")
    rulesdsl.amendment(rules, "steal_second")
    rulesdsl.play_game(rules, "SLN", "KCA", seed=1, state={"park": "Ebbets"})
    rules.state_schema()
    # Another rule set shares the vocabulary, the standard dice and nothing that it could change.
    house('after triple\n  if batter.name is "Ruth": out(batter, by "9-5")\n')
    assert contents(linked(rules).program, set()) == before


def test_a_change_deep_in_a_program_would_be_noticed(house):
    program = linked(house(LAYER)).program
    before = contents(program, set())
    mention(program.state["park"].kind, "Wrigley")
    assert contents(program, set()) != before
