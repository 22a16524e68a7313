"""A fault that shows in a shipped file, laid to the user's line that caused it.

The shipped rules are sound by themselves, and their files are no use to point at: they lie inside
the installed package. The cause is found by experiment. Each of the user's declarations is left
out in turn, and the one without which the fault goes is to blame.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cache

from rulesdsl.diagnostics import Diagnostic, fault
from rulesdsl.link.linker import Linker
from rulesdsl.loading.assembly import Assembly
from rulesdsl.loading.library import is_shipped, shipped
from rulesdsl.syntax import nodes as n

# Past this many experiments, the fault goes to the likeliest declaration that was not tried.
_MOST_TRIES = 12
_COVERAGE = ("gap", "missing-column", "missing-cell", "off-chart")


def _link_faults(linker: Linker) -> list[Diagnostic]:
    return linker.report.diagnostics


def at_their_causes(
    found: Iterable[Diagnostic],
    assembly: Assembly,
    faults_of: Callable[[Linker], list[Diagnostic]] = _link_faults,
) -> list[Diagnostic]:
    """The faults, with each one moved that is in a shipped file. `faults_of` finds them afresh."""
    suspects = [
        node
        for part in reversed(assembly.parts)
        for node in reversed(part.declarations)
        if not is_shipped(node.span.source.path) and not isinstance(node, n.Test)
    ]
    # What changes the game's own declarations is likelier than what only adds to them.
    suspects.sort(key=lambda node: not (isinstance(node, n.Amend) or _replaces(node)))

    @cache
    def left_without(index: int) -> set[tuple[object, ...]]:
        parts = [
            part._replace(declarations=[d for d in part.declarations if d is not suspects[index]])
            for part in assembly.parts
        ]
        return set(map(_identity, faults_of(assembly._replace(parts=parts).link())))

    def cause(each: Diagnostic) -> n.Declaration:
        tries = range(min(len(suspects), _MOST_TRIES) if len(suspects) > 1 else 0)
        guilty = (index for index in tries if _identity(each) not in left_without(index))
        return suspects[next(guilty, len(tries) % len(suspects))]

    return [
        _moved(each, cause(each), assembly) if suspects and is_shipped(each.file) else each
        for each in found
    ]


def _replaces(node: n.Declaration) -> bool:
    return isinstance(node, n.Chart) and node.sort == "replace"


def _identity(found: Diagnostic) -> tuple[object, ...]:
    return found.code, found.file, found.line, found.message


def _moved(found: Diagnostic, cause: n.Declaration, assembly: Assembly) -> Diagnostic:
    holders = [
        node
        for part in assembly.parts
        for node in part.declarations
        if node.span.source.path == found.file and node.span.line <= found.line
    ]
    holder = max(holders, key=lambda node: node.span.line, default=None)
    place = f"{found.file.removeprefix(shipped(''))}:{found.line}".replace(os.sep, "/")
    mend = "change this line, or give what it declares another name"
    if isinstance(holder, (n.Table, n.Chart)) and (found.command or found.code in _COVERAGE):
        verb = "replace" if found.command else "amend"
        mend = f"change this line, or write `{verb} {holder.name.text}` and there {found.help}"
    elif found.severity == "warning":
        mend = found.help
    moved = fault(found.code, found.message, cause.span, mend, label=f"this shows at {place}")
    return moved._replace(severity=found.severity, rolls=found.rolls, command=found.command)
