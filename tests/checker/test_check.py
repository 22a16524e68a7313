"""Which rule sets `check` tries, and where it reports what it finds."""

import rulesdsl

LAYER = "layer mine for statis-pro\n"


def found(*paths, **options):
    return [(each.code, each.line) for each in rulesdsl.check(paths, **options)]


def test_a_fault_only_with_another_layer(write):
    write("one.rules", "layer one for statis-pro\nafter triple\n  advance(batter)\n")
    write("two.rules", "layer two for statis-pro\nbefore hit(triple)\n  instead fly(CF)\n")
    write("three.rules", "layer three for statis-pro\nreplace triple\n  fly(CF)\n")
    assert found(".") == []
    assert found("one.rules", layers=["three.rules"]) == [("nobody", 3)]
    write("league.yaml", "game: statis-pro\nlayers: [one.rules, three.rules]\n")
    assert found(".") == [("nobody", 3)]


def test_a_new_grade_leaves_gaps_in_the_games_grids(write):
    faults = rulesdsl.check(write("mine.rules", LAYER + "amend obr: AA > A\n"))
    assert {each.code for each in faults} == {"gap", "missing-column"}
    assert {(each.file, each.line) for each in faults} == {("mine.rules", 2)}


def test_a_hook_on_a_whole_turn_at_bat_is_proved(write):
    text = "layer rattled for statis-pro\n  needs full-game\nafter turn_at_bat\n"
    text += "  if result is home_run and P.stamina is 2-40: set P.stamina = P.stamina - 2\n"
    assert rulesdsl.check(write("rattled.rules", text)) == []
