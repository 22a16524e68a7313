"""Cards that are made from a season's figures replay that season."""

import csv

import pytest
from lahman_sample import write_lahman

import rulesdsl


@pytest.fixture(scope="module")
def plain():
    return rulesdsl.load("statis-pro")


def as_excel_saves(rows):
    """A German Excel: semicolons, and ranges that were typed with a dash turned into dates."""
    months = "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez".split()

    def cell(text):
        low, _, high = text.partition(" to ")
        if not high:
            return text
        month = months[int(low) - 1] if int(low) <= 12 else None
        return (
            f"{low}-{high}"
            if not month
            else f"{high}. {month}"
            if int(high) < 31
            else f"{month} {high}"
        )

    return "".join(";".join(map(cell, row)) + "\r\n" for row in rows).encode("cp1252")


def test_cards_from_a_season(cli, write, tmp_path, plain):
    write_lahman(tmp_path / "lahman", 1950)
    assert "56 cards" in cli("cards", "lahman", "--year", "1950", "-o", "cards.csv").stdout
    assert "no season 1951" in cli("cards", "lahman", "--year=1951", "-o", "x.csv", status=2).stderr
    assert rulesdsl.check("cards.csv") == []
    season = rulesdsl.simulate(plain, 600, cards="cards.csv", seed=1)
    # Each team has 8 x 104.5 + 6 x 7 hits in 8 x 390 + 6 x 50 at bats, and 92 home runs.
    assert season.rates["batting_average"] == pytest.approx(878 / 3420, abs=0.008)
    assert season.rates["home_runs_per_game"] == pytest.approx(0.92, rel=0.12)
    assert season.correlations["slugging_percentage"] > 0.9

    with open("cards.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    games = [
        rulesdsl.play_game(plain, "AAA", "BBB", cards=name, seed=2)
        for name in ("cards.csv", write("excel.csv", as_excel_saves(rows)))
    ]
    assert games[0] == games[1]
    rows[3][rows[0].index("batting Out")] = "87 to 88"
    (fault,) = rulesdsl.check(write("slip.csv", as_excel_saves(rows)))
    assert (fault.code, fault.line) == ("gap", 4)
