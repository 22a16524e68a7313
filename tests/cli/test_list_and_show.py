"""`rulesdsl list` and `rulesdsl show`."""


def test_list_and_show(cli):
    assert "statis-pro" in cli("list").stdout
    assert all(
        word in cli("list", "replay").stdout for word in ("column_6", "relievers", "1961(2)")
    )
    shown = cli("show", "replay", "column_6", "--season", "1955").stdout
    assert "looping_fly(CF, relay 8-2-6)  # old-seasons" in shown
    assert "see_chart_book" in shown.split("Results:")[1]
