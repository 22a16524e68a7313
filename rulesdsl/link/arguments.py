"""Matching the arguments of a call to the parameters of its target."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulesdsl.diagnostics import Span
from rulesdsl.errors import Fault
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.phrases import phrase
from rulesdsl.vocabulary import REQUIRED, Parameter
from rulesdsl.wording import count, suggest


def match_arguments(
    call: n.Call, parameters: Sequence[Parameter], *, partial: bool = False
) -> list[n.Expression | None]:
    """What was written for each parameter. With `partial`, any may be left out."""
    name, names = call.name.text, [parameter.name for parameter in parameters]
    usage = f"write `{name}({', '.join(names)})`" if names else f"write just `{name}`"
    given: dict[str, n.Expression] = {}
    for index, argument in enumerate(call.arguments):
        if argument.label and argument.label not in names:
            if re.match(r"mod\W", phrase(argument.value)):
                raise bracket_the_remainder(argument.span)
            message = f"{name} has no argument called `{argument.label}`"
            raise Fault("arguments", message, suggest(argument.label, names, usage), argument.span)
        if index >= len(names):
            message = f"{name} takes {count(len(names), 'argument')}, not {len(call.arguments)}"
            raise Fault("arguments", message, usage, argument.span)
        label = argument.label or names[index]
        if label in given:
            raise Fault("arguments", f"{label} is given twice", usage, argument.span)
        given[label] = argument.value
    for parameter in () if partial else parameters:
        if parameter.default is REQUIRED and parameter.name not in given:
            message = f"{name} needs its {parameter.name} ({parameter.kind.describe()})"
            raise Fault("arguments", message, usage, call.span)
    return [given.get(each) for each in names]


def bracket_the_remainder(span: Span) -> Fault:
    """`mod` can be a name too, so `f(a mod (b))` gives `mod(b)` to an argument called `a`."""
    mend = "put `mod` between its numbers, and the whole sum in brackets: `(die mod (n + 1))`"
    return Fault("arguments", "`mod` is read as a name here", mend, span)
