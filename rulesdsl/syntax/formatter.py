"""`fmt`: the printer's text, with the file's comments and blank lines put back."""

from __future__ import annotations

import re
from collections import defaultdict

from rulesdsl.diagnostics import Source, Span
from rulesdsl.errors import CheckError
from rulesdsl.syntax.layout import INDENT, lay_out
from rulesdsl.syntax.nodes import shape
from rulesdsl.syntax.outline import split_comment
from rulesdsl.syntax.parser import parse
from rulesdsl.syntax.printer import printed_lines
from rulesdsl.text import composed, unix_lines

_WORDS = re.compile(r'"(?:\\.|[^"\\\n])*"|#.*')


def format_rules(text: str, *, name: str = "the text") -> str:
    """The text of a rules file, laid out. Raises CheckError, naming `name`, on a syntax error."""
    typed = unix_lines(text.encode(errors="replace").decode())
    source = Source(name, composed(typed))
    declarations, faults = parse(source)
    if faults:
        raise CheckError(faults)
    output = _Output(source)
    for lines in printed_lines(declarations):
        for printed, laid_out in zip(lines, lay_out(lines), strict=True):
            output.catch_up(printed.span.line, printed.depth)
            output.write(laid_out, printed.end_line, printed.depth)
    output.catch_up(len(source.lines) + 1, 0)
    formatted = "".join(f"{line}\n" for line in output.lines).rstrip("\n")
    if formatted:
        formatted += "\n"
    if formatted != source.text and shape(parse(Source(name, formatted))[0]) != shape(declarations):
        message = "this file cannot be laid out without changing what it means"
        raise CheckError.of("limit", message, "shorten its longest lines", Span(source))
    return formatted if typed == source.text else _as_written(formatted, typed)


def _as_written(formatted: str, typed: str) -> str:
    """Give each quotation and comment back the very characters that it was typed with."""
    originals: defaultdict[str, list[str]] = defaultdict(list)
    for line in typed.split("\n"):
        for words in _WORDS.findall("".join(split_comment(line))):
            originals[composed(words).rstrip()].append(words)
    return _WORDS.sub(lambda words: (originals[words[0]] or [words[0]]).pop(0), formatted)


class _Output:
    """The lines written so far. `read` is how many of the source's they account for."""

    def __init__(self, source: Source) -> None:
        self.source = source.lines
        self.lines: list[str] = []
        self.read = 0
        self.depth = 0

    def blank(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def at_depth(self, text: str, depth: int) -> None:
        if self.depth and not depth:
            self.blank()
        self.lines.append(text)
        self.depth = depth

    def catch_up(self, line: int, depth: int) -> None:
        """Write the comments and blank lines before `line`, whose depth is `depth`."""
        for text in self.source[self.read : line - 1]:
            if comment := split_comment(text)[1]:
                own = depth or (self.depth if text[0].isspace() else 0)
                self.at_depth(INDENT * own + comment, own)
            elif not text.strip():
                self.blank()
        self.read = max(self.read, line - 1)

    def write(self, text: str, end_line: int, depth: int) -> None:
        """Write a line of the language, which may run over several, with its comments."""
        typed = [split_comment(each) for each in self.source[self.read : end_line]]
        parts = text.split("\n")
        if sum(bool(code.strip()) for code, _ in typed) != len(parts):
            # It is broken anew. The last comment goes on its first line, where `# allow` counts,
            # and any others go above.
            *above, last = [comment for _, comment in typed if comment] or [""]
            typed = [("", each) for each in above] + [(parts[0], last)]
            typed += [(part, "") for part in parts[1:]]
        for code, comment in typed:
            if code.strip():
                self.at_depth(f"{parts.pop(0)}  {comment}".rstrip(), depth)
            elif comment:
                self.at_depth(parts[0].removesuffix(parts[0].lstrip()) + comment, depth)
        self.read = end_line
