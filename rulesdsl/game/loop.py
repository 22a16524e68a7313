"""The loop of a game: batting order, innings, extra innings and walk-offs.

The loop plays three charts, which the rules for whole games must have: one as each half inning
starts, one as each pitcher comes in, and one again and again until the side is out. If they have a
fourth, for the end of a half inning, that says when the game is over. Between plays the loop moves
the men, keeps the score, and brings up the next batter. For speed it changes its own state in
place, where `RuleSet.roll` would copy.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from rulesdsl import limits
from rulesdsl.baseball.diamond import HOME, MEN
from rulesdsl.baseball.field import Field
from rulesdsl.engine.charts import CompiledChart, CompiledValue
from rulesdsl.engine.feeds import RandomDice
from rulesdsl.engine.plays import label, telling
from rulesdsl.engine.run import State
from rulesdsl.errors import CheckError, IllegalPlay, RulesError, StateError
from rulesdsl.game.misplays import note_misplays
from rulesdsl.game.scorebook import Scorebook
from rulesdsl.game.teams import LISTED, Draw, Ratings, Team, line_up, pick
from rulesdsl.kinds import INVALID
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.loading.states import apply_setting, declared_state
from rulesdsl.sheets.rosters import is_listing
from rulesdsl.wording import brief, suggest

LAYER = "full-game"
_CHARTS = ("half_inning_starts", "pitcher_enters", "turn_at_bat")
_SET_BY_LOOP = ("margin", "bullpen", "first_try")
_STATE = (*_SET_BY_LOOP, "regulation")


class _Finer(NamedTuple):
    """The names of what rules need if they are to end a game themselves, and tell earned runs.
    Rules that lack any of them play to `regulation`."""

    half_inning_ends: str
    winning_lead: str
    exact_margin: str
    home_at_bat: str
    missed_outs: str
    gift_bases: str

    @classmethod
    def of(cls, rules: RuleSet) -> _Finer | None:
        program, renamed = linked(rules).program, linked(rules).assembly.renamed.get(LAYER, {})
        names = cls(*(renamed.get(name, name) for name in cls._fields))
        values = {name for name, body in program.bodies.items() if body.sort == "value"}
        homes = (program.charts, values, *[program.state] * 3, program.ratings)
        return names if all(name in home for name, home in zip(names, homes, strict=True)) else None


def with_whole_games(rules: RuleSet) -> RuleSet:
    """The rules with the layer for whole games switched on, beneath any others."""
    assembly = linked(rules).assembly
    layer = assembly.layers.get(LAYER)
    if layer and layer not in assembly.on:
        rules = RuleSet(assemble(assembly.choice._replace(layers=(layer, *assembly.choice.layers))))
    program = linked(rules).program
    if not (set(_CHARTS) <= set(program.charts) and set(_STATE) <= set(program.state)):
        mend = f"use statis-pro, or write a `{LAYER}` layer as docs/games.md describes"
        raise RulesError.of("layer-off", f"{rules.game} has no rules for whole games", mend)
    return rules


class Told(NamedTuple):
    """One line of the play-by-play."""

    inning: int
    half: str
    text: str
    result: str
    outs: int
    score: tuple[int, int]


class Side:
    """A team in one game. `state` is kept from one of its turns at bat to the next."""

    def __init__(self, team: Team, designated: bool, draw: Draw, state: State) -> None:
        self.team = team
        self.draw = draw
        self.field, self.order = line_up(team, designated, draw)
        self.batters = list(self.order)
        self.pitchers = [self.field["P"]]
        self.bullpen = [
            each for each in team.by_position["P"] if each[LISTED].id != self.field["P"][LISTED].id
        ]
        self.state = state
        self.book = Scorebook()
        self.up = 0
        self.runs = 0

    def relieve(self) -> Ratings:
        chosen = pick(self.bullpen, "relieves", self.draw)
        self.bullpen = [each for each in self.bullpen if each is not chosen]
        old, new = self.field["P"], dict(chosen)
        self.field["P"] = new
        self.pitchers.append(new)
        if self.order[-1] is old:
            self.order[-1] = new
            self.batters.append(new)
        return new


class Umpire:
    """Plays games under one rule set. `settings` are values such as a ballpark, for both sides."""

    def __init__(self, rules: RuleSet, settings: Mapping[str, object]) -> None:
        self.rules = rules = with_whole_games(rules)
        self.starts, self.enters, self.turn = map(linked(rules).chart, _CHARTS)
        declared = declared_state(linked(rules).program)
        self.settings: State = {}
        for key in declared.keys() & settings.keys():
            self.settings = apply_setting(
                self.settings, key, str(settings[key]), linked(rules).program
            )
        self.regulation: int = self.settings.get("regulation") or declared["regulation"].default
        self.margins = declared["margin"].kind.numbers
        self.declared = linked(rules).program.state
        self._parks: dict[str, State] = {}
        self.finer = finer = _Finer.of(rules)
        self.set_by_loop = (*_SET_BY_LOOP, *(finer or ())[2:])
        if finer:
            program = linked(rules).program
            self.ends = linked(rules).chart(finer.half_inning_ends)
            self.exact_margins = program.state[finer.exact_margin].kind.numbers
            self.winning_lead = CompiledValue(program.bodies[finer.winning_lead], program)

    def _park(self, home: Team) -> State:
        """The state that the home team's cards give. Of the columns that list its players, only
        those that speak of the whole team count, and only if they fit."""
        if home.name not in self._parks:
            self._parks[home.name] = {
                key: value
                for player in home.players
                for key, value in player.items()
                if key in self.declared and key not in (*self.set_by_loop, "regulation", "name")
                if not is_listing(key)
                or (
                    key in ("team", "league") and self.declared[key].kind.read(value) is not INVALID
                )
            }
        return self._parks[home.name]

    def play(
        self, away: Team, home: Team, seed: str, told: list[Told] | None = None
    ) -> tuple[Side, Side]:
        """Each half inning has its own stream of dice, so that a rule which changes one play
        leaves the rest of the game as alike as it can."""
        park = self._park(home)
        sides = tuple(
            Side(
                team,
                "DH" in home.by_position,
                random.Random(f"{seed}/{name}").random,
                park | self.settings,
            )
            for name, team in (("away", away), ("home", home))
        )
        visitors, hosts = sides
        for inning in range(1, limits.INNINGS + 1):
            for batting, fielding in (sides, sides[::-1]):
                half = _Half(self, batting, fielding, inning, batting is hosts, seed, told)
                half.play()
                if half.ends_the_game():
                    return visitors, hosts
        stands = "tied" if hosts.runs == visitors.runs else "going"
        message = f"a game is still {stands} after {limits.INNINGS} innings"
        mend = "look for a house rule that keeps anyone from scoring, or the game from ending"
        raise CheckError.of("endless", message, mend)


def check_settings(settings: Mapping[str, object], umpires: Sequence[Umpire]) -> None:
    known = [name for each in umpires for name in each.declared if name not in each.set_by_loop]
    for key in settings.keys() - set(known):
        raise StateError.of(
            "bad-value", f"whole games have no setting {brief(key)}", suggest(key, known)
        )


class _Half:
    """One half inning."""

    def __init__(
        self,
        umpire: Umpire,
        batting: Side,
        fielding: Side,
        inning: int,
        bottom: bool,
        seed: str,
        told: list[Told] | None,
    ) -> None:
        self.umpire, self.batting, self.fielding = umpire, batting, fielding
        self.inning, self.bottom, self.told = inning, bottom, told
        # The lead with which the side at bat wins at once, if any does.
        self.walk_off: int | None = None
        self.relieved = False
        self.feed = RandomDice({}, None, None)
        self.feed.draw = random.Random(f"{seed}/{inning}/{bottom}").random
        self.state = state = batting.state
        state.update(fielding.field, **dict.fromkeys(MEN), inning=inning, outs=0, runs=batting.runs)
        state.update(bullpen=bool(fielding.bullpen))
        if finer := umpire.finer:
            state.update({finer.home_at_bat: bottom, finer.missed_outs: 0})
        self._step_in()
        self._keep_score()

    def play(self) -> None:
        state, batting, umpire = self.state, self.batting, self.umpire
        start, under_way = batting.runs, False
        self.walk_off = self._winning_lead() if self.bottom else None
        if self.inning == 1:
            self._enter(starting=True)
        if state["outs"] < 3:
            self._play(umpire.starts)
        changing = False
        for _ in range(limits.PLAYS_PER_HALF_INNING):
            if state["outs"] == 3 or (self.walk_off and self._lead() >= self.walk_off):
                break
            if changing:
                self.relieved |= under_way
                state.update(P=self.fielding.relieve(), bullpen=bool(self.fielding.bullpen))
                self._enter(starting=False)
                changing = False
                continue
            play = self._play(umpire.turn)
            changing = play.result == "new_pitcher" and bool(self.fielding.bullpen)
            under_way |= play.moved
            if play.at["batter"] == 0 and not changing:
                state["first_try"] = False
        else:
            raise self._endless(play)
        batting.book.innings.append(batting.runs - start)
        batting.book.other["left_on_base"] += sum(state[base] is not None for base in MEN[1:])

    def ends_the_game(self) -> bool:
        if self.umpire.finer:
            self.feed.answers = {"relieved": self.relieved}
            return self._play(self.umpire.ends).result == "game_over"
        lead = self._lead()
        return bool(self._winning_lead()) and (lead < 0 or (self.bottom and lead > 0))

    def _lead(self) -> int:
        return self.batting.runs - self.fielding.runs

    def _winning_lead(self) -> int | None:
        if not self.umpire.finer:
            return 1 if self.inning >= self.umpire.regulation else None
        try:
            lead = self.umpire.winning_lead.of(self.state, self.feed)
        except StateError as error:
            raise self._in_context(error) from None
        return max(1, lead) if type(lead) is int else None

    def _step_in(self) -> None:
        state, order, up = self.state, self.batting.order, self.batting.up
        state["batter"], state["previous_batter"], state["first_try"] = (
            order[up],
            order[up - 1],
            True,
        )
        if finer := self.umpire.finer:
            order[up][finer.gift_bases] = 0

    def _keep_score(self) -> None:
        margins = self.umpire.margins
        self.state["runs"] = self.batting.runs
        self.state["margin"] = max(margins[0], min(margins[-1], self._lead()))
        if finer := self.umpire.finer:
            margins = self.umpire.exact_margins
            self.state[finer.exact_margin] = max(margins[0], min(margins[-1], self._lead()))

    def _enter(self, starting: bool) -> None:
        if self.told is not None and not starting:
            self._tell(f"{self.state['P']['name']} comes in to pitch.", "new_pitcher")
        self.feed.answers = {"starting": starting}
        self._play(self.umpire.enters)
        self.feed.answers = {}

    def _play(self, chart: CompiledChart) -> Field:
        """Make a play, score it, and carry it into the state, which here is changed in place."""
        state, batting = self.state, self.batting
        try:
            play = cast(Field, chart.run(state, self.feed))
        except (StateError, IllegalPlay) as error:
            raise self._in_context(error) from None
        if play.runs != batting.runs and self.walk_off:
            _walk_off(play, self.fielding.runs + self.walk_off)
        text = telling(play, "") if self.told is not None and (play.events or play.moved) else ""
        for base, player in play.placed:
            state[base] = state[player]
        for (who, name), _, value in play.changes:
            (state if who is None else state[who])[name] = value
        if play.moved or play.events:
            turn_over = play.at["batter"] != 0
            batting.book.score(play, state, turn_over)
            if (finer := self.umpire.finer) and (play.misplayed or play.placed or play.made):
                note_misplays(play, state, finer.gift_bases, finer.missed_outs)
            play.move_players(state)
            state["outs"] += play.made
            if play.runs != batting.runs:
                batting.runs = play.runs
                self._keep_score()
            if turn_over:
                batting.up = (batting.up + 1) % len(batting.order)
                self._step_in()
        if self.told is not None and (text := text or _said(play)):
            self._tell(text, label(play, chart.name))
        return play

    def _tell(self, text: str, result: str) -> None:
        score = (self.batting.runs, self.fielding.runs)[:: -1 if self.bottom else 1]
        half = "bottom" if self.bottom else "top"
        assert self.told is not None
        self.told.append(
            Told(self.inning, half, text, result, self.state["outs"], (score[0], score[1]))
        )

    def _in_context(self, error: RulesError) -> RulesError:
        cause, names = error.diagnostics[0], [self.state[who]["name"] for who in ("batter", "P")]
        message = f"{cause.message}, with {names[0]} batting against {names[1]}"
        mends = {
            "missing": "fill it in on the cards" if "." in cause.message else cause.help,
            "illegal-play": "a game cannot go on without this play, so take the `needs` off it",
        }
        return type(error)(
            [cause._replace(message=message, help=mends.get(cause.code, cause.help))]
        )

    def _endless(self, last: Field) -> CheckError:
        message = (
            f"a half inning has gone on for {limits.PLAYS_PER_HALF_INNING:,} plays without ending"
        )
        span = last.rows()[-1].node.span if last.rows() else self.umpire.turn.body.node.span
        return CheckError.of(
            "endless", message, "look for a house rule that leaves no way to make outs", span
        )


def _walk_off(play: Field, enough: int) -> None:
    """The game ends with the winning run, unless the ball left the park."""
    if not any(event.name == "hit" and event.bases == HOME for event in play.events):
        play.stop_scoring(enough)


def _said(play: Field) -> str:
    return telling(play, "") if any(isinstance(entry, str) for entry in play.trace) else ""
