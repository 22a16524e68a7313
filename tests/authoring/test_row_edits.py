"""Rows and cells changed as the page changes them, held to plays of each roll."""

import random

import pytest
from bench import asking

import rulesdsl
from rulesdsl.loading.ruleset import linked
from rulesdsl.syntax import nodes as n

GAME = """game toy
rating grade: A > B > C
state level: A > B > C = A
chart plain
  roll d6
    1-2  result low  "Low"
    3-4  result middle
    5-6  result high
chart graded
  roll d6 by level
    | A   | B, C |
    | 1-4 | 1    | result hit
    | 5-6 | 2-6  | result miss
chart nested
  roll d6
    1-5  result dull
    6    roll d4
      1-2  result odd
      3-4  result rare
chart twice
  roll d4
    1-4  "First"
  roll d6
    1-3  result heads
    4-6  result tails
chart looked
  if roll d6 is at most reach(level): result safe  else: result out
table reach by grade
  | A | 5 |
  | B | 3 |
  | C | 1 |
"""


class Desk:
    def __init__(self, folder, rules="toy.rules", layers=()):
        (folder / "toy.rules").write_text(GAME)
        self.folder, self.ask, self.name = folder, asking(folder), ""
        self.rules, self.layers = rules, list(layers)

    def grids(self, chart):
        found = self.ask("printed", self.rules, self.layers, chart=chart, name=self.name)
        return [e["grid"] for each in found["sections"] for e in each["lines"] if e["grid"]]

    def change(self, chart, row, column=0, grid=0, **new):
        rows = self.grids(chart)[grid]["rows"]
        old, was = rows[row], [[cell["text"] for cell in each["cells"]] for each in rows]
        form = {"was": was, "typed": old["cells"][column]["typed"], "heir": None}
        form |= {"steps": old.get("steps"), "words": old.get("said")} | new
        place = {"chart": chart, "grid": grid, "row": row, "column": column, "name": self.name}
        made = self.ask("change", self.rules, self.layers, **place, **form)
        if "faults" in made:
            return made["faults"][0]["message"]
        self.name = made["name"]
        (self.folder / self.name).write_text(made["text"])
        return made["text"]

    def load(self):
        def path(name):
            return self.folder / name if name.endswith(".rules") else name

        own = [self.name] if self.name not in ("", self.rules) else []
        return rulesdsl.load(path(self.rules), layers=map(path, [*self.layers, *own]))

    def faces(self, chart, before=(), sides=6, **state):
        rules = self.load()
        assert rules.warnings == ()
        plays = (rules.roll(chart, state, dice=[*before, e, 1]) for e in range(1, sides + 1))
        return " ".join(each.result for each in plays)


@pytest.fixture
def desk(folder):
    return Desk(folder)


def test_only_the_change_is_written(desk):
    assert desk.change("plain", 0, typed="1-3") == (
        'format 1\nlayer my-plain "Changes to “plain”" for toy\n\n'
        'amend plain\n  3  result low  "Low"\n'
    )
    assert desk.faces("plain") == "low low low middle high high"
    assert desk.change("plain", 0, typed="1-2").endswith("for toy\n")
    assert desk.faces("plain") == "low low middle middle high high"


def test_rolls_that_are_given_up(desk):
    assert desk.change("plain", 2, typed="5") == "no one row is next to 6"
    assert desk.change("plain", 1, typed="") == "no one row is next to 3-4"
    desk.change("plain", 2, typed="5", heir=0)
    assert desk.faces("plain") == "low low middle middle high low"
    desk.change("plain", 1, typed="4")
    assert desk.faces("plain") == "low low low middle high low"


def test_a_part_of_a_row_gets_a_new_result_and_the_rest_keeps_its_own(desk):
    desk.change("plain", 1, typed="3", steps="result odd")
    assert desk.faces("plain") == "low low odd middle high high"


def test_a_row_that_was_widened_is_narrowed_as_one(desk):
    desk.change("plain", 0, typed="1-3")
    assert desk.grids("plain")[0]["rows"][0]["cells"][0]["typed"] == "1-3"
    desk.change("plain", 0, typed="1")
    assert desk.faces("plain") == "low middle middle middle high high"


