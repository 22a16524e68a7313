"""Writing a house rule on the page, by pressing rows and by typing."""

import re

import pytest
from bench import MARKUP

import rulesdsl

expect = pytest.importorskip("playwright.sync_api").expect
# With this layer on, 81-88 is a balk, which leaves 73-78 as the only rolls with no jump.
LEAGUE = {
    "league.yaml": "name: Ours\ngame: statis-pro\nlayers: [wild.rules]\n",
    "wild.rules": "layer wild for statis-pro\namend steal_second\n  81-88  balk\n",
}


def test_pressing_a_row_writes_the_rule(home):
    home.write(LEAGUE)
    tab = home.tab("charts")
    tab.press(re.compile("Change 73-78"))
    tab.field("Rolls").fill("73-99")
    tab.answer("Change it")
    expect(tab.get_by_role("dialog").get_by_role("alert")).to_contain_text("99")
    tab.audit()
    tab.field("Rolls").fill("73-88")
    tab.field("Result").select_option(label="The runner on first steals.")
    tab.field("Description, if you like").fill(MARKUP)
    tab.answer("Change it")

    # "Before" is the league, in which 8 of the 64 rolls are a balk.
    expect(tab.locator("tr.changed")).to_contain_text(MARKUP)
    expect(tab.region("Before and after")).to_contain_text(re.compile(r"balk 12(\.5)?% → 0%"))
    expect(tab.region("Check")).to_contain_text("No faults")
    tab.audit()
    tab.tick("Show every change").check()
    expect(tab.locator(".shifts").first).to_be_visible()

    # Long work can be stopped, and a change to the text stops it too.
    tab.pick("Games", "20000")
    tab.press("Play a season each way")
    expect(tab.region("Its worth")).to_contain_text(re.compile(r"[1-9][\d,]* games"))
    tab.press("As text")
    tab.append("# more\n")
    expect(tab.get_by_role("progressbar")).to_have_count(0)
    expect(tab.region("Check")).to_contain_text("No faults")
    tab.press("Play a season each way")
    tab.region("Its worth").get_by_role("button", name="Stop").click()
    tab.pick("Games", "200")
    tab.press("Play a season each way")
    expect(tab.get_by_role("group", name="Clear changes")).to_contain_text("Steals per game")

    if home.on_site:
        (home.folder / "my-steal-second.rules").write_text(tab.downloaded("Download"))
    else:
        tab.button("Save").dblclick()
        expect(tab.locator(".status")).to_have_text("Saved")
        expect(tab.get_by_role("alert")).to_have_count(0)
    rules = rulesdsl.load(
        home.folder / "league.yaml", layers=[home.folder / "my-steal-second.rules"]
    )
    assert rules.warnings == ()
    plays = [rules.roll("steal_second", {"first": {}}, dice=[roll]) for roll in (72, 73, 88)]
    assert [each.result for each in plays] == ["error", "stolen_base", "stolen_base"]


def test_the_editor(home):
    home.write(LEAGUE)
    tab = home.tab("write")
    tab.edit("wild.rules")
    underlined = tab.locator(".cm-lintRange-error")

    tab.append("  11  stolen(first")
    expect(underlined).to_have_count(1)
    expect(tab.region("Check")).to_contain_text("Close the bracket")
    tab.append(")\n      12  hold")
    expect(tab.region("Check")).to_contain_text("indented too far")

    tab.retype(LEAGUE["wild.rules"] + "  11  hodl\n")
    expect(underlined).to_have_text("hodl")
    tab.press("Change hodl to hold")
    expect(underlined).to_have_count(0)
    assert tab.text.endswith("  11  hold\n")

    tab.append("  12  if first.")
    tab.keyboard.type("s")
    tab.get_by_role("option", name=re.compile("^sp")).click()
    assert tab.text.endswith("if first.sp")
    tab.append(' is A: hold  else: balk\ntest "Wrong"\n  given first\n')
    tab.append("  play steal_second rolling 11\n  expect outs is 1\n")
    expect(tab.locator(".tests")).to_contain_text("Wrong")
    expect(tab.locator(".tests .error")).to_have_count(1)
    box = tab.locator(".cm-line", has_text="amend").bounding_box()
    tab.mouse.move(box["x"] + 100, box["y"] + 8)
    expect(tab.locator(".hover")).to_contain_text("Stealing second")
    tab.mouse.move(0, 0)
    tab.audit()

    # The undo history outlasts a visit to another screen.
    text = tab.text
    tab.retype("gone")
    tab.go("Charts")
    tab.go("Write")
    tab.locator(".cm-content").press("Control+z")
    assert tab.text == text


def test_its_worth_is_the_command_line_s(served, cli, monkeypatch):
    monkeypatch.setattr("rulesdsl.strategy.worth._SHADOWED", (50, 100))
    runner = "layer mine for statis-pro\namend steal_second\n  11-47  caught(first, by 2-4)\n"
    served.write({"mine.rules": runner})
    tab = served.tab("write")
    tab.pick("File", "mine.rules")
    tab.press("Measure it in runs")
    expect(tab.locator(".verdict")).to_contain_text("fewer runs a game")
    said = cli("diff", served.folder / "mine.rules", "--worth", "--seed", 1, "--jobs", 1).stdout
    assert tab.locator(".verdict").inner_text() in said
