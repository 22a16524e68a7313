"""A managed game on the page, held to the same game played from Python."""

import json
import re

import pytest

import rulesdsl

expect = pytest.importorskip("playwright.sync_api").expect
LEAGUE = {
    "league.yaml": "name: Ours\ngame: statis-pro\nlayers: [wild.rules]\n",
    "wild.rules": "layer wild for statis-pro\namend steal_second\n  88  balk\n",
}


def set_up(home, manage, own_dice=False):
    home.write(LEAGUE)
    tab = home.tab()
    tab.pick("Visitors", "SLN")
    tab.pick("Home", "KCA")
    tab.press(manage)
    tab.tick("Roll my own dice").set_checked(own_dice)
    tab.get_by_text("Play the same dice again").click()
    tab.field("Seed").fill("3")
    return tab


def answered(tab, act):
    """Do something that gives the game an answer, and wait until it has been taken."""
    count = """() => JSON.parse(
        Object.entries(localStorage).find(([key]) => key.endsWith("game"))[1]
    ).answers.length"""
    before = tab.evaluate(count)
    act()
    tab.wait_for_function(f"() => ({count})() !== {before}")
    return tab.evaluate(count) - before


def test_a_game_from_the_line_up_to_the_log(home, tmp_path):
    tab = set_up(home, "SLN", own_dice=True)
    tab.press("Play ball")
    tab.pick("Batter 2", "Vince Coleman")
    tab.pick("Batter 1", "Willie McGee")
    tab.pick("Pitcher", "John Tudor")
    if not home.on_site:
        tab.reload()
        expect(tab.field("Pitcher")).to_have_value("John Tudor")
        tab.audit()
    tab.press("Take the field")
    expect(tab.locator(".card.batter")).to_contain_text("Willie McGee")
    tab.press("Advice")
    swing = tab.button(re.compile("Swing away"))
    expect(swing).to_contain_text(re.compile(r"SLN wins \d\d\.\d%"))

    # The game keeps its rules, whatever becomes of their files.
    if not home.on_site:
        home.write({"wild.rules": "layer wild for statis-pro\nnonsense\n"})
    assert answered(tab, swing.dblclick) == 1
    expect(tab.locator(".advice")).to_have_count(0)
    expect(tab.get_by_role("heading", level=3).first).to_contain_text("Roll pb draw")
    # No pitcher's PB reaches 12, so this is the batter's card; and every card's 11 is a hit.
    answered(tab, lambda: tab.press("12"))
    roll = tab.get_by_label(re.compile("Your roll"))
    roll.fill("19")
    roll.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("cannot come up on d88")
    roll.fill("1 1")
    answered(tab, lambda: roll.press("Enter"))
    expect(tab.locator(".card li.lit")).to_contain_text("11")
    expect(tab.locator(".card:has(.lit)")).to_contain_text("Willie McGee")
    while tab.button("Roll for me").count():
        answered(tab, lambda: tab.press("Roll these dice for me from now on"))
    expect(tab.locator(".man.first")).to_contain_text("McGee")

    tab.reload()
    expect(tab.locator(".man.first")).to_contain_text("McGee")
    answered(tab, lambda: tab.press("Pinch-hit"))
    assert answered(tab, lambda: tab.press("Undo")) == -1
    answered(tab, lambda: tab.press("Pinch-hit"))
    bench = tab.locator(".choices button").last
    name = bench.locator("span").inner_text().split(",")[0]
    answered(tab, bench.click)
    expect(tab.locator(".plays")).to_contain_text(f"{name} bats for Vince Coleman")
    tab.press("Box score")
    expect(tab.get_by_role("row", name="Willie McGee")).to_contain_text("101")

    (home.folder / "log.json").write_text(log := tab.downloaded("Save the log"))
    (home.folder / "wild.rules").write_text(LEAGUE["wild.rules"])
    assert json.loads(log)["rules"]["game"] == "./league.yaml"
    plays = rulesdsl.Game.open(home.folder / "log.json").to_json()["plays"]
    tab.press("Play by play")
    expect(tab.locator(".plays li")).to_have_text([each["text"] for each in plays])

    tab.come_back()
    tab.press("New game", "Neither", "Play ball")
    tab.answer("Cancel")
    tab.tick("Roll my own dice").uncheck()
    tab.press("Play ball")
    tab.answer("Leave it")
    game = rulesdsl.play_game(rulesdsl.load(home.folder / "league.yaml"), "SLN", "KCA", seed=3)
    expect(tab.locator(".inning")).to_have_text(
        f"Final: SLN {game.away['runs']}, KCA {game.home['runs']}."
    )
    figures = [*game.away["innings"], *(game.away[key] for key in ("runs", "hits", "errors"))]
    expect(tab.locator(".line-score tbody tr").first.locator("td")).to_have_text(
        list(map(str, figures))
    )
    tab.press("New game")
    tab.field("Open a saved log").set_input_files(home.folder / "log.json")
    expect(tab.locator(".man.first")).to_contain_text("McGee")


def test_one_person_manages_both_sides_on_a_phone(served):
    tab = set_up(served, "Both")
    tab.audit()
    tab.press("Play ball")
    for team in ("SLN", "KCA"):
        expect(tab.locator("h2 .team")).to_have_text(team)
        tab.pick("Position of " + tab.field("Batter 1").input_value(), "C")
        tab.press("Take the field")
    answered(tab, tab.button("Swing away").click)
    expect(tab.button(re.compile("Walk him"))).to_contain_text("in the field")
    tab.audit()
    tab.set_viewport_size({"width": 390, "height": 700})
    expect(tab.locator(".choices .primary")).to_be_in_viewport(ratio=1)
    expect(tab.locator(".told .read")).to_be_in_viewport(ratio=1)
