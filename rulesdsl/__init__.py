"""A language, checker and interpreter for the dice charts of tabletop baseball games.

The names here are the public interface; docs/python.md describes them. Submodules are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rulesdsl.diagnostics import Diagnostic
from rulesdsl.engine.feeds import Question
from rulesdsl.engine.plays import Outcome, Play
from rulesdsl.errors import CheckError, IllegalPlay, RulesError, StateError
from rulesdsl.loading.library import shipped_games as games
from rulesdsl.loading.ruleset import RuleSet, load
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
    from rulesdsl.syntax.formatter import format_rules

# These are imported on first use, so that a single play starts quickly.
_LATE = {
    "export": "book.exporting",
    "import_charts": "authoring.importing",
    "diff": "analysis.comparing",
    "odds_by": "analysis.tabulating",
    "new": "authoring.creating",
    "amendment": "authoring.starters",
    "check": "checker.checking",
    "format_rules": "syntax.formatter",
    "run_tests": "checker.testing",
}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)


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
    "diff",
    "export",
    "format_rules",
    "games",
    "import_charts",
    "load",
    "new",
    "odds_by",
    "run_tests",
]
