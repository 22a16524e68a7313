"""The parts of a page that other packages make: a play's form, the book, its keywords.

They are apart from `shared` so that the command line does not wait for them to be imported.
"""

from rulesdsl.analysis.form import form_for
from rulesdsl.book.export import html as book_html
from rulesdsl.book.export import sections_css, sections_html
from rulesdsl.syntax.keywords import highlighted_words

__all__ = ["book_html", "form_for", "highlighted_words", "sections_css", "sections_html"]
