"""`rulesdsl list` and `rulesdsl show`."""


def test_list(samples, transcript, snapshot):
    text = transcript("list", "list replay", "list sandlot.rules --with jumpy --season 1955")
    snapshot(text, "snapshots/list.txt")


def test_show(samples, transcript, snapshot):
    text = transcript(
        "show sandlot.rules steal",
        "show sandlot.rules steal --with jumpy",
        "show sandlot.rules tag_up --with jumpy",
        "show sandlot.rules wild_throw --amend",
    )
    snapshot(text, "snapshots/show.txt")


def test_show_has_the_rows_of_a_season_s_layer(cli):
    shown = cli("show", "replay", "column_6", "--season", "1955").stdout
    assert "looping_fly(CF, relay 8-2-6)  # old-seasons" in shown
    assert "see_chart_book" in shown.split("Results:")[1]