def test_rolls_that_are_taken_back_leave_no_line_and_those_that_are_added_share_one(desk):
    desk.change("plain", 0, typed="1")
    assert "amend" not in desk.change("plain", 0, typed="1-2")
    desk.change("plain", 0, typed="1-3")
    assert desk.change("plain", 0, typed="1-4").endswith('amend plain\n  3-4  result low  "Low"\n')
    assert "has changed since" in desk.change("plain", 0, was=[["1-2"]])


def test_a_season_s_rows_stay_in_that_season(folder):
    def ask(question, rules, layers, **body):
        choice = {"rules": rules, "layers": layers, "season": "1955"}
        return asking(folder)(question, choice=choice, **body)

    desk = Desk(folder, "replay")
    desk.ask = ask
    desk.change("column_6", 0, typed="41-46")
    desk.change("column_6", 0, typed="40-46")
    state = {"LF": {"defense": 3}}
    for season, result in (("1955", "single"), ("1985", "see_chart_book")):
        rules = rulesdsl.load("replay", layers=[folder / desk.name], season=season)
        plays = (rules.roll("column_6", state, args={"number": e}, dice=[6]) for e in (40, 44))
        assert [each.result for each in plays] == [result] * 2


def test_a_layer_that_was_ticked_later_is_put_first(folder):
    (folder / "mine.rules").write_text("layer mine for toy\n")
    (folder / "later.rules").write_text("layer later for toy\namend plain\n  1  result odd\n")
    desk = Desk(folder, layers=["mine.rules", "later.rules"])
    desk.name = "mine.rules"
    assert "overrides later" in desk.change("plain", 0, steps="result mine")
    assert desk.faces("plain") == "mine low middle middle high high"


def test_one_column_at_a_time(desk):
    desk.change("graded", 0, 1, typed="1-2")
    desk.change("graded", 0, 0, steps="result blast")
    assert desk.faces("graded", level="A") == "blast blast blast blast miss miss"
    assert desk.faces("graded", level="C") == "hit hit miss miss miss miss"


def test_rows_within_a_row_and_a_chart_with_two_blocks(desk):
    desk.change("nested", 0, grid=1, typed="1-3")
    desk.change("nested", 1, grid=1, steps="result unique")
    assert desk.faces("nested", [6], 4) == "odd odd odd unique"
    desk.change("twice", 0, grid=1, typed="1-4")
    desk.change("twice", 1, grid=1, steps="result edge")
    assert desk.faces("twice", [1]) == "heads heads heads heads edge edge"


def test_cells(desk):
    desk.change("looked", 1, 1, typed="4")
    desk.change("looked", 2, 1, typed="2")
    assert [desk.faces("looked", level=each).count("safe") for each in "ABC"] == [5, 4, 2]
    desk.change("looked", 1, 1, typed="")
    assert [desk.faces("looked", level=each).count("safe") for each in "ABC"] == [5, 3, 2]


def test_a_file_s_own_chart_is_changed_where_it_stands(desk):
    desk.name = "toy.rules"
    desk.change("plain", 1, typed="3-5")
    desk.change("looked", 0, 1, typed="6")
    assert desk.faces("plain") == "low low middle middle middle high"
    assert desk.faces("looked", level="A").count("safe") == 6


def test_the_rest_of_the_file_and_its_comments_are_kept(desk):
    rest = 'test   "Mine"\n  play plain rolling 6  # as typed\n  expect result is high\n'
    (desk.folder / "mine.rules").write_text(
        f"layer mine for toy\namend plain\n  # Al's idea\n  1  result odd  # and Bo's\n{rest}"
    )
    desk.name = "mine.rules"
    text = desk.change("plain", 0, typed="1-2")
    assert text.endswith("  # Al's idea\n  1-2  result odd  # and Bo's\n" + rest)


