"""Each form that `export` writes, and reading it back."""

import re

import openpyxl
import pytest
from books import HOUSE, Page, exported
from scenes import ROOT, scene

import rulesdsl

NASTY = "<script>alert(1)</script> | *x* [a](b) &amp; \\ _y_"
TABLE = f"""dice odd = %s
chart c "=T<i>"
  roll odd
    1-2  "{NASTY}"
    3    "=1+1"
    4    "Last"
""".replace("\\", "\\\\")


def test_the_book_has_chances_conditions_and_marks(write):
    rules = rulesdsl.load(
        "statis-pro", layers=[p for p in HOUSE if p.stem in ("strong-arms", "foul-and-go")]
    )
    html = exported(rules, "book.html")
    page = Page(html)
    assert "48-52 4.7% The runner on first is caught stealing, 2-4." in page.rows
    assert any(row.startswith("44-48 7.8%") and row.endswith("foul-and-go") for row in page.rows)
    assert any(row.startswith("C ") and "11-15 7.8% strong-arms" in row for row in page.rows)
    assert "first is occupied; second is open" in page.text
    assert "SP C or better" in next(row for row in page.rows if row.startswith("62 1.6% 57-61"))
    assert "Nobody may tag up on these flies." in page.text
    assert all(info.title in page.text for info in rules.charts.values())
    assert not re.search(r"(src|href)=\"(?!#)|url\(|@import", html)


def test_the_book_says_how_to_roll_declared_dice(rules):
    text = "dice odd = weighted(1: 1, 2: 3)\ndice pair = digits(d4, d6)\n"
    text += "dice sum = d4 + d6\nchart c\n"
    text += "".join(f"  let {name}_roll = roll {name}\n" for name in ("odd", "pair", "sum"))
    page = Page(exported(rules(text), "book.html"))
    assert "Draw one of 4: 1 (1), 2 (3)" in page.text
    assert "Roll a d4 and a d6, and read them side by side: 11-46" in page.text
    assert "Roll d4 + d6" in page.text


@pytest.mark.parametrize("path", HOUSE, ids=lambda path: path.stem)
def test_every_house_rule_is_marked_in_the_book(write, path):
    text = exported(rulesdsl.load(path), "book.md")
    assert text.count(path.stem) > 1 or path.stem == "faster-grades"


def test_users_text_stays_text(rules):
    loaded = rules(TABLE % "d4")
    page = Page(exported(loaded, "book.html"))
    assert NASTY in page.text
    assert "script" not in page.tags
    assert "'=1+1" in exported(loaded, "book.csv")
    rulesdsl.export(loaded, "book.xlsx")
    cells = [
        cell for row in openpyxl.load_workbook("book.xlsx").active for cell in row if cell.value
    ]
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.mark.parametrize("dice", ["d4", "2d2 + d2 - 2", "weighted(1: 1, 2: 2, 3: 3, 4: 9)"])
@pytest.mark.parametrize("suffix", ["md", "xlsx", "json"])
def test_a_roll_table_comes_back_with_the_same_odds(rules, dice, suffix):
    loaded = rules(TABLE % dice)
    rulesdsl.export(loaded, f"out.{suffix}")
    assert rulesdsl.load(f"out.{suffix}").odds() == loaded.odds()


def test_columns_and_grids_come_back_from_markdown(write, statis):
    text = exported(statis, "all.md")
    for title in ("Squeeze", "Second to home, single to any field"):
        write("one.md", re.search(rf"(?ms)^#+ {title}$.*?(?=^#)", text)[0])
        rules = rulesdsl.load("one.md")
        if title == "Squeeze":
            assert max(o.probability for o in rules.odds(args={"sac": "CC"})) == 15 / 64
        else:
            assert rules.odds(args={"obr": "C", "throw": "T3"})[0].probability == 34 / 64


@pytest.mark.parametrize("manifest", ["sunday-league", "replay-1955"])
def test_the_tree_loads_back_and_plays_alike(write, manifest):
    rules = rulesdsl.load(ROOT / f"examples/leagues/{manifest}.yaml")
    rulesdsl.export(rules, "tree.json")
    again = rulesdsl.load("tree.json")
    assert (again.season, list(again.charts)) == (rules.season, list(rules.charts))
    assert rulesdsl.diff(rules, again) == []
    if manifest == "sunday-league":
        state = scene("F", F={"obr": "E"}, LF={"throw": "T5"})
        assert again.roll("double", state, args={"fielder": "LF", "send": True}, dice=[61]).state[
            "third"
        ]


def test_a_damaged_tree_and_a_wrong_suffix(cli, write):
    write("t.json", '{"format": 1, "declarations": [{"Chart": {"at": "x"}}]}')
    assert "error[schema]" in cli("list", "t.json", status=2).stderr
    assert ".html" in cli("export", "replay", "-o", "book.pdf", status=2).stderr
