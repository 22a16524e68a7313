"""A managed game in words: what has just happened, the diamond and the cards, and the question."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesdsl.baseball.diamond import MEN
from rulesdsl.engine.feeds import Question
from rulesdsl.engine.run import CardRead, CellRead, Rolled, RowRead, Run
from rulesdsl.errors import StateError
from rulesdsl.game.choices import PITCH
from rulesdsl.game.lineups import called, find_player, matching
from rulesdsl.game.sitting import Sitting
from rulesdsl.game.stepper import Game, sitting_of
from rulesdsl.game.teams import LISTED, Ratings
from rulesdsl.kinds import Value, folded, spell
from rulesdsl.loading.card_files import conventions_of
from rulesdsl.loading.ruleset import linked
from rulesdsl.sheets.rosters import last_name
from rulesdsl.syntax.printer import row_text
from rulesdsl.vocabulary import REQUIRED
from rulesdsl.wording import brief, series, suggest


class Told(NamedTuple):
    """A line, and what `sort` it is: a `heading`, a `row` that was read, a `play`, or `plain`."""

    text: str
    sort: str = "plain"


class Narrator:
    """Follows one game for a person, and tells each thing once."""

    def __init__(self, game: Game | Sitting) -> None:
        self.sitting = sitting_of(game) if isinstance(game, Game) else game
        self.umpire = self.sitting.setup.umpire
        self.program = self.umpire.program
        self._shown = conventions_of(linked(self.umpire.rules).assembly.choice.game).shown
        # How much has been told: of the record, and then of the trace of the play after that.
        self._moments = self._rows = 0
        self._half, self._shuffles = (0, False), self.sitting.game.table.shuffles

    @property
    def answered(self) -> int:
        return len(self.sitting.replies)

    @property
    def title(self) -> str:
        setup = self.sitting.setup
        teams = " at ".join(team.name for team in setup.teams)
        return f"{teams}, seed {setup.seed}. {self.umpire.note(setup.teams)}."

    @property
    def final(self) -> str:
        return f"Final: {', '.join(self._scores([e.runs for e in self.sitting.game.sides]))}."

    @property
    def file_stem(self) -> str:
        names = "-".join(team.name for team in self.sitting.setup.teams)
        return "".join(each if each.isalnum() else "-" for each in names)[:80]

    # ---- What has happened

    def go_back(self, moments: int = 0) -> None:
        """Take all as told but the play under way, and so many before it."""
        told = [index for index, each in enumerate(self.sitting.game.record or ()) if each.text]
        start = told[-moments:][:1] if moments else []
        self._moments, self._rows = [*start, len(self.sitting.game.record or ())][0], 0

    def news(self) -> Iterator[Told]:
        """The rolls, rows and plays that have not been told yet."""
        game, asked = self.sitting.game, self.sitting.asked
        record = game.record or []
        for index, moment in enumerate(record[self._moments :], self._moments):
            rows = self.rows_of(moment.play)
            self._moments, self._rows = index + 1, 0
            if rows or moment.text:
                yield from self._heading(moment.inning, moment.bottom)
            yield from rows
            score = ", ".join(self._scores(moment.score))
            scored = index and moment.score != record[index - 1].score
            if moment.text:
                yield Told(moment.text + (f" {score}." if scored else ""), "play")
            elif rows and moment.play and moment.play.result:
                yield Told(f"{moment.result.replace('_', ' ').capitalize()}.", "play")
        if game.table.shuffles > self._shuffles:
            yield Told("The deck ran out, and was shuffled.", "row")
        self._shuffles = game.table.shuffles
        if asked and game.inning:
            yield from self._heading(game.inning, game.bottom)
            yield from self.rows_of(asked.play)
            self._rows = len(asked.play.trace) if asked.play else 0

    def _heading(self, inning: int, bottom: bool) -> Iterator[Told]:
        if self._half != (inning, bottom):
            self._half = inning, bottom
            yield Told(f"\n{'Bottom' if bottom else 'Top'} {inning}", "heading")

    def _scores(self, score: Sequence[int]) -> list[str]:
        teams = self.sitting.setup.teams
        return [f"{team.name} {runs}" for team, runs in zip(teams, score, strict=True)]

    def rows_of(self, play: Run | None) -> list[Told]:
        """A line for each row not yet told, and for each roll that no row follows at once."""
        lines: list[str] = []
        last = None
        for entry in play.trace[self._rows :] if play else ():
            if isinstance(entry, Rolled):
                where = self._title(entry.throw.owner)
                lines.append(f"{where}: {entry.throw.dice.name} shows {spell(entry.face)}")
            elif isinstance(entry, RowRead):
                read = f"{self._title(entry.row.owner)}: {spell(entry.value)}"
                if isinstance(last, Rolled) and last.throw is entry.row.roll:
                    read = lines.pop() if last.face == entry.value else read
                column = "" if entry.column is None else f", column {spell(entry.column)}"
                lines.append(f"{read}{column} -> {row_text(entry.row.node, keys=False)}")
            last = last if isinstance(entry, (CardRead, CellRead)) else entry
        return [Told(line, "row") for line in lines]

    def _title(self, name: str) -> str:
        body = self.program.bodies.get(name)
        return body.title if body and body.title else name

    # ---- The situation

    def board(self) -> list[str]:
        """The diamond and the score, and the cards of the men who matter now."""
        game = self.sitting.game
        state = game.state
        first, second, third = (
            f"[{short_name(state[base])[:14]}]" if state[base] else "[ ]" for base in MEN[1:]
        )
        scores = self._scores([side.runs for side in game.sides])
        half = f"{'Bottom' if game.bottom else 'Top'} {game.inning}, {state['outs']} out"
        lines = [
            f"{second:^36}{half}",
            f"{third:^18}{first:^18}{scores[0]}",
            f"{short_name(state['batter'])[:30]:^36}{scores[1]}",
        ]
        for role, who in (("Batter", "batter"), ("Pitcher", "P")):
            lines.append(f"{role:<8}{state[who]['name']}  {self.ratings(state[who], who)}")
            cards = self.cards_read(state[who], who)
            lines += [f"{'':8}{_ranges(state[who][card])}" for card in cards]
        runners = [base for base in MEN[1:] if state[base]]
        for who in (*runners, *(["C"] if runners else [])):
            ratings = self.ratings(state[who], who if who == "C" else "runners")
            role = "Catcher" if who == "C" else who.capitalize()
            lines.append(f"{role:<8}{state[who]['name']}  {ratings}")
        return lines + ([f"{'Also':<8}{', '.join(self.values)}"] if self.values else [])

    @property
    def values(self) -> list[str]:
        """Those of the rules' own that are not at their defaults."""
        state, hidden = self.sitting.game.state, (*self.umpire.set_by_loop, "regulation")
        return [
            f"{name} {spell(state[name])}"
            for name, stored in self.program.state.items()
            if name not in hidden and state.get(name, stored.default) != stored.default
        ]

    def cards_read(self, man: Ratings, who: str) -> list[str]:
        """Of a man's cards, the last for a pitcher and the first for a batter: as they are
        declared, a pitcher's own comes after the one that he bats with."""
        cards = [name for name, each in self.program.ratings.items() if each.dice and name in man]
        return cards[-1:] if who == "P" else cards[:1]

    def ratings(self, man: Ratings, role: str = "") -> str:
        """Those that the game shows for a role, and any that play has changed. With no role,
        all."""
        ratings, finer = self.program.ratings, self.umpire.finer
        names = [name for name, each in ratings.items() if name in man and not each.dice]
        if role and self._shown:
            marks = [
                name
                for name in names
                if ratings[name].default not in (REQUIRED, man[name]) and role in ("batter", "P")
                if name not in ("is_pitcher", finer and finer.gift_bases)
            ]
            names = [name for name in self._shown.get(role, ()) if name in man] + marks
        return ", ".join(f"{name} {spell(man[name])}" for name in names)

    def card(self, typed: str) -> list[str]:
        """All of one man's card, as play has left it."""
        sides = self.sitting.game.sides
        side = next((each for each in sides if matching(each.team.players, typed)), None)
        if side is None:
            names = [called(man) for each in sides for man in each.team.players]
            mend = suggest(typed, [*names, *map(last_name, names)], "type `lineups` to see them")
            raise StateError.of("bad-value", f"neither team has {brief(typed)}", mend)
        team, player = side.team, find_player(side.team, typed)
        men = (each.man for each in side.entrances)
        man = next((each for each in men if each[LISTED].id == player[LISTED].id), player)
        cards = [name for name, each in self.program.ratings.items() if each.dice and name in man]
        heading = f"{man['name']}, {team.name} {man[LISTED].position}: {self.ratings(man)}"
        return [heading, *(f"  {name}: {_ranges(man[name])}" for name in cards)]

    def source(self, name: str) -> str:
        return self.umpire.rules.source(name)

    def lineups(self, team: str = "") -> Iterator[tuple[list[str], list[list[str]]]]:
        """For one team or both: a line each for its bench and its bullpen, and its order."""
        for side in (each for each in self.sitting.game.sides if team in ("", each.team.name)):
            bench = (f"{called(man)} {man[LISTED].position}" for man in side.bench)
            left = [f"Bench: {series(bench, most=99) or 'nobody'}."]
            left.append(f"Bullpen: {series(map(called, side.bullpen), most=99) or 'nobody'}.")
            rows = [[side.team.name, "", "", ""]]
            men = [(str(place), man) for place, man in enumerate(side.order, 1)]
            men += [("", side.field["P"])] if side.place_of(side.field["P"]) is None else []
            for place, man in men:
                role = "P" if man[LISTED].position == "P" else "batter"
                rows.append([place, called(man), side.position_of(man), self.ratings(man, role)])
            yield left, rows

    # ---- The question

    def menu(self, question: Question) -> dict[str, tuple[Value, str]]:
        """Each choice and its label, by the number to type for it. A call keeps its number all
        through a game. Where the choices are numbers themselves, or only yes and no, there is
        none."""
        if not question.labels or isinstance(question.default, bool):
            return {}
        pairs = list(zip(question.choices, question.labels, strict=True))
        if any(type(choice) is int for choice in question.choices):
            return {spell(choice): (choice, label) for choice, label in pairs}
        if question.key != "call":
            return {
                str(n): (c, self._with_ratings(question, c, label))
                for n, (c, label) in enumerate(pairs, 1)
            }
        numbers = {name: number for number, name in enumerate(self._calls(), 1)}
        # Pitching to him stands where swinging away would. A call that is not declared is 0.
        numbers.setdefault(PITCH, numbers.get(self.umpire.usual_call, 0))
        return {str(numbers.get(choice, 0)): (choice, label) for choice, label in pairs}

    def _calls(self) -> dict[str, str]:
        """The title of each call that the rules declare, by its name."""
        return {name: each.terms.title for name, each in self.program.offers.items() if each.call}

    def _with_ratings(self, question: Question, choice: Value, label: str) -> str:
        ratings = self.ratings_of(question, choice)
        return label if ratings is None else f"{label}  ({ratings})"

    def ratings_of(self, question: Question, choice: Value) -> str | None:
        """Those of the man whom a choice names, if it names one."""
        team = next((e for e in self.sitting.setup.teams if e.name == question.team), None)
        men = [each for each in (team.players if team else ()) if called(each) == choice]
        if not men:
            return None
        role = "P" if men[0][LISTED].position == "P" and question.key == "reliever" else "batter"
        if question.key == "fielder" and "fielders" in self._shown:
            role = "fielders"
        return self.ratings(men[0], role)

    def meant(self, question: Question, typed: str) -> object:
        """The choice for a number on the menu, or for a part of just one label; else the text. A
        call that is not on offer is found too, so that the game can say why it is not."""
        menu, word = self.menu(question), typed.casefold()
        if typed in menu:
            return menu[typed][0]
        declared = self._calls() if question.key == "call" else {}
        if found := {str(number): name for number, name in enumerate(declared, 1)}.get(typed):
            return found
        if menu and typed.isdigit():
            mend = f"type {series(menu, 'or', 99)}"
            raise StateError.of("bad-value", f"{brief(typed)} is not on the menu", mend)
        if question.key not in ("call", "position") or word in (
            *declared,
            *map(folded, question.choices),
        ):
            return typed
        offered = dict(menu.values())
        for labels in (offered, declared):
            fits = [choice for choice, label in labels.items() if label.casefold().startswith(word)]
            fits = fits or [choice for choice, label in labels.items() if word in label.casefold()]
            if len(fits) == 1 or (fits and labels is declared):
                return fits[0]
            if fits:
                message = f"{brief(typed)} could be {series((labels[e] for e in fits), 'or')}"
                raise StateError.of("bad-value", message, "type its number")
        mend = suggest(typed, offered.values(), f"type {series(menu, 'or', 99)}, or ? for help")
        raise StateError.of("bad-value", f"{brief(typed)} is not on the menu", mend)


def short_name(man: Ratings) -> str:
    """His name without its first word, which keeps one such as Van Slyke whole."""
    name = str(man["name"])
    return last_name(name) if "," in name else name.split(maxsplit=1)[-1]


def _ranges(card: str) -> str:
    """A card as it is printed. No-break spaces keep each result beside its rolls."""
    entries = (re.sub(r"\b(\d+)-\1\b", r"\1", each) for each in card.split(", "))
    return "  ".join(each.replace(" ", "\u00a0") for each in entries)
