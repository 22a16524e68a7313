"""Sheets of player cards are checked under the league's own rules."""

from scenes import ROOT

import rulesdsl

LAYER = "layer mine for statis-pro\n"
CARDS = "name,batting K,batting ROE,batting Out\nCole,11-18,21,22-88\n"
NEW_RESULT = (
    f"{LAYER}  needs full-game\namend batting: ROE or Out\namend batter_card\n  ROE  walk\n"
)


def test_cards_are_checked_under_the_league_s_layers(cli, write):
    write("cards/ours.csv", CARDS)
    assert "has no row for 21" in cli("check", "cards", status=1).stdout
    write("mine.rules", NEW_RESULT)
    cli("check", "--strict", "cards/ours.csv", "--with", "mine.rules")
    cli("check", "--strict", "cards", "--with", "mine.rules")
    write("league.yaml", "game: statis-pro\nlayers: [mine.rules]\n")
    cli("check", "--strict", ".")
    cli("check", "--strict", "cards/ours.csv")
    write("league.yaml", "game: statis-pro\n")
    assert "has no row for 21" in cli("check", ".", status=1).stdout


def test_an_older_manifest_does_not_hide_a_fault_in_the_cards(write):
    write("cards.csv", "name,grit,batting K,batting Out\nCole,hgih,11-18,21-88\n")
    write("mine.rules", f"{LAYER}rating grit: high > low\n")
    write("now.yaml", "game: statis-pro\nlayers: [mine.rules]\n")
    write("before.yaml", "game: statis-pro\n")
    assert [(each.file, each.code) for each in rulesdsl.check(".")] == [
        ("cards.csv", "unknown-value")
    ]


def test_teams_that_lack_a_rating_are_warned_of(write):
    write("cards.csv", (ROOT / "tests/released/cards.csv").read_bytes())
    rule = "before triple\n  if batter.grit is low: hold\n"
    write("mine.rules", f"{LAYER}rating grit: high > low\n{rule}")
    (found,) = rulesdsl.check("cards.csv", layers=["mine.rules"])
    assert (found.severity, found.file) == ("warning", "cards.csv") and "grit" in found.message
    write("mine.rules", f"{LAYER}rating grit: high > low = low\n{rule}")
    assert rulesdsl.check("cards.csv", layers=["mine.rules"]) == []
