"""A language, checker and interpreter for the dice charts of tabletop baseball games.

The names here are the public interface; docs/python.md describes them. Submodules are private.
Each name is imported on first use, so that a single play starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rulesdsl.version import VERSION as __version__

if TYPE_CHECKING:
    from rulesdsl.analysis.diff import diff
    from rulesdsl.analysis.odds_by import odds_by
    from rulesdsl.authoring.house_rules import amendment
    from rulesdsl.authoring.import_charts import import_charts
    from rulesdsl.authoring.new import new
    from rulesdsl.book.export import export
    from rulesdsl.checker.check import check
    from rulesdsl.checker.run_tests import run_tests
    from rulesdsl.diagnostics import Diagnostic
    from rulesdsl.engine.feeds import Question
    from rulesdsl.engine.plays import Outcome, Play
    from rulesdsl.errors import CheckError, IllegalPlay, RulesError, StateError
    from rulesdsl.game.cards.make_cards import make_cards
    from rulesdsl.game.simulation import compare_games, simulate
    from rulesdsl.game.stepper import Game, play_game
    from rulesdsl.loading.library import games
    from rulesdsl.loading.ruleset import RuleSet, load, load_text
    from rulesdsl.lsp.server import serve_lsp
    from rulesdsl.strategy.advice import advise
    from rulesdsl.strategy.expectancy import expectancy
    from rulesdsl.strategy.worth import worth
    from rulesdsl.syntax.formatter import format_rules
    from rulesdsl.workbench.server import serve
    from rulesdsl.workbench.site import write_site

_HOMES = {
    "CheckError": "errors",
    "Diagnostic": "diagnostics",
    "Game": "game.stepper",
    "IllegalPlay": "errors",
    "Outcome": "engine.plays",
    "Play": "engine.plays",
    "Question": "engine.feeds",
    "RuleSet": "loading.ruleset",
    "RulesError": "errors",
    "StateError": "errors",
    "advise": "strategy.advice",
    "amendment": "authoring.house_rules",
    "check": "checker.check",
    "compare_games": "game.simulation",
    "diff": "analysis.diff",
    "expectancy": "strategy.expectancy",
    "export": "book.export",
    "format_rules": "syntax.formatter",
    "games": "loading.library",
    "import_charts": "authoring.import_charts",
    "load": "loading.ruleset",
    "load_text": "loading.ruleset",
    "make_cards": "game.cards.make_cards",
    "new": "authoring.new",
    "odds_by": "analysis.odds_by",
    "play_game": "game.stepper",
    "run_tests": "checker.run_tests",
    "serve": "workbench.server",
    "serve_lsp": "lsp.server",
    "simulate": "game.simulation",
    "worth": "strategy.worth",
    "write_site": "workbench.site",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "CheckError",
    "Diagnostic",
    "Game",
    "IllegalPlay",
    "Outcome",
    "Play",
    "Question",
    "RuleSet",
    "RulesError",
    "StateError",
    "__version__",
    "advise",
    "amendment",
    "check",
    "compare_games",
    "diff",
    "expectancy",
    "export",
    "format_rules",
    "games",
    "import_charts",
    "load",
    "load_text",
    "make_cards",
    "new",
    "odds_by",
    "play_game",
    "run_tests",
    "serve",
    "serve_lsp",
    "simulate",
    "worth",
    "write_site",
]
