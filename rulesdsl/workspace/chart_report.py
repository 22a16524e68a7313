"""A chart as a page shows it: the form that a play of it needs, and the chart in print."""

from __future__ import annotations

from rulesdsl.analysis.form import form_for
from rulesdsl.baseball.vocabulary import BASEBALL
from rulesdsl.book.export import html as book_html
from rulesdsl.book.export import sections_css, sections_html
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.syntax.keywords import highlighted_words

__all__ = [
    "book_html",
    "form_for",
    "highlighted_words",
    "is_baseball",
    "sections_css",
    "sections_html",
]


def is_baseball(rules: RuleSet) -> bool:
    """Whether a state of these rules can be drawn as a diamond."""
    return linked(rules).program.vocabulary is BASEBALL
