"""The grammar's text, with the operators filled in, and so the one list of keywords."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache
from string import Template

from rulesdsl.operators import ALTERATIONS, BOUNDS, KEEPS, MEASURES, OPERATORS, RELATIONS, Level
from rulesdsl.syntax.nodes import OTHERWISE


def _at(level: Level) -> list[str]:
    return [symbol for symbol, each in OPERATORS.items() if each.level == level]


def _any_of(symbols: Iterable[str]) -> str:
    """Alternatives as a grammar writes them."""
    return " | ".join(f'"{symbol}"' for symbol in symbols)


def _pattern(symbols: Iterable[str]) -> str:
    """The same as one regular expression, for those that messages do not list."""
    return "|".join(
        each.replace(" ", r"\s+") + r"\b" if each[0].isalpha() else "\\" + "\\".join(each)
        for each in symbols
    )


@cache
def grammar() -> str:
    with open(os.path.join(os.path.dirname(__file__), "grammar.lark"), encoding="utf-8") as file:
        template = Template(file.read())
    leading = [each for each in RELATIONS if each and each not in (*BOUNDS, *_at("limit"))]
    return template.substitute(
        products=_any_of(_at("product")),
        relations=_any_of(leading),
        sums=_pattern(_at("sum")),
        limits=_pattern(_at("limit")),
        bounds=_pattern(BOUNDS),
        operator_words="|".join(filter(str.isalpha, OPERATORS)),
        operand=r"\s+(?!(is|and|or|at)\b)\w",
        keeps="|".join(KEEPS),
        measures="|".join(MEASURES),
        alterations="|".join(ALTERATIONS),
    )


@cache
def keywords() -> frozenset[str]:
    """Each word or phrase that has a meaning in the grammar, such as `chart` or `roll again`."""
    quoted = re.findall(r'"([a-z][a-z ]*)"', re.sub(r"//.*", "", grammar()))
    quoted += [each for each in (*OPERATORS, *RELATIONS) if each[:1].isalpha()]
    quoted += [f"keep {each}" for each in KEEPS] + [f"{each} of" for each in MEASURES]
    return frozenset(quoted + [f"{each} by" for each in ALTERATIONS])


def highlighted_words() -> list[str]:
    """The single words that an editor colours."""
    return sorted({OTHERWISE, *(word for phrase in keywords() for word in phrase.split())})
