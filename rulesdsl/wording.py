"""Small pieces of English that messages share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction

_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)

# In a shorter word, one letter is too much of it to be taken for a slip, as with `wind` and `wins`.
_SHORTEST_SLIP = 5

# Whether the reader is at the workbench, and so has no command line to type an option on.
ON_PAGE = ContextVar("on_page", default=False)


def advised(in_terminal: str, on_page: str) -> str:
    """Whichever of two ways to say a thing the reader can act on."""
    return on_page if ON_PAGE.get() else in_terminal


def shell_word(word: str) -> str:
    """A word as it is typed in a command. Double quotes are used where they will do, since Windows
    knows no others."""
    import shlex

    quoted = shlex.quote(word)
    return quoted if quoted == word or re.search(r'["$`\\!]', word) else f'"{word}"'


def printable(text: str) -> str:
    """Replace the characters that would command a terminal rather than show on it."""
    return _CONTROL.sub("\ufffd", text)


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is, in a table too."""
    escaped = re.sub(
        r"[\\`*\[\]|~#@$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split())
    )
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """Rows of plain text as a table, the first of them its heading."""
    heading, *rest = (f"| {' | '.join(map(markdown_text, row))} |" for row in rows)
    return "\n".join([heading, "|" + "---|" * len(rows[0]), *rest])


def series(items: Iterable[object], word: str = "and", most: int = 12) -> str:
    """Join items as a sentence does: "a, b and c"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {word} {names[-1]}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def percent(share: Fraction | float, places: int = 1) -> str:
    """A percentage that shows neither 0 nor 100 unless it is exactly that."""
    step = 10**-places
    if 0 < share * 100 <= step / 2:
        return f"<{step:g}%"
    if 0 < 100 - share * 100 <= step / 2:
        return f">{100 - step:g}%"
    return f"{float(share) * 100:.{places}f}%"


def brief(value: object) -> str:
    """Quote a user's value in a message, cut short if it is long."""
    huge = isinstance(value, int) and value.bit_length() > 200
    text = value if isinstance(value, str) else "a huge number" if huge else repr(value)
    return f"`{text if len(text) <= 40 else text[:37] + '...'}`"


def near(word: str, known: Iterable[str]) -> list[str]:
    """The few known names that `word` may be a misspelling of, the likeliest first."""
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in sorted(known)}
    matches = get_close_matches(word[:80].casefold(), folded, n=3, cutoff=0.65)
    return [folded[each] for each in matches]


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(near(word, known)), None)


def is_slip(typed: str, name: str) -> bool:
    """Whether two names differ only in capitals, by one letter, or by two that changed places.

    In a short word that makes another name, as with `fly_lf` and `fly_rf`. So do other figures.
    """
    first, second = typed.casefold(), name.casefold()
    a, b, same = first, second, 0
    while a and a[:1] == b[:1]:
        a, b, same = a[1:], b[1:], same + 1
    while a and a[-1:] == b[-1:]:
        a, b = a[:-1], b[:-1]
    if {*a, *b} <= {"_", "-"}:
        return max(len(a), len(b)) <= 1
    parts = re.finditer(r"[^\W_]+", max(first, second, key=len))
    length = next((len(each[0]) for each in parts if each.end() > same), 0)
    if any(map(str.isdigit, a + b)):
        return False
    if len(a) == 2 and a[::-1] == b:
        return length >= _SHORTEST_SLIP - 1
    return max(len(a), len(b)) == 1 and length >= _SHORTEST_SLIP


class Respelling(str):
    """The words "did you mean ...?", which also hold what was `typed` and the `names` that are near
    it. As a fault's help, it gives that fault its edits."""

    typed: str
    names: Sequence[str]

    def __add__(self, more: str) -> Respelling:
        return did_you_mean(self.typed, self.names, f"{self}{more}")


def did_you_mean(typed: str, names: Sequence[str], words: str = "") -> Respelling:
    mend = Respelling(words or f"did you mean `{names[0]}`?")
    mend.typed, mend.names = typed, names
    return mend


def suggest(word: str, known: Iterable[str], fallback: str = "") -> str:
    """A mend for an unknown name: the nearest spelling, or else what there is to choose from."""
    names = list(dict.fromkeys(known))
    if matches := near(word, names):
        return did_you_mean(word, matches)
    return fallback or (f"choose from {series(names, 'or', 20)}" if names else "there are none")


def run_on(pieces: Iterable[str]) -> str:
    """Pieces of a sentence, with a space between them unless punctuation wants none."""
    text = ""
    for piece in filter(None, map(str.strip, pieces)):
        closes = piece[0] in ".,;:!?)%'’" or (piece[0] == "-" and not piece[1:2].isdigit())
        opened = not text or text[-1] in "($#" or (text[-1] == "-" and text[-2:-1].strip() != "")
        text += piece if closes or opened else f" {piece}"
    return text
