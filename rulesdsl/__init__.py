"""A language, checker and interpreter for the dice charts of tabletop baseball games.

The names here are the public interface; docs/python.md describes them. Submodules are private.
"""

from rulesdsl.diagnostics import Diagnostic
from rulesdsl.engine.feeds import Question
from rulesdsl.engine.plays import Outcome, Play
from rulesdsl.errors import CheckError, IllegalPlay, RulesError, StateError
from rulesdsl.loading.library import shipped_games as games
from rulesdsl.loading.ruleset import RuleSet, load
from rulesdsl.version import VERSION as __version__

__all__ = [
    "CheckError",
    "Diagnostic",
    "IllegalPlay",
    "Outcome",
    "Play",
    "Question",
    "RuleSet",
    "RulesError",
    "StateError",
    "__version__",
    "games",
    "load",
]
