"""The evaluator with watch kept on it: what it reaches, and where two paths become one.

A call that is the last thing in its play has only the settling after it. If such a call has been
explored with the same arguments and moves, knowing no more about the ratings that it can read,
then exploring it again can show nothing new. That keeps a proof of many charts in a row from
growing as their product.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from rulesdsl.checker.prover import SITUATION, Prover
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.expressions import Code, Frame
from rulesdsl.engine.unknowns import Cell, Open
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import Verb

Knowledge = dict[Hashable, frozenset[Value]]


class Explored(Exception):
    """What is left of this path has been explored already."""


class Watcher(Compiler):
    """`proved` has each chart that has its own proof, and whether it ever refuses."""

    def __init__(self, program: m.Program) -> None:
        super().__init__(program)
        self.proved: dict[m.Body, bool] = {}
        self.seen: dict[Hashable, list[Knowledge]] = {}
        reactions = [hook for hooks in program.reactions.values() for hook in hooks]
        self._afterwards = {name for hook in reactions for name in _names(program.reach(hook))}

    def situated(self, node: m.Find | m.Invoke, code: Code) -> Code:
        if isinstance(node, m.Invoke) and isinstance(node.target, Verb) and node.target.waiver:
            return code
        moves = isinstance(node, m.Invoke)

        def situated(run: Any, frame: Frame) -> Value:
            prover: Prover = run.feed
            if prover.situation is None:
                prover.situate(run)
            if moves:
                prover.moves.append([*prover.calls, (node.span, True)])
            return code(run, frame)

        return situated

    def arm(self, node: m.Arm, code: Code) -> Code:
        span = node.span
        if span is None:
            return code

        def arm(run: Any, frame: Frame) -> None:
            run.feed.reached.add(span)
            code(run, frame)

        return arm

    def aside(self, code: Code) -> Code:
        def aside(run: Any, frame: Frame) -> Value:
            prover: Prover = run.feed
            prover.pending += 1
            try:
                return code(run, frame)
            finally:
                prover.pending -= 1

        return aside

    def entering(self, node: m.Invoke, code: Code, last: bool) -> Code:
        target = node.target
        merges = last and isinstance(target, m.Body)

        def entering(run: Any, frame: Frame) -> Value:
            prover: Prover = run.feed
            if merges and not prover.pending and prover.position == len(prover.choices):
                self._merge(node, run, frame, prover)
            depth = len(prover.calls)
            prover.calls.append((node.span, bool(run.rolls)))
            prover.pending += not last
            prover.work += 1
            try:
                value = code(run, frame)
            finally:
                prover.pending -= not last
            del prover.calls[depth:]
            return value

        return entering

    def _merge(self, node: m.Invoke, run: Any, frame: Frame, prover: Prover) -> None:
        target = node.target
        assert isinstance(target, m.Body)
        reach, moves = self.program.reach(target), run.moves()
        rolled = bool(run.rolls) and reach.refuses
        whole = node.hooked and node.with_needs and moves is None and not prover.chart.waived
        if whole and target in self.proved and not (rolled and self.proved[target]):
            prover.refuses |= self.proved[target]
            raise Explored
        live = _names(reach) | self._afterwards | {SITUATION[1]}
        cells: dict[Cell, int] = {}
        changes = {key: new for key, _, new in run.changes if key[1] in live}
        key = (
            (target, node.hooked, node.with_needs, rolled, prover.chart.waived),
            (moves, run.result if target.sort != "chart" else None),
            tuple(_signature(each, cells) for each in frame[: len(target.parameters)]),
            frozenset((name, _signature(value, cells)) for name, value in changes.items()),
        )
        known: Knowledge = {
            cell.key: frozenset(cell.values)
            for cell in prover.splits
            if cell.key and cell.key[1] in live  # type: ignore[index]
        }
        earlier = self.seen.setdefault(key, [])
        prover.work += 10 + len(earlier) // 4
        for old in earlier:
            if all(name in known and known[name] <= values for name, values in old.items()):
                prover.refuses |= reach.refuses and not rolled
                raise Explored
        earlier.append(known)


def _names(reach: m.Uses) -> set[str]:
    return {*reach.stored, *reach.questions}


def _signature(value: Value, cells: dict[Cell, int]) -> Hashable:
    """Equal for values that can turn out the same ways, together with the others in `cells`."""
    if type(value) is not Open:
        return value  # type: ignore[no-any-return]
    cell = value.cell
    if len(cell.values) == 1:
        return value.view(cell.values[0])  # type: ignore[no-any-return]
    views = tuple(map(value.view, cell.values))
    return cell.key, cells.setdefault(cell, len(cells)), tuple(cell.values), views
