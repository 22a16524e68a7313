"""A managed game as the page draws it: the score, the field, the cards, and what is asked."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from rulesdsl.baseball.diamond import MEN
from rulesdsl.engine.cards import card_faces
from rulesdsl.engine.run import CardRead, Run
from rulesdsl.engine.unknowns import sample
from rulesdsl.game.lineups import called, written
from rulesdsl.game.loop import Ballgame, Moment
from rulesdsl.game.scorebook import totals_of
from rulesdsl.game.teams import LISTED, Ratings
from rulesdsl.kinds import spell
from rulesdsl.workspace.screens.questions import question_json, rolls_json
from rulesdsl.workspace.screens.request import Json
from rulesdsl.workspace.table_report import Narrator, short_name

# Of what has happened since the last answer, so many plays are told beside the field.
_RECENT = 4


def scoreboard(narrator: Narrator, mark: int) -> Json:
    """`mark` is how long the record was before the last answer."""
    sitting = narrator.sitting
    game, asked, state = sitting.game, sitting.asked, sitting.game.state
    record = game.record or []
    told = [each for each in record if each.text]
    recent = [each for each in record[mark:] if each.text or rolls_json(each.play)] or told[-1:]
    under_way = asked.play if asked and rolls_json(asked.play) else None
    last = next((each for each in reversed(recent) if rolls_json(each.play)), None)
    is_on = bool(asked and game.inning)
    return {
        "title": narrator.title,
        "over": asked is None,
        "final": "" if asked else narrator.final,
        "sides": _sides(game),
        "innings": max(game.inning, game.umpire.regulation),
        "inning": game.inning,
        "bottom": game.bottom,
        "outs": state.get("outs", 0) if is_on else 0,
        "names": {who: short_name(state[who]) for who in (*MEN, "P") if is_on and state.get(who)},
        "values": narrator.values if is_on else [],
        "now": _cards(narrator, [state["batter"], state["P"]], under_way) if is_on else [],
        "before": _cards(narrator, _men(game, last), last.play) if last and not under_way else [],
        "runners": [
            {"role": who, "name": state[who]["name"], "ratings": narrator.ratings(state[who], role)}
            for who, role in (*((base, "runners") for base in MEN[1:]), ("C", "C"))
            if is_on and state[who] and any(state[base] for base in MEN[1:])
        ],
        "recent": [_play(narrator, each.play, each) for each in recent[-_RECENT:]]
        + ([_play(narrator, under_way, None)] if under_way else []),
        "plays": [[each.inning, each.bottom, each.text, each.score] for each in told],
        "question": asked and _question(narrator),
    }


def _sides(game: Ballgame) -> list[Json]:
    return [
        {
            "team": side.team.name,
            "innings": side.book.innings,
            "runs": side.runs,
            "hits": totals_of([side.book])["hits"],
            "errors": other.book.other.get("error", 0),
        }
        for side, other in (game.sides, game.sides[::-1])
    ]


def _play(narrator: Narrator, run: Run | None, moment: Moment | None) -> Json:
    text = moment and (moment.text or f"{moment.result.replace('_', ' ').capitalize()}.")
    rows = [each.text for each in narrator.rows_of(run)]
    return {"text": text or "", "rolls": rolls_json(run), "rows": rows}


def _men(game: Ballgame, moment: Moment) -> list[Ratings]:
    batting, fielding = game.sides[:: -1 if moment.bottom else 1]
    return [
        next(each.man for each in side.entrances if each.man[LISTED].id == number)
        for side, number in ((batting, moment.batter), (fielding, moment.pitcher))
    ]


def _cards(narrator: Narrator, men: Sequence[Ratings], run: Run | None) -> list[Json]:
    """The batter's and the pitcher's, with the range lit in which a play last read each."""
    read = {e[:2]: sample(e.face) for e in (run.trace if run else ()) if isinstance(e, CardRead)}
    cards = []
    for who, man in zip(("batter", "P"), men, strict=True):
        ranges = []
        for name in narrator.cards_read(man, who):
            stored = narrator.program.ratings[name]
            assert stored.dice
            faces = card_faces(man[name], name, stored.kind, stored.dice)
            for result, run_of in groupby(stored.dice.values, faces.__getitem__):
                rolls = list(run_of)
                is_lit = (who, name) in read and read[who, name] in rolls
                shown = ", ".join(stored.dice.runs(rolls))
                ranges.append({"result": spell(result), "rolls": shown, "lit": is_lit})
        about = {"name": man["name"], "ratings": narrator.ratings(man, who)}
        cards.append({"role": who, **about, "ranges": ranges})
    return cards


def _question(narrator: Narrator) -> Json:
    assert narrator.sitting.asked
    game, question = narrator.sitting.game, narrator.sitting.asked.question
    found, offers = question_json(question), narrator.program.offers
    for choice, value in zip(found["choices"], question.choices, strict=False):
        choice["detail"] = narrator.ratings_of(question, value) or ""
        offer = offers.get(value) if question.key == "call" else None
        choice["side"] = offer.side if offer else ""
    has_rule = question.key in offers and offers[question.key].rule
    found["has_advice"] = question.key == "call" or bool(has_rule)
    if question.key == "lineup":
        side = next(
            each
            for each in game.sides
            if (each.team.name, written(each.lineup)) == (question.team, question.default)
        )
        found["lineup"] = [[called(player), position] for player, position in side.lineup]
        found["players"] = [
            {
                "name": called(man),
                "position": man[LISTED].position,
                "ratings": narrator.ratings(man, "P" if man[LISTED].position == "P" else "batter"),
            }
            for man in side.team.players
        ]
    return found
