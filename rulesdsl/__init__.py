"""A language, checker and interpreter for the dice charts of tabletop baseball games.

The names here are the public interface; docs/python.md describes them. Submodules are private.
Each name is imported on first use, so that a single play starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rulesdsl.version import VERSION as __version__

if TYPE_CHECKING:
    from rulesdsl.analysis.comparing import diff
    from rulesdsl.analysis.tabulating import odds_by
    from rulesdsl.authoring.creating import new
    from rulesdsl.authoring.importing import import_charts
    from rulesdsl.authoring.starters import amendment
    from rulesdsl.book.exporting import export
    from rulesdsl.checker.checking import check
    from rulesdsl.checker.testing import run_tests
    from rulesdsl.diagnostics import Diagnostic
    from rulesdsl.engine.feeds import Question
    from rulesdsl.engine.plays import Outcome, Play
    from rulesdsl.errors import CheckError, IllegalPlay, RulesError, StateError
    from rulesdsl.game.boxscore import play_game
    from rulesdsl.game.cards.making import make_cards
    from rulesdsl.game.seasons import compare_games, simulate
    from rulesdsl.loading.library import games
    from rulesdsl.loading.ruleset import RuleSet, load
    from rulesdsl.syntax.formatter import format_rules
    from rulesdsl.workbench.server import serve

_HOMES = {
    "CheckError": "errors",
    "Diagnostic": "diagnostics",
    "IllegalPlay": "errors",
    "Outcome": "engine.plays",
    "Play": "engine.plays",
    "Question": "engine.feeds",
    "RuleSet": "loading.ruleset",
    "RulesError": "errors",
    "StateError": "errors",
    "amendment": "authoring.starters",
    "check": "checker.checking",
    "compare_games": "game.seasons",
    "diff": "analysis.comparing",
    "export": "book.exporting",
    "format_rules": "syntax.formatter",
    "games": "loading.library",
    "import_charts": "authoring.importing",
    "load": "loading.ruleset",
    "make_cards": "game.cards.making",
    "new": "authoring.creating",
    "odds_by": "analysis.tabulating",
    "play_game": "game.boxscore",
    "run_tests": "checker.testing",
    "serve": "workbench.server",
    "simulate": "game.seasons",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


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
    "amendment",
    "check",
    "compare_games",
    "diff",
    "export",
    "format_rules",
    "games",
    "import_charts",
    "load",
    "make_cards",
    "new",
    "odds_by",
    "play_game",
    "run_tests",
    "serve",
    "simulate",
]
