"""A small made-up season in the form of the Lahman database: four teams, 100 games each."""

import csv

POSITIONS = ("C", "1B", "2B", "3B", "SS", "OF", "OF", "OF")
TEAMS = ("AAA", "BBB", "CCC", "DDD")


def tables(year):
    teams, batting, pitching, fielding, people = [], [], [], [], []
    for team in TEAMS:
        key = {"yearID": year, "teamID": team}
        for number, position in enumerate((*POSITIONS, *"PPPPPP")):
            player = {**key, "playerID": f"{team}{number}"}
            names = {"nameFirst": "José", "nameLast": f"{team}-{number}", "bats": "RLB"[number % 3]}
            people.append({"playerID": player["playerID"], **names, "throws": "R"})
            glove = {"POS": position, "G": 100, "PO": 200, "A": 10, "E": 6}
            if position == "P":
                starts = 25 * (number < 12)
                work = {"G": 25, "GS": starts, "IPouts": 600 if starts else 150}
                rates = {
                    "H": 0.28 + number / 400 + TEAMS.index(team) / 70,
                    "ER": 0.05 + number / 120,
                    "R": 0.16,
                    "BB": 0.1,
                    "SO": 0.2,
                }
                pitching.append(
                    player | work | {k: round(v * work["IPouts"]) for k, v in rates.items()}
                )
                line, glove = (50, 7, 1, 0, 2, 20), glove | {"G": 25, "E": 1}
            else:
                line = (
                    390,
                    (87 + 5 * number + TEAMS.index(team) * 2 - 3),
                    18,
                    1 + 3 * number,
                    33,
                    52,
                )
            figures = dict(zip(("AB", "H", "2B", "HR", "BB", "SO"), line, strict=True))
            batting.append(
                player | figures | {"G": glove["G"], "3B": 0, "R": round(line[1] * 0.47), "SF": ""}
            )
            fielding.append(player | glove)
        own = [row for row in batting if row["teamID"] == team]
        totals = {column: sum(row[column] for row in own) for column in ("AB", "H", "HR", "R")}
        teams.append(key | {"lgID": "NL", "G": 100, "park": f"{team} Park"} | totals)
    return {
        "Teams": teams,
        "Batting": batting,
        "Pitching": pitching,
        "Fielding": fielding,
        "People": people,
    }


def write_lahman(folder, year):
    folder.mkdir()
    for name, rows in tables(year).items():
        with open(folder / f"{name}.csv", "w", newline="", encoding="cp1252") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
