"""Single charts on the page."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest
from bench import MARKUP

expect = pytest.importorskip("playwright.sync_api").expect
OURS = f"""layer ours for statis-pro
  needs full-game
chart weather "Weather"
  roll 2d6
    2-6   "{MARKUP}"; result rain
    7     result lucky
    8-12  result sun
chart gamble "Gamble"
  ask bold "Go for it?": yes or no = no
  if bold: result bold  else: result meek
chart numbered(number: 1-80, other: 1-80) "Numbered"
  if number is 47 and other is 12: result found  else: result missed
"""


def odds_shown(tab):
    expect(tab.region("The odds")).to_have_attribute("aria-busy", "false")
    rows = (each.locator("span, small") for each in tab.locator(".result summary .odd").all())
    return {row.first.inner_text(): row.last.inner_text() for row in rows}


def test_steals_hits_and_cards(home, cli):
    home.write({"league.yaml": "game: statis-pro\nlayers: [ours.rules]\n", "ours.rules": OURS})
    tab = home.tab("charts")
    plays = tab.locator(".history li")

    # The odds are the command line's.
    tab.pick("first · sp", "A")
    tab.pick("C · arm", "TA")
    words = "steal_second", "first.sp=A", "C.arm=TA", "--json"
    wanted = Counter()
    for each in json.loads(cli("odds", home.folder / "league.yaml", *words).stdout)["outcomes"]:
        wanted[each["result"].replace("_", " ")] += Fraction(each["probability"])
    assert {name: Fraction(chance) for name, chance in odds_shown(tab).items()} == wanted
    assert wanted["stolen base"] == Fraction(33, 64)
    tab.audit()

    # A double press is one play.
    tab.button("Roll d88").dblclick()
    expect(plays).to_have_count(1)
    tab.press("Undo")
    expect(plays).to_have_count(0)

    # A good steal keeps its odds in view, and is still there after a reload.
    tab.tick("My own dice").check()
    roll = tab.get_by_label(re.compile("Your roll"))

    def rolls(typed):
        roll.fill(typed)
        roll.press("Enter")

    rolls("11")
    expect(tab.region("The odds")).to_contain_text("The odds that the play had")
    expect(tab.get_by_role("alert")).to_have_count(0)
    tab.reload()
    expect(tab.locator("tr.lit")).to_contain_text("11-15")
    expect(tab.button("Runner on second")).to_have_attribute("aria-pressed", "true")

    # A third out is no fault once it is undone, and a new inning is one step.
    tab.press("Set the bases for it", re.compile("0 out"), re.compile("1 out"))
    rolls("48")
    expect(tab.locator(".refusal")).to_contain_text("three out")
    tab.press("New inning")
    expect(tab.locator(".tally")).to_contain_text(re.compile("0 out.*Inning 2.*Runs 0"))
    tab.press("Undo")
    expect(plays).to_have_count(2)
    tab.press("Undo")
    expect(tab.locator(".refusal")).to_have_count(0)

    # Sending a runner has more than one way to end, and lights the cell that was read.
    tab.pick("Chart", "single")
    tab.press(re.compile("2 out"))
    tab.pick("send", "yes")
    tab.pick("fielder", "LF")
    expect(tab.locator(".result li").nth(1)).to_be_visible()
    rolls("88")
    expect(tab.locator("table.values td.lit")).to_have_count(1)

    # Dice are named, and may be typed one by one. A description is only text.
    tab.pick("Chart", "weather")
    expect(tab.get_by_role("form", name="The question")).to_contain_text("Roll 2d6")
    rolls("3, 4")
    expect(tab.locator("tr.lit .key")).to_contain_text("7")
    rolls("2")
    expect(plays.first).to_contain_text(MARKUP)
    tab.inspect()

    # A rule's question is asked when it arises.
    tab.tick("My own dice").uncheck()
    tab.pick("Chart", "gamble")
    tab.press("Make the play")
    expect(tab.get_by_role("form", name="The question")).to_contain_text("Go for it?")
    tab.press("yes")
    expect(plays.first).to_contain_text("Bold")

    # What is typed stays, however the answers fall between the keys.
    tab.pick("Chart", "numbered")
    for label, typed in (("number", "47"), ("other", "12")):
        tab.field(label).select_text()
        tab.keyboard.type(typed, delay=200)
    assert list(odds_shown(tab)) == ["found"]
    expect(tab.field("number")).to_have_value("47")

    # A plate appearance has real men, and a mistyped card shows no odds until it is mended.
    tab.pick("Chart", "plate_appearance")
    tab.pick("Team at bat", "SLN")
    tab.pick("Batter", "Jack Clark")
    expect(tab.locator(".man.batter")).to_contain_text("Clark")
    assert "home run" in odds_shown(tab)
    assert max(map(len, odds_shown(tab).values())) < 12
    tab.field("batter · batting").fill("HR 11-87")
    tab.pick("Chart", "weather")
    tab.pick("Chart", "plate_appearance")
    expect(tab.get_by_role("alert")).to_contain_text("has no result for 88")
    assert odds_shown(tab) == {}
    tab.field("batter · batting").fill("HR 11-88")
    expect(tab.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("game", ["statis-pro\nlayers: [second-edition]", "replay"])
def test_no_chart_loses_its_headings_or_results_off_the_edge(served, game):
    served.write({"league.yaml": f"game: {game}\n"})
    tab = served.tab("charts")
    tab.locator(".printed").wait_for()
    for chart in tab.field("Chart").locator("option").all():
        tab.pick("Chart", chart.get_attribute("value"))
        expect(tab.locator(".printed h2").first).to_contain_text(chart.inner_text())
        for width in (390, 768):
            tab.set_viewport_size({"width": width, "height": 800})
            astray = tab.locator(".printed :is(td, th:not(.outcome))").evaluate_all(
                """(cells) => cells.filter((cell) => {
                    const box = cell.getBoundingClientRect();
                    return !box.width || box.right > innerWidth;
                }).map((cell) => cell.textContent)"""
            )
            assert astray == [], (chart.inner_text(), width)
