"""Proofs of rules that a program has to write, and the commands that show faults."""

import shlex

import pytest

import rulesdsl

LAYER = "layer mine for statis-pro\n"
GRADED = 'chart inner(grade: A or B or none)\n  read grade\n    A  "a"\n    B  "b"\n'
TEXTS = 'state park: text = "x"\nrating town: text = "x"\n'
CARD = "card bat on d2: hot, cold\n"

UNSOUND = {
    "none as an argument": (GRADED + "chart outer\n  inner(none)\n", "gap"),
    "none as an answer": (
        'chart c\n  ask n "How far?": 1-2 or none = 1\n  if n + 1 is 2: hold\n',
        "nobody",
    ),
    "two texts that no rule names": (
        TEXTS + "chart c\n"
        '  if batter.town is not park and park is not "x" and batter.town is not "x": out(first)\n',
        "nobody",
    ),
    "three different names": (
        "chart c\n  if P.name is not C.name and C.name is not SS.name and SS.name is not P.name:\n"
        '    if P.name is not "" and C.name is not "" and SS.name is not "": out(first)\n',
        "nobody",
    ),
    "a putout": ("chart c(by: putout)\n  if by is 6-4: out(first, by)\n", "nobody"),
    "a putout that no rule names": (
        "chart c(by: putout)\n  if by is not P or C or 1B or 2B or 3B or SS or LF or CF or RF:\n"
        "    if by is not none: out(first)\n",
        "nobody",
    ),
    "no text at all": (
        "state park: text = none\nchart c\n  if park is none: out(first)\n",
        "nobody",
    ),
    "a roll that is off the card": (
        CARD + "chart c\n  if P.bat(roll d3) is none: out(first)\n",
        "nobody",
    ),
    "a rating that is read and then set": (
        "rating feed: putout\nchart c\n  if P.feed is not 6-4: set P.feed = 6-4; out(first)\n",
        "nobody",
    ),
}
SOUND = {
    "equal rolls on one card": CARD + "chart c\n"
    "  if P.bat(1) is hot and P.bat(2) is hot and P.bat(roll d2) is cold: out(first)\n",
    "a placed man's ratings": "chart c\n  needs second is open\n  place(P, second)\n"
    "  if second.sp is not P.sp: out(first)\n",
    "a text in other capitals": TEXTS
    + 'chart c\n  if park is "y" and park is not "Y": out(first)\n',
}


def errors(name):
    return [each for each in rulesdsl.check(name) if each.severity == "error"]


@pytest.mark.parametrize("kind", UNSOUND)
def test_the_fault_is_found_and_its_command_shows_it(cli, write, kind):
    text, code = UNSOUND[kind]
    (found,) = errors(write("mine.rules", LAYER + text))
    assert found.code == code
    assert f"[{code}]" in cli(*shlex.split(found.command)[1:], status=2).stderr


@pytest.mark.parametrize("kind", SOUND)
def test_there_is_no_false_alarm(write, kind):
    assert errors(write("mine.rules", LAYER + SOUND[kind])) == []


def test_a_branch_for_one_putout_is_reachable(write):
    text = "chart c(by: putout)\n  if by is 6-4: out(batter, by)  else: hold\n"
    assert rulesdsl.check(write("mine.rules", LAYER + text)) == []


@pytest.mark.parametrize(
    "rows",
    [
        '1-2  ask go "Again?" = no; if go: roll again',
        "1  roll again\n    2\n"
        "      roll d2\n        1  hold\n        2  roll again\n      roll again",
    ],
)
def test_a_roll_that_can_be_made_again_for_ever(write, rows):
    text = f"{LAYER}chart c\n  roll d2\n    {rows}\n"
    assert [each.code for each in errors(write("mine.rules", text))] == ["endless"]


def test_a_layer_with_dice_of_its_own_is_proved_afresh(write):
    write(
        "own/game.rules", "game own\nuses baseball\nchart c\n  if roll d2 is above 2: out(first)\n"
    )
    write("big.rules", "layer big for own\ndice d2 = weighted(1: 1, 3: 1)\n")
    assert [each.code for each in errors(".")] == ["nobody"]


def test_the_command_for_a_seasonal_layer_names_its_file(cli, write):
    text = "layer dry for replay\n  when season is 1955\namend column_6\n  4  out(first)\n"
    (found,) = errors(write("dry.rules", text))
    assert "[nobody]" in cli(*shlex.split(found.command)[1:], status=2).stderr


def test_a_value_built_on_itself_many_times_over(write):
    lines = [f"  let a{i + 1} = a{i} at most a{i}" for i in range(40)]
    lines += [f"  let a{i + 1} = a{i} + 0" for i in range(40, 1500)]
    name = write(
        "c.rules",
        "\n".join(["chart c", "  let a0 = roll d6", *lines, "  if a1500 is 1: result one\n"]),
    )
    assert rulesdsl.check(name) == []
    odds = {each.result: str(each.probability) for each in rulesdsl.load(name).odds()}
    assert odds == {"no_change": "5/6", "one": "1/6"}


def test_a_command_that_cannot_tell_two_names_apart_says_so(write):
    text = f'{LAYER}state rain: yes or no = no\nrule look\n  ask rain "Wet?" = no\n'
    text += "  if rain: result wet\nchart c\n  look\n"
    text += "  if rain and result is not wet: advance(third)\n"
    (found,) = rulesdsl.check(write("mine.rules", text))
    assert found.code == "nobody" and "`rain` names two things" in found.help


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("before pitching_adjustment\n  even_with_three_out\n", "misplaced"),
        ("rating name: big, small = small\n", "duplicate"),
    ],
)
def test_what_cannot_work_is_warned_of(write, text, code):
    (found,) = rulesdsl.check(write("mine.rules", LAYER + text))
    assert (found.severity, found.code, found.line) == ("warning", code, 2)


def test_a_row_that_is_played_only_as_usual_is_reached(write):
    text = """\
game own
rule wet = no
rule r
  roll d2
    1  result a
    2  result b
chart c
  if wet: r
layer rain for own
replace wet = yes
amend r
  1-2  as usual
"""
    write("own/game.rules", text)
    assert rulesdsl.check("own") == []


def test_a_roll_that_ended_is_not_blamed_for_an_endless_one_after_it(write):
    text = """\
chart c
  roll d2 + 0
    1  roll again
    2  result a
  roll d2 + 0
    1-2  roll again
"""
    found = rulesdsl.check(write("c.rules", text))
    assert [(each.code, each.line) for each in found] == [("endless", 6)]
