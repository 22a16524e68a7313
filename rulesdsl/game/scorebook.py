"""One side's scorebook: a line for each batter and pitcher, kept from each play's events."""

from __future__ import annotations

from collections import Counter, defaultdict

from rulesdsl.baseball.field import Field
from rulesdsl.engine.run import State
from rulesdsl.game.teams import LISTED, Ratings

BATTING = """pa ab runs hits doubles triples home_runs rbi walks hit_by_pitch strikeouts
    steals caught_stealing sacrifices sacrifice_flies""".split()
PITCHING = "outs hits runs walks strikeouts home_runs".split()
_LONG_HITS = {2: "doubles", 3: "triples", 4: "home_runs"}
_NO_AT_BAT = {
    "walk": "walks",
    "hit_by_pitch": "hit_by_pitch",
    "sacrifice": "sacrifices",
    "sacrifice_fly": "sacrifice_flies",
}
_RUNNING = {"steal": "steals", "caught_stealing": "caught_stealing"}

StatLine = defaultdict[str, int]


class Scorebook:
    """What one side did at bat. `pitching` holds the lines of the pitchers that it faced, and
    `other` the errors and double plays made against it. Lines are kept by player id."""

    def __init__(self) -> None:
        self.batting: defaultdict[int, StatLine] = defaultdict(lambda: defaultdict(int))
        self.pitching: defaultdict[int, StatLine] = defaultdict(lambda: defaultdict(int))
        self.other: StatLine = defaultdict(int)
        self.innings: list[int] = []
        self._charged: dict[int, StatLine] = {}

    def score(self, play: Field, state: State, turn_over: bool) -> None:
        """Enter one play. `state` is as it was before the men moved."""
        batter: Ratings = state["batter"]
        line, pitcher = self.batting[batter[LISTED].id], self.pitching[state["P"][LISTED].id]
        self._charged[batter[LISTED].id] = pitcher
        at_bat = drives_in = turn_over
        for event in play.events:
            kind = event.name
            if kind == "out":
                pitcher["outs"] += 1
            elif kind == "hit":
                line["hits"] += 1
                pitcher["hits"] += 1
                if event.bases > 1:
                    line[_LONG_HITS[event.bases]] += 1
                    pitcher["home_runs"] += event.bases == 4
            elif kind == "strikeout":
                line["strikeouts"] += 1
                pitcher["strikeouts"] += 1
            elif kind == "run":
                runner = state[event.who][LISTED].id
                self.batting[runner]["runs"] += 1
                self._charged[runner]["runs"] += 1
                line["rbi"] += drives_in
            elif kind in _NO_AT_BAT:
                line[_NO_AT_BAT[kind]] += 1
                pitcher["walks"] += kind == "walk"
                at_bat = False
            elif kind in _RUNNING:
                self.batting[state[event.who][LISTED].id][_RUNNING[kind]] += 1
            else:
                self.other[kind] += 1
                drives_in &= kind not in ("error", "double_play")
                if kind == "placed":
                    self._charged[state[event.who][LISTED].id] = pitcher
        if turn_over:
            line["pa"] += 1
            line["ab"] += at_bat
        if play.made and _out_running(play):
            self.other["outs_on_bases"] += 1

    def totals(self) -> Counter[str]:
        totals = Counter(self.other)
        for line in self.batting.values():
            totals.update(line)
        totals["outs"] = sum(line["outs"] for line in self.pitching.values())
        return totals


def _out_running(play: Field) -> bool:
    """A man caught stealing, picked off, or thrown out going for more on a hit."""
    kinds = [event.name for event in play.events]
    return "hit" in kinds or "caught_stealing" in kinds or "pickoff" in kinds