def test_an_amendment_goes_before_a_with_line_and_not_into_a_test(folder):
    test = 'test "t"\n  with relievers\n  play umpire(20) rolling 1\n  expect outs is 0\n'
    (folder / "mine.rules").write_text(f"layer mine for replay\n{test}with relievers\nrule r = 1\n")
    desk = Desk(folder, "replay")
    desk.name = "mine.rules"
    text = desk.change("umpire", 1, words="Ours")
    assert test in text and text.index(test) < text.index("amend") < text.index("\nwith")


def test_rows_that_are_not_changed_stay_as_they_were_written(desk):
    rows = "    2 or less  result low\n    3          result three\n    otherwise  result high\n"
    (desk.folder / "toy.rules").write_text(f"game toy\nchart c\n  roll d6\n{rows}")
    desk.name = "toy.rules"
    assert desk.change("c", 1, typed="3-4").endswith(rows.replace("3  ", "3-4"))
    assert "2 or less" in desk.change("c", 0, words="Low")
    assert "no one row" in desk.change("c", 1, typed="")


def test_what_another_layer_has_changed_is_not_copied_or_dropped(folder):
    (folder / "old.rules").write_text(
        "layer old for toy\namend plain\n  1-2  if roll d6 is 1-3: result odd  else: as usual\n"
        "amend reach\n  | B | 4 |\n"
    )
    desk = Desk(folder, layers=["old.rules"])
    assert "builds on the one beneath" in desk.change("plain", 0, words="Twice")
    assert "differs on those rolls" in desk.change("plain", 0, typed="1-3")
    desk.name = "toy.rules"
    assert "old changes reach after" in desk.change("looked", 0, 1, typed="6")


def test_a_description_is_not_left_to_one_branch(desk):
    desk.change("plain", 0, steps="if level is A: result big  else: result small", words='Say "hi"')
    assert [desk.load().roll("plain", {"level": e}, dice=[1]).text for e in "AB"] == [
        'Say "hi".'
    ] * 2


@pytest.mark.parametrize(
    ("new", "words"),
    [
        ({"typed": "1-7"}, "7"),
        ({"typed": "1 | 2"}, "is not rolls"),
        ({"steps": "rsult low"}, "does not fit"),
        ({"steps": "", "words": ""}, "does nothing"),
        ({"steps": "result a\n2 result b"}, "not what one row does"),
    ],
)
def test_a_slip_writes_nothing(desk, new, words):
    assert words in desk.change("plain", 0, **new)
    assert not desk.name


@pytest.mark.parametrize(
    ("game", "layers"), [("statis-pro", ["full-game", "second-edition"]), ("replay", [])]
)
def test_any_row_of_our_charts_can_be_changed_and_no_other_is(folder, game, layers):
    """A row is given new words, so all else must link just as it did."""

    def told(rules):
        rows = (
            (name, heading, roll, row.node)
            for name, body in linked(rules).program.bodies.items()
            for select in body.uses.selects
            for heading, column in select.columns.items()
            for roll, row in column.items()
        )
        return sorted(
            (name, str(heading), str(roll), [str(n.shape(e)) for e in row.steps if is_plain(e)])
            for name, heading, roll, row in rows
        )

    def is_plain(step):
        return (
            not any(isinstance(each, n.Rows) for each in n.walk(step)) and type(step) is not n.Say
        )

    draw, rules = random.Random(1), rulesdsl.load(game, layers=layers)
    before, tried = told(rules), 0
    for chart in draw.sample(sorted(rules.charts), min(8, len(rules.charts))):
        desk = Desk(folder, game, layers)
        grids = [e for e in desk.grids(chart) if e["can_change"] and not e["table"]]
        for grid in draw.sample(grids, min(1, len(grids))):
            row = draw.randrange(len(grid["rows"]))
            column = next(i for i, each in enumerate(grid["rows"][row]["cells"]) if each["typed"])
            text = desk.change(chart, row, column, grid["number"], words="Ours")
            assert '"Ours"' in text and rulesdsl.format_rules(text) == text
            assert rulesdsl.load(folder / desk.name).warnings == ()
            assert set(map(str, told(desk.load()))) == set(map(str, before))
            tried += 1
    assert tried > 1
