"""One season's records from a folder of the Lahman Baseball Database's CSV files."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from os.path import basename, dirname

from rulesdsl import limits
from rulesdsl.diagnostics import Source, Span
from rulesdsl.errors import StateError
from rulesdsl.files import files_under, read_bytes
from rulesdsl.text import decode
from rulesdsl.wording import brief

_OUTFIELD = ("LF", "CF", "RF")
_TEXT = {"playerID", "teamID", "lgID", "POS", "ERA", "BAOpp", "ZR"}
_NEEDS = {
    "Teams": ("yearID", "teamID", "lgID", "G"),
    "Batting": ("yearID", "teamID", "playerID", "AB", "H", "HR"),
    "Pitching": ("yearID", "teamID", "playerID", "IPouts", "H", "ER"),
    "Fielding": ("yearID", "teamID", "playerID", "POS", "G"),
    "People": ("playerID", "nameLast"),
    "Appearances": ("yearID", "teamID", "playerID"),
}


class Record:
    """One man's season with one team. A figure that the season lacks counts as 0."""

    def __init__(self, team: str, person: dict[str, str]) -> None:
        self.team = team
        self.name = f"{person.get('nameFirst', '')} {person['nameLast']}".strip()
        self.bats = {"L": "L", "B": "S"}.get(person.get("bats", ""), "R")
        self.hand = "L" if person.get("throws") == "L" else "R"
        self.batting: Counter[str] = Counter()
        self.pitching: Counter[str] = Counter()
        self.fielding: dict[str, Counter[str]] = {}
        self.games: Counter[str] = Counter()


class Lahman:
    """One season of the database.

    `teams` has each team's row of the season, and `records` its players.
    """

    def __init__(self, folder: str, year: int, leagues: Sequence[str]) -> None:
        self._folder, self._year = folder, str(year)
        paths = list(files_under(folder))
        # Some editions keep the files in a subfolder, beside partial copies of them.
        home = next(
            (dirname(each) for each in paths if basename(each).lower() == "batting.csv"), ""
        )
        self._files = {basename(each).lower(): each for each in paths if dirname(each) == home}
        self._files.setdefault("people.csv", self._files.get("master.csv", ""))
        self.teams = {
            row["teamID"]: row for row, _ in self._rows("Teams") if row["lgID"] in leagues
        }
        if not self.teams:
            raise StateError.of(
                "bad-value", f"{folder} has no season {year}", "choose another year"
            )
        people = {row["playerID"]: row for row, _ in self._rows("People")}
        records: dict[tuple[str, str], Record] = {}
        for table in ("Batting", "Pitching", "Fielding", "Appearances"):
            for row, span in self._rows(table):
                key = row["teamID"], row["playerID"]
                if key[0] in self.teams:
                    if key not in records:
                        records[key] = Record(key[0], people.get(key[1], {"nameLast": key[1]}))
                    _add(records[key], table, row, _figures(row, span))
        self.records = list(records.values())

    def _rows(self, table: str) -> Iterator[tuple[dict[str, str], Span]]:
        path = self._files.get(f"{table.lower()}.csv")
        if not path and table == "Appearances":
            return
        if not path:
            mend = "name the folder of the Lahman database's CSV files"
            raise StateError.of("unreadable", f"{self._folder} has no {table}.csv", mend)
        source = Source(path, decode(read_bytes(path, limits.LAHMAN_BYTES, StateError)))
        separator = max(",;\t", key=source.lines[0].count)
        heading = [each.strip(' "') for each in source.lines[0].split(separator)]
        heading = [{"X2B": "2B", "X3B": "3B"}.get(each, each) for each in heading]
        if missing := [each for each in _NEEDS[table] if each not in heading]:
            message = f"this has no column {missing[0]}"
            raise StateError.of("schema", message, "use the database's own files", Span(source))
        for number, line in enumerate(source.lines[1:], 2):
            if line.strip(separator + " ") and (table == "People" or self._year in line):
                row = dict(
                    zip(
                        heading,
                        next(csv.reader([line[:10_000]], delimiter=separator)),
                        strict=False,
                    )
                )
                if row.get("yearID", self._year) == self._year:
                    yield dict.fromkeys(_NEEDS[table], "") | row, Span(source, number, 1, number, 2)


def _figures(row: dict[str, str], span: Span) -> Counter[str]:
    figures: Counter[str] = Counter()
    for column, text in row.items():
        digits = text.strip().removesuffix(".0")
        if digits.isascii() and digits.isdigit() and len(digits) < 9:
            figures[column] = int(digits)
        elif (
            digits not in ("", "NA", "NULL")
            and any(column in needed[3:] for needed in _NEEDS.values())
            and column not in _TEXT
        ):
            raise StateError.of(
                "bad-value", f"{column} cannot be {brief(text)}", "give a whole number", span
            )
    return figures


def _add(record: Record, table: str, row: dict[str, str], figures: Counter[str]) -> None:
    if table == "Batting":
        record.batting.update(figures)
    elif table == "Pitching":
        record.pitching.update(figures)
    elif table == "Fielding":
        position = "OF" if row["POS"] in _OUTFIELD else row["POS"]
        record.fielding.setdefault(position, Counter()).update(figures)
        for each in _OUTFIELD if row["POS"] == "OF" else (row["POS"],):
            record.games[each] += figures["G"]
    else:
        split = {each: figures[f"G_{each.lower()}"] for each in (*_OUTFIELD, "DH")}
        for each, games in split.items():
            if each == "DH" or any(split[field] for field in _OUTFIELD):
                record.games[each] = games
