"""One folder's answers to the page."""

from __future__ import annotations

import traceback
from importlib import import_module

from rulesdsl.diagnostics import fault
from rulesdsl.errors import RulesError
from rulesdsl.wording import ON_PAGE, brief
from rulesdsl.workspace.folder import ConfinedFolder
from rulesdsl.workspace.screens.request import Json, Kept, Progress, Request, faults_in

__all__ = ["QUESTIONS", "Progress", "Workbench"]

# The module that answers each question. It is imported when first asked, since in a browser that
# takes far longer than the answer.
QUESTIONS = {
    question: module
    for module, questions in {
        "files": "begin stamps read named keep decoded",
        "choosing": "overview league book",
        "ballgame": "teams game advice box log resume",
        "single_play": "form roll",
        "casting": "players",
        "printed": "printed change",
        "writing": "start tidy retitled problems proof complete hover share",
        "review": "diff worth rates",
        "importing": "reading",
    }.items()
    for question in questions.split()
}


class Workbench:
    """Threads may share it."""

    def __init__(self, folder: ConfinedFolder) -> None:
        self._folder, self._kept = folder, Kept()

    def reply(self, question: str, body: Json, progress: Progress) -> Json:
        """The `answer`, or the `faults` that there are in place of one."""
        voice = ON_PAGE.set(True)
        try:
            answer = getattr(import_module(f"{__package__}.{QUESTIONS[question]}"), question)
            return {"answer": answer(Request(self._folder, self._kept, body, progress))}
        except RulesError as error:
            return {"faults": faults_in(self._folder, error.diagnostics)}
        except Exception as error:
            # The page must be told something, and whoever looks into it needs the traceback.
            traceback.print_exc()
            message = f"rulesdsl itself went wrong here: {brief(repr(error))}"
            found = fault("request", message, None, "your text is kept; please report this")
            return {"faults": faults_in(self._folder, [found])}
        finally:
            ON_PAGE.reset(voice)
