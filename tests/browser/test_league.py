"""Choosing rules on the page, keeping them as a league, printing them, and importing charts."""

import re

import pytest

import rulesdsl

expect = pytest.importorskip("playwright.sync_api").expect
LEAGUE = {
    "league.yaml": "# Since 2019.\nname: Ours\ngame: replay\nlayers:\n  - dry.rules  # Al's\n",
    "dry.rules": 'layer arid "Dry" for replay\n  when season is 1955\namend column_6\n  4  walk\n',
}


def test_a_league_is_changed_and_printed(home):
    home.write(LEAGUE)
    tab = home.tab("league")
    expect(tab.field("League name")).to_have_value("Ours")
    tab.set_viewport_size({"width": 390, "height": 700})
    titles = tab.locator(".layers b").all_inner_texts()
    assert titles.count("Dry") == 1

    # Layers keep their places, and their ticks outlast a look at other rules.
    tab.tick("relievers").check()
    tab.pick("Season", "1955")
    expect(tab.locator(".chosen")).to_contain_text("1955")
    assert tab.locator(".layers b").all_inner_texts() == titles
    tab.pick("Game or league", "statis-pro")
    expect(tab.tick("second-edition")).not_to_be_checked()
    tab.pick("Game or league", "league.yaml")
    expect(tab.tick("relievers")).to_be_checked()
    tab.audit()

    tab.field("League name").fill("Old Timers")
    tab.press("Keep the league" if home.on_site else "Save the league")
    expect(tab.locator(".chosen")).to_contain_text("Old Timers")
    tab.press("Edit it as text")
    tab.field("The text of league.yaml").wait_for()
    assert tab.text == (
        "# Since 2019.\nname: Old Timers\ngame: replay\nlayers:\n  - dry.rules  # Al's\n"
        "  - relievers\nseason: '1955'\n"
    )
    if not home.on_site:
        rules = rulesdsl.load(home.folder / "league.yaml")
        assert rules.roll("column_6", args={"number": 4}).result == "walk"

    # A rule that is being edited is printed though it is not ticked, and a fault is a message.
    tab.go("League")
    tab.tick("Dry").uncheck()
    tab.press("Edit dry.rules")
    tab.append('  5  walk  "Parched"\n')
    tab.go("Book")
    book = tab.frame_locator("iframe").locator("body")
    expect(book).to_contain_text("Parched")
    tab.go("Write")
    tab.append("  6  wlak\n")
    tab.go("Book")
    expect(tab.get_by_role("alert")).to_contain_text("wlak")
    tab.press("Open dry.rules", "Discard")
    tab.answer("Discard")
    expect(tab.locator(".cm-content")).not_to_contain_text("wlak")
    tab.go("Book")
    expect(book).to_contain_text("Old Timers")
    expect(book).not_to_contain_text("Parched")


def test_a_broken_league_shows_its_fault_and_is_mended_by_a_tick(served):
    served.write({"league.yaml": "name: Ours\ngame: replay\nlayers: [lost.rules, relievers]\n"})
    tab = served.tab("charts")
    expect(tab.get_by_role("alert")).to_contain_text("lost.rules")
    expect(tab.locator(".odd")).to_have_count(0)
    tab.go("League")
    tab.tick("lost.rules").uncheck()
    expect(tab.get_by_role("alert")).to_have_count(0)
    tab.press("Save the league")
    expect(tab.locator(".notice")).to_contain_text("Saved league.yaml")
    assert rulesdsl.load(served.folder / "league.yaml").title == "Ours"


def test_a_reading_is_shown_and_corrected(home):
    home.write(LEAGUE)
    tab = home.tab("import")
    tab.field("Paste a table").fill("Roll\tSky\n1-2\tRain\n3-4\tSun\n5-6\tFog\n")
    tab.press("Read it")
    pasted = tab.region("How pasted.txt is read")
    pasted.get_by_label("Dice").fill("d8")
    expect(pasted.get_by_role("alert")).to_contain_text("no row for 7 and 8")

    # Each file has its own dice, and none is dropped.
    tab.drop(
        {"wind.csv": "d4,Wind,Says\n1,In,Brr\n2-4,Out,Ah\n", "crowd.csv": "d6,Crowd\n1-6,Loud\n"}
    )
    wind = tab.region("How wind.csv is read")
    expect(wind).to_contain_text("is rolled with d4")
    expect(tab.region("How crowd.csv is read")).to_contain_text("is rolled with d6")
    tab.audit()
    wind.get_by_label("Column B of wind").select_option("ignore")
    wind.get_by_label("Column C of wind").select_option("results")
    expect(wind).to_contain_text("results in C (Says); left out B (Wind)")
    wind.get_by_role("button", name="Import it").click()

    tab.go("Write")
    tab.press("Play by wind.rules alone")
    expect(tab.locator(".result summary")).to_have_text(
        [re.compile("Ah.*75"), re.compile("Brr.*25")]
    )
    if not home.on_site:
        tab.go("League")
        tab.field("League name").fill("Windy")
        tab.press("Save as a new league")
        expect(tab.locator(".notice")).to_contain_text("Save it first")
        expect(tab.locator(".notice")).to_be_in_viewport()
        assert not (home.folder / "windy.yaml").exists()
