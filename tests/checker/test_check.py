"""Which rule sets `check` tries, and where it reports what it finds."""

import pytest

import rulesdsl

LAYER = "layer mine for statis-pro\n"
GAP = 'chart c\n  roll d6\n    1-2  "a"\n    5-6  "b"\n'


def found(*paths, **options):
    return [(each.code, each.line) for each in rulesdsl.check(paths, **options)]


def test_every_fault_in_one_run_and_no_echoes(write):
    text = """layer mine for statis-pro
rule broken(
rule uses_broken
  broken
amend steal_third
  11  stolen(second
  12  stolen(secnd)
  13  uses_broken
amend steal_home
  19  hold
chart sound_enough
  caught(first)
chart short
  let x = nonsense
  if x is 3: hold
"""
    assert found(write("mine.rules", text)) == [
        ("syntax", 2),
        ("syntax", 6),
        ("unknown-value", 7),
        ("impossible-roll", 10),
        ("nobody", 12),
        ("unknown-name", 14),
    ]


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("if outs = 2: hold", "compare with `is`"),
        ("if outs > 1: hold", "is above"),
        ("if outs is 2 then hold", "`:`"),
        ("if outs is 2 hold", "put `:`"),
        ("advance(first) hold", "put `;`"),
        ("advance(first", "close the bracket"),
        ('hold "No jump', 'end the words with "'),
        ("hold 'No jump'", "double quotes"),
        ("11-15 hold", "under a `roll`"),
        ("rol d6", "did you mean `roll`"),
        ("advnce(first)", "did you mean `advance`"),
        ("if first.spp is A: hold", "did you mean `sp`"),
        ("if first is ocupied: hold", "did you mean `occupied`"),
        ("if sp is A: hold", "say whose"),
        ("if d6 is 1: hold", "write `roll d6`"),
        ("if d88 is 11: hold", "write `roll d88`"),
        ("out(first, bye 2-4)", "did you mean `by`"),
        ("if pitcher.hand is L: hold", "write `P`"),
        ("if inning is 7 or later: hold", "`or more`"),
        ("if outs is 0: not allowed", "`needs`"),
        ("outfirst", "declare it with `rule`"),
    ],
)
def test_mends(write, line, mend):
    (fault,) = rulesdsl.check(write("mine.rules", f"{LAYER}chart c\n  {line}\n"))
    assert fault.line == 3
    assert mend in fault.help


def test_a_fault_in_one_season_only(write):
    text = "layer mine for replay\nafter umpire\n  if season is 1964: advance(third)\n"
    (fault,) = rulesdsl.check(write("mine.rules", text))
    assert (fault.code, fault.line) == ("nobody", 3)
    assert "--season 1964" in fault.command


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


def test_the_shown_command_has_the_ratings_that_it_takes(write):
    text = LAYER + "after missed_advance\n  if die is 17 and runner.obr is E: advance(runner)\n"
    (fault,) = rulesdsl.check(write("mine.rules", text))
    assert all(word in fault.command for word in ("double", "first.obr=E", "--dice=17"))


def test_a_fault_that_no_rating_can_reach_is_not_reported(write):
    text = "after missed_advance\n  if die is 11-16: advance(runner)  # allow unreachable\n"
    assert found(write("mine.rules", LAYER + text)) == []


def test_silencing_a_warning(write):
    grid = "amend second_to_home\n  |   | T3 |\n  | D | 11-62 |"
    for text in (grid + "  # allow uneven-grid", "# allow uneven-grid\n" + grid):
        assert found(write("mine.rules", LAYER + text)) == []
    assert found(write("gap.rules", "# allow gap\n" + GAP)) == [("gap", 5)]


def test_a_hook_on_a_whole_turn_at_bat_is_proved(write):
    text = "layer rattled for statis-pro\n  needs full-game\nafter turn_at_bat\n"
    text += "  if result is home_run and P.stamina is 2-40: set P.stamina = P.stamina - 2\n"
    assert rulesdsl.check(write("rattled.rules", text)) == []
