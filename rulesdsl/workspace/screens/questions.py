"""A play's questions and rolls, as a game and a single chart both show them."""

from __future__ import annotations

from rulesdsl.engine.feeds import Question
from rulesdsl.engine.run import Rolled, Run
from rulesdsl.kinds import spell
from rulesdsl.workspace.screens.request import Json

# A value with more choices than this is typed.
MOST_CHOICES = 16


def question_json(question: Question) -> Json:
    values = question.choices if question.labels or len(question.choices) <= MOST_CHOICES else ()
    labels = question.labels or [spell(each).replace("_", " ") for each in values]
    return {
        "key": question.key,
        "text": question.text,
        "team": question.team,
        "hint": question.hint,
        "default": spell(question.default),
        "choices": [{"value": spell(v), "label": e} for v, e in zip(values, labels, strict=True)],
    }


def rolls_json(run: Run | None) -> list[Json]:
    rolled = (each for each in (run.trace if run else ()) if isinstance(each, Rolled))
    return [{"dice": each.throw.dice.name, "face": spell(each.face)} for each in rolled]
