"""`cards`: a season's statistics as cards, by one method for every year.

The method's thresholds are in the game's cards/method.yaml. What the rules themselves settle, such
as how often a PB rating controls the play, is asked of the rules as exact odds.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from rulesdsl.baseball.diamond import FIELDERS
from rulesdsl.engine.plays import Outcome
from rulesdsl.errors import CheckError
from rulesdsl.files import read_source, write_file
from rulesdsl.game.depth import Role, appearances, depth_chart, times_on, total_bases
from rulesdsl.game.faces import average, by_count, by_rank, card_cells, fitted, shared_out
from rulesdsl.game.lahman import Lahman, Record
from rulesdsl.game.loop import with_whole_games
from rulesdsl.game.seasons import trial
from rulesdsl.game.teams import cards_folder
from rulesdsl.loading.ruleset import PathLike, RuleSet, load
from rulesdsl.loading.yaml_data import read_data
from rulesdsl.sheets.writing import csv_bytes

_SINGLES, _DOUBLES = ("1BF", "1B7", "1B8", "1B9"), ("2B7", "2B8", "2B9")
# Each result of a card, and its column in the database. Pitchers' cards share the first three.
_BATTING = {"1B": "1B", "K": "SO", "W": "BB", "2B": "2B", "3B8": "3B", "HR": "HR", "HBP": "HBP"}
_HITS = ("1B", "2B", "3B8", "HR")
_SHARED = ("1B", "K", "W")
_REAL = {
    "games": "G", "runs": "R", "ab": "AB", "hits": "H", "doubles": "2B", "triples": "3B",
    "home_runs": "HR", "walks": "BB", "hit_by_pitch": "HBP", "sacrifice_flies": "SF",
    "strikeouts": "SO", "steals": "SB", "caught_stealing": "CS", "error": "E", "double_play": "DP",
}  # fmt: skip
_COLUMNS = """name team league position order plays starts relieves bats type obr sp hit_run
    sac bd e cd arm throw hand pb sr rr""".split()
# Steps of the golden ratio spread the odd faces evenly over a list of players.
_GOLDEN = (5**0.5 - 1) / 2


def make_cards(folder: PathLike, year: int, path: PathLike) -> int:
    """Write a season's Statis Pro cards as CSV, from a Lahman folder. Gives the number of cards."""
    maker = _Maker(with_whole_games(load("statis-pro")), os.fspath(folder), year)
    # With one seed for all years, that seed's luck would tilt every season the same way.
    played = trial(maker.rules, maker.sheet(), maker.method["fit"]["games"], seed=year)
    maker.tilt = _tilt(maker, played)
    write_file(os.fspath(path), maker.sheet())
    return len(maker.roles)


class _Tilt(NamedTuple):
    """What the league's rates are multiplied by. `turns` is for all that does not decide a hit."""

    turns: float = 1
    home_runs: float = 1
    hits: float = 1
    walks: float = 1
    errors: float = 1


def _tilt(maker: _Maker, played: Counter[str]) -> _Tilt:
    """A replayed game has more plate appearances than a real one, and scores in its own way.

    The first is put right, as are the batting average and home runs. For the second, hits, walks
    and errors are leaned on together, within the method's bounds.
    """
    fit, games, real = maker.method["fit"], played["games"], maker.batting
    worth = fit["runs_from"]
    turns = (maker.turns / maker.games) / ((played["pa"] - played["sacrifices"]) / games)
    # Where home runs are rare the trial's count is mostly luck, so it is blended with `turns`.
    wanted, doubt = real["HR"] / maker.games * games, fit["home_run_doubt"]
    home_runs = (wanted + doubt * turns) / (played["home_runs"] + doubt)
    average = (real["H"] / real["AB"]) / (played["hits"] / played["ab"])
    gained = (average - 1) * played["hits"] * worth["hits"]
    gained += (turns - 1) * played["walks"] * worth["walks"]
    gained += (home_runs - 1) * played["home_runs"] * worth["home_run_over_single"]
    short = real["R"] / maker.games - (played["runs"] + gained) / games
    counts = {"hits": played["hits"], "walks": played["walks"], "errors": played["error"]}
    reach = sum(fit["most"][each] * worth[each] * count for each, count in counts.items()) / games
    lean = max(-1, min(1, short / reach))
    hits, walks, errors = (1 + lean * fit["most"][each] for each in counts)
    return _Tilt(turns, home_runs, hits * average, walks, errors)


