"""One chart: what it reads, its odds, and a play of it that stops at each question."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulesdsl.analysis.form import FormField, form_for, middling
from rulesdsl.diagnostics import Span
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.feeds import Need
from rulesdsl.engine.plays import Outcome, Play
from rulesdsl.engine.run import Run, State
from rulesdsl.errors import IllegalPlay, RulesError
from rulesdsl.game.table import Asked, Table
from rulesdsl.kinds import Value, spell
from rulesdsl.loading.ruleset import linked
from rulesdsl.wording import percent
from rulesdsl.workspace.odds_report import by_result, chances, measures, ways_of
from rulesdsl.workspace.play_report import is_baseball, values_text
from rulesdsl.workspace.screens.casting import Cast, cast_for, has_cards
from rulesdsl.workspace.screens.printed import lit_by
from rulesdsl.workspace.screens.questions import MOST_CHOICES, question_json, rolls_json
from rulesdsl.workspace.screens.request import Json, Request

# A longer fraction than this is left out.
_LONGEST_CHANCE = 11
_MOST_WAYS = 500


class _Solitaire(Table):
    """One person answers for both sides, and what he has left unset is as the form shows it."""

    def __init__(self, request: Request, chart: CompiledChart, own_dice: bool) -> None:
        super().__init__(chart.program, str(request.body.get("seed")), own_dice=own_dice)
        self.attended, self.managers = True, {"offense": "you", "defense": "you"}
        names = [each.name for each in chart.body.parameters]
        self.answers = {key: value for key, value in request["args"].items() if key in names}
        self.use_stream("play")

    def missing(self, need: Need, span: Span | None) -> Value:
        return middling(need)


def _chart(request: Request) -> CompiledChart:
    chart = linked(request.rules).chart(request["chart"])
    shown: CompiledChart = request.kept.shared(
        chart, lambda: CompiledChart(chart.body, Compiler(chart.program, shown=True))
    )
    return shown


def _cast(request: Request, chart: CompiledChart) -> tuple[Cast | None, State]:
    cards = {name for name, each in chart.program.ratings.items() if each.dice}
    cast = cast_for(request, any(name.rpartition(".")[2] in cards for name in chart.reach.stored))
    return cast, cast.filled(request["state"]) if cast else request["state"]


def _played(
    request: Request, state: State, own_dice: bool, answers: Sequence[str] = ()
) -> Run | Asked:
    """The play, or the first question that the answers do not reach."""
    chart = _chart(request)
    table, waiting = _Solitaire(request, chart, own_dice), iter(answers)
    while True:
        mark = table.bookmark()
        try:
            return chart.run(state, table, table.watch)
        except Asked as asked:
            if (typed := next(waiting, None)) is None:
                return asked
            table.given.append(asked.read(typed))
            table.go_back(mark)


def roll(request: Request) -> Json:
    chart = _chart(request)
    cast, state = _cast(request, chart)
    played = _played(request, state, request["own_dice"], request["answers"])
    if isinstance(played, Asked):
        return {"question": question_json(played.question), "rolls": rolls_json(played.play)}
    play = Play(chart.name, played)
    return {
        "chart": chart.name,
        "text": play.text,
        "values": values_text(play.changed),
        "rolls": rolls_json(played),
        "lit": lit_by(played),
        "state": cast.thinned(play.state) if cast else play.state,
        "batted": bool(cast and not play.state.get("batter")),
    }


def form(request: Request) -> Json:
    rules, chart = request.rules, _chart(request)
    cast, state = _cast(request, chart)
    answer: Json = {
        "baseball": is_baseball(rules),
        "has_cards": has_cards(rules),
        "teams": cast.names if cast else [],
        "names": {k: v["name"] for k, v in state.items() if isinstance(v, dict) and "name" in v},
        "dice": list(chart.reach.dice),
    }
    found = form_for(rules, chart.name, state, request["args"])
    slips = {key: request.faults([each])[0] for key, each in found.slips.items()}
    is_fit = not (slips or found.refusal)
    opening = _played(request, state, own_dice=True) if is_fit else None
    return answer | {
        "inputs": [_field(each, chart) | {"fault": slips.get(each.key)} for each in found.inputs],
        "refusal": found.refusal,
        "fitting": next(_fitting(request, cast), None) if found.refusal else None,
        "odds": _odds(found.outcomes) if is_fit else [],
        "summary": measures(rules, found.state, found.outcomes) if is_fit else {},
        "opening": question_json(opening.question) if isinstance(opening, Asked) else None,
    }


def _field(field: FormField, chart: CompiledChart) -> Json:
    is_short = len(field.choices) <= MOST_CHOICES
    return {
        "key": field.key,
        "label": field.label,
        "argument": field.argument,
        "question": field.argument and field.key in chart.reach.questions,
        "choices": list(map(spell, field.choices)) if is_short else [],
        "value": spell(field.value),
    }


def _fitting(request: Request, cast: Cast | None) -> Iterator[State]:
    """The outs and bases with which the chart can be played, the simplest first."""
    situations = list(linked(request.rules).program.vocabulary.run.situations(False))
    blank = dict.fromkeys(key for each in situations for key in each)
    for situation in sorted(situations, key=len):
        state = request["state"] | blank | situation
        try:
            _played(request, cast.filled(state) if cast else state, own_dice=True)
        except IllegalPlay:
            continue
        except RulesError:
            return
        yield blank | situation


def _odds(outcomes: Sequence[Outcome]) -> list[Json]:
    counted = chances(outcomes)

    def figures(share: Fraction | None) -> Json:
        if share is None:
            return {"share": 0, "percent": "", "chance": ""}
        chance = counted(share) if len(counted(Fraction(1))) <= _LONGEST_CHANCE else ""
        return {"share": float(share), "percent": percent(share), "chance": chance}

    odds = []
    for result, total in by_result(outcomes).items():
        ways = ways_of([each for each in outcomes if each.result == result], _MOST_WAYS)
        listed = [{"text": text, **figures(share)} for share, text in ways]
        odds.append({"text": result, **figures(total), "ways": listed})
    return odds