def _faced(record: Record) -> int:
    pitching = record.pitching
    return pitching["BFP"] or pitching["IPouts"] + pitching["H"] + pitching["BB"]


def _chance(outcomes: list[Outcome], test: Callable[[dict[str, Any]], bool]) -> float:
    return float(sum(each.probability for each in outcomes if any(map(test, each.events))))


class _Maker:
    def __init__(self, rules: RuleSet, folder: str, year: int) -> None:
        self.rules, self.ratings = rules, rules._program.ratings
        source = read_source(os.path.join(cards_folder(rules), "method.yaml"))
        self.method = method = read_data(source, CheckError).value
        self.season = season = Lahman(folder, year, method["leagues"])
        self.roles: list[Role] = []
        self.games = 0
        for team, row in season.teams.items():
            records = [each for each in season.records if each.team == team]
            games = int(float(row["G"])) if row["G"].replace(".", "", 1).isdigit() else 0
            self.roles += depth_chart(records, games, method) if records else []
            self.games += games
        for batting in (each.batting for each in season.records):
            batting["1B"] = batting["H"] - batting["2B"] - batting["3B"] - batting["HR"]
        self.batting = sum((each.batting for each in season.records), Counter[str]())
        self.pitching = sum((each.pitching for each in season.records), Counter[str]())
        self.turns = sum(map(appearances, season.records))
        # Some early seasons record strikeouts only for pitchers.
        self.batting["SO"] = max(self.batting["SO"], self.pitching["SO"])
        self.league: dict[str, float] = {}
        self.tilt = _Tilt()
        self.dice = self.ratings["batting"].dice
        self.work: dict[int, float] = {}
        self.cells: list[dict[str, Any]] = []

    def sheet(self) -> bytes:
        rates = {result: self.batting[column] / self.turns for result, column in _BATTING.items()}
        hits = sum(rates[each] for each in _HITS) * self.tilt.hits
        self.league = league = {result: rate * self.tilt.turns for result, rate in rates.items()}
        league["HR"] = rates["HR"] * self.tilt.home_runs
        league["W"] *= self.tilt.walks
        # Singles make up the batting average, given the long hits and the walks.
        at_bats = (1 - league["W"] - league["HBP"]) / (1 - rates["W"] - rates["HBP"])
        league["1B"] = hits * at_bats - sum(league[each] for each in _HITS[1:])
        self.cells = [{} for _ in self.roles]
        rows = self._rows()
        cards = [
            f"{name} {each}"
            for name in ("batting", "pitching")
            for each in self.ratings[name].kind.values
        ]
        columns = list(dict.fromkeys([*_COLUMNS, *cards, *(key for row in rows for key in row)]))
        return csv_bytes([columns, *([str(row.get(each, "")) for each in columns] for row in rows)])

    def _rows(self) -> list[dict[str, Any]]:
        pitchers = [index for index, role in enumerate(self.roles) if role.position == "P"]
        control = self._grade_pitchers(pitchers)
        self._share_out_work(pitchers)
        work = [self.work[index] for index in pitchers]
        loose = self._loose_faces(average(control, work))
        # Those faces end no plate appearance, so the pitcher's card decides fewer than it is read.
        live = 1 - sum(loose.values()) / self.faces
        control = [p * live / (p * live + 1 - p) for p in control]
        share = average(control, work)
        typical = {
            r: (rate - share * rate * (r in _SHARED)) / (1 - share)
            for r, rate in self.league.items()
        }
        self._batting_cards(share, typical)
        self._pitching_cards(pitchers, control, typical, loose)
        self._running()
        self._fielding(1 - share, typical)
        seen = set()
        for role, cells in zip(self.roles, self.cells, strict=True):
            record, team = role.record, self.season.teams[role.record.team]
            cells |= {
                "name": record.name,
                "team": record.team,
                "league": team["lgID"],
                "bats": record.bats,
            }
            cells |= {"position": role.position, "order": role.order}
            if role.position != "P":
                cells["plays"] = appearances(record)
                cells["real_obp"] = round(1000 * times_on(record) / appearances(record))
                cells["real_slg"] = round(1000 * total_bases(record) / max(1, record.batting["AB"]))
            if record.team not in seen:
                seen.add(record.team)
                cells["ballpark"] = team.get("park", "")
                cells |= {f"team_{k}": team.get(c, "").replace("NA", "") for k, c in _REAL.items()}
        return self.cells

    @property
    def faces(self) -> int:
        assert self.dice
        return len(self.dice.values)

    def _whole(self, result: str) -> str:
        assert self.dice
        return f"{result} {self.dice.describe()}"

    def _card(self, index: int, name: str, counts: dict[str, int], bats: str) -> None:
        assert self.dice
        offset = index * _GOLDEN % 1
        counts |= zip(
            _SINGLES, shared_out(counts["1B"], self.method["singles"][bats], offset), strict=True
        )
        counts |= zip(
            _DOUBLES,
            shared_out(counts.get("2B", 0), self.method["doubles"][bats], offset),
            strict=True,
        )
        self.cells[index] |= card_cells(name, self.ratings[name].kind, self.dice, counts)

    def _grade_pitchers(self, pitchers: list[int]) -> list[float]:
        """Give each his PB and stamina, and give back the chance that his card is the one read."""
        records, method = [self.roles[index].record for index in pitchers], self.method
        padding, stamina = method["padding"]["batters_faced"], method["stamina"]
        usual = self.pitching["ER"] / self.pitching["IPouts"]
        eras = [
            27 * (r.pitching["ER"] + padding * usual) / (r.pitching["IPouts"] + padding)
            for r in records
        ]
        grades = by_rank([-era for era in eras], list(map(_faced, records)), method["pb"])
        control = {}
        for pb in method["pb"]:
            state = {
                "P": {"pb": pb, "pitching": self._whole("K")},
                "batter": {"batting": self._whole("W")},
            }
            control[pb] = _chance(
                self.rules.odds("plate_appearance", state), lambda e: e["type"] == "out"
            )
        most = self.ratings["sr"].kind.numbers[-1]
        for index, record, era, pb in zip(pitchers, records, eras, grades, strict=True):
            counts = record.pitching
            outs = (
                counts["IPouts"] / counts["G"]
                if counts["GS"] * 2 > counts["G"]
                else 3 * stamina["innings_in_a_start"]
            )
            runners = (counts["H"] + counts["BB"]) / counts["IPouts"] * outs
            sr = max(1, min(most, round(stamina["era"] * era + runners)))
            self.cells[index] |= {
                "hand": record.hand,
                "pb": pb,
                "sr": sr,
                "rr": max(1, round(sr * stamina["relief"])),
            }
            self.cells[index] |= {
                "starts": counts["GS"],
                "relieves": max(0, counts["G"] - counts["GS"]),
            }
        return [control[pb] for pb in grades]

    def _share_out_work(self, pitchers: list[int]) -> None:
        """The batters that each pitcher will face in a season: stamina decides, not his record."""
        per_game = self.turns / self.games
        for team in self.season.teams:
            staff = [index for index in pitchers if self.roles[index].record.team == team]
            starts, reliefs = {}, {}
            for index in staff:
                record, cells = self.roles[index].record, self.cells[index]
                wear = (sum(record.pitching[each] for each in ("H", "BB", "R")) + 1) / _faced(
                    record
                )
                starts[index] = cells["starts"] * min(
                    per_game, cells["sr"] / wear * self.method["stamina"]["used"]
                )
                reliefs[index] = cells["relieves"]
            left = per_game * sum(self.cells[index]["starts"] for index in staff) - sum(
                starts.values()
            )
            self.work |= {
                i: starts[i] + left * reliefs[i] / (sum(reliefs.values()) or 1) for i in staff
            }

    def _loose_faces(self, control: float) -> dict[str, float]:
        """Faces for wild pitches and the like, which need a runner and a further draw to happen."""
        pitcher = {"pb": next(iter(self.method["pb"])), "pitching": self._whole("WP")}
        state = {"first": {}, "P": pitcher, "batter": {"batting": self._whole("K")}}
        outcomes = self.rules.odds("plate_appearance", state)
        happens = _chance(outcomes, lambda e: e["type"] == "wild_pitch") * self.method["men_on"]
        happens /= 1 - _chance(outcomes, lambda e: e["type"] == "out")
        passed = sum(r.fielding["C"]["PB"] for r in self.season.records if "C" in r.fielding)
        counts = {"WP": self.pitching["WP"], "BK": self.pitching["BK"], "PB": passed}
        return {r: self.faces * n / self.turns / control / happens for r, n in counts.items()}

    def _batting_cards(self, share: float, typical: dict[str, float]) -> None:
        """A batter's card makes up his own rate, given an average pitcher's card for `share` of
        it."""
        padding, roles = self.method["padding"]["plate_appearances"], self.roles
        pitchers = [role.record for role in roles if role.position == "P"]
        faces = {}
        for result, column in _BATTING.items():
            usual = self.league[result]
            weak = (sum(r.batting[column] for r in pitchers) + usual) / (
                sum(map(appearances, pitchers)) + 1
            )
            exact = []
            for record, position, _, _ in roles:
                prior = weak if position == "P" else usual
                own = (record.batting[column] + padding * prior) / (appearances(record) + padding)
                own = own if column in record.batting or column == "1B" else usual
                exact.append(self.faces * (own - share * usual * (result in _SHARED)) / (1 - share))
            faces[result] = fitted(
                exact, [r.turns for r in roles], self.faces * typical[result], self.faces
            )
        for index, (record, position, _, _) in enumerate(roles):
            self._card(
                index, "batting", {result: faces[result][index] for result in faces}, record.bats
            )
            power = "NP"[record.batting["HR"] >= self.method["power"]]
            self.cells[index]["type"] = "P" if position == "P" else record.bats + power
            self.cells[index]["hit_run"] = by_count(faces["K"][index], self.method["hit_run"])

    def _pitching_cards(
        self,
        pitchers: list[int],
        control: list[float],
        typical: dict[str, float],
        loose: dict[str, float],
    ) -> None:
        """A pitcher's card makes up his own rate, given an average batter's card for the rest."""
        records, padding = (
            [self.roles[index].record for index in pitchers],
            self.method["padding"]["batters_faced"],
        )
        weights = [self.work[index] * p for index, p in zip(pitchers, control, strict=True)]
        live = self.faces - sum(loose.values())
        against = {"1B": sum(typical[each] for each in _HITS), "K": typical["K"], "W": typical["W"]}
        faced = sum(map(_faced, records))
        exact = {
            result: [
                live
                * (
                    (r.pitching[column] + padding * self.pitching[column] / faced)
                    / (_faced(r) + padding)
                    - (1 - p) * against[result]
                )
                / p
                for r, p in zip(records, control, strict=True)
            ]
            for result, column in (("1B", "H"), ("K", "SO"), ("W", "BB"))
        }
        for result, column in (("WP", "WP"), ("BK", "BK"), ("PB", "WP")):
            usual = (self.pitching[column] + 1) / faced
            exact[result] = [
                loose[result]
                * (r.pitching[column] + padding * usual)
                / (_faced(r) + padding)
                / usual
                for r in records
            ]
        means = loose | {result: live * self.league[result] for result in _SHARED}
        faces = {
            result: fitted(exact[result], weights, means[result], self.faces) for result in exact
        }
        for number, index in enumerate(pitchers):
            self._card(index, "pitching", {result: faces[result][number] for result in faces}, "S")

    def _running(self) -> None:
        padding = self.method["padding"]["plate_appearances"]
        usual = (self.batting["R"] - self.batting["HR"]) / (self.batting["H"] + self.batting["BB"])
        scores = [
            (r.batting["R"] - r.batting["HR"] + padding * usual)
            / (times_on(r) - r.batting["HR"] + padding)
            * (at != "P")
            for r, at, _, _ in self.roles
        ]
        grades = by_rank(scores, [role.turns for role in self.roles], self.method["obr"])
        for role, cells, obr in zip(self.roles, self.cells, grades, strict=True):
            counted = (("sp", "SB"), ("sac", "SH"), ("bd", "HR"))
            cells |= {
                name: by_count(role.record.batting[column], self.method[name])
                for name, column in counted
            }
            cells["obr"] = obr

    def _errors_per_point(
        self, batters_share: float, typical: dict[str, float]
    ) -> dict[str, float]:
        """The errors a game that one point of E costs at each position, by the rules' own odds."""
        fielders = {position: {"e": 1} for position in FIELDERS}
        in_play = (1 - sum(self.league.values())) * self.turns / self.games
        found = dict.fromkeys(FIELDERS, 0.0)
        for kind in self.ratings["type"].kind.values:
            turns = [
                role.turns * (cells["type"] == kind)
                for role, cells in zip(self.roles, self.cells, strict=True)
            ]
            outcomes = self.rules.odds("ball_in_play", {"batter": {"type": kind}, **fielders})
            for position in FIELDERS:
                chance = _chance(outcomes, lambda event, at=position: event.get("position") == at)  # type: ignore[misc]
                found[position] += (
                    chance * in_play * sum(turns) / sum(role.turns for role in self.roles)
                )
        state = {"P": {"stamina": 0}, "batter": {"batting": self._whole("3B8")}, "CF": {"e": 1}}
        on_a_hit = _chance(
            self.rules.odds("plate_appearance", state), lambda e: e["type"] == "error"
        )
        hits = batters_share * sum(typical[each] for each in _HITS[:3]) * self.turns / self.games
        return {at: each + on_a_hit * hits / 3 * (at in FIELDERS[6:]) for at, each in found.items()}

    def _fielding(self, batters_share: float, typical: dict[str, float]) -> None:
        method, padding = self.method, float(self.method["padding"]["games_in_field"])
        for position, per_point in self._errors_per_point(batters_share, typical).items():
            kept_as = "OF" if position in FIELDERS[6:] else position
            league = sum(
                (r.fielding.get(kept_as, Counter()) for r in self.season.records), Counter[str]()
            )
            indexes = [index for index, role in enumerate(self.roles) if role.position == position]
            lines = [self.roles[index].record.fielding.get(kept_as, Counter()) for index in indexes]
            weights = [
                self.roles[i].turns if position != "P" else _faced(self.roles[i].record)
                for i in indexes
            ]

            def rate(line: Counter[str], *columns: str, league: Counter[str] = league) -> float:
                usual = sum(league[each] for each in columns) / max(1, league["G"])
                return float(sum(line[each] for each in columns) + padding * usual) / (
                    line["G"] + padding
                )

            mean = (
                league["E"]
                / self.games
                / (3 if kept_as == "OF" else 1)
                / per_point
                * method["errors"]
                * self.tilt.errors
            )
            exact = [mean * rate(line, "E") / (rate(league, "E") or 1) for line in lines]
            errors = fitted(exact, weights, mean, self.ratings["e"].kind.numbers[-1])
            clutch = by_rank([rate(line, "PO", "A") for line in lines], weights, method["cd"])
            for index, line, e, cd in zip(indexes, lines, errors, clutch, strict=True):
                cells = self.cells[index]
                cells |= {"e": e, "cd": cd}
                if kept_as == "OF":
                    cells["throw"] = by_count(
                        rate(line, "A") * method["season_games"], method["throw"]
                    )
                if position == "C":
                    tries = rate(line, "SB", "CS")
                    cells["arm"] = (
                        by_count(rate(line, "CS") / tries, method["arm"])
                        if tries
                        else method["unknown_arm"]
                    )
