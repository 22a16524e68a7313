"""The same closures that make a play, joined so that a walk can merge plays between them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache
from typing import cast

from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.expressions import Code, Frame, Watched, Written
from rulesdsl.engine.footprints import Footprint, Footprints
from rulesdsl.engine.repeats import one_round
from rulesdsl.engine.run import Run
from rulesdsl.engine.steps import Piece, Turn, WrittenFor, nothing, sequence
from rulesdsl.engine.summaries import Stage, Stretch
from rulesdsl.engine.walk import Walk
from rulesdsl.kinds import Value
from rulesdsl.link import model as m

# With fewer forks than this, a call or a value is quicker tried again than remembered.
_WORTH_REMEMBERING = 3


class WalkCompiler(Compiler):
    """Its closures need a `Walk` for their feed."""

    def __init__(self, program: m.Program) -> None:
        super().__init__(program, counting=True)
        self._footprint = Footprints(program).of

    def identity(self, call: m.Invoke) -> Hashable:
        """What the walk remembers a call's steps under."""
        return object()

    def in_order(self, pieces: Sequence[Piece], whole: m.Invoke | None = None) -> Code:
        pieces = [piece for piece in pieces if piece.code is not nothing]
        if len(pieces) < 2 and not whole:
            return super().in_order(pieces)
        groups = self._grouped(pieces)
        footprint = self._footprint(each for piece in pieces for each in piece.written)
        if len(groups) < 2 and not (whole and footprint.forks >= _WORTH_REMEMBERING):
            return super().in_order(pieces)
        identity = self.identity(whole) if whole else object()
        return _entering(self._stretch(groups, footprint)._replace(identity=identity))

    def in_turn(self, items: Code, turn: Turn, written: WrittenFor) -> Code:
        def piece_for(item: Value) -> Piece:
            """A turn that may run several things, in no known order, forgets nothing."""
            code, some = _turn_of(turn, item), written(item)
            return Piece(self._midway(code, self._footprint(some)) if some[1:] else code, some)

        @cache
        def turns(*some: Value) -> Code:
            return self.in_order(list(map(piece_for, some)))

        return lambda run, frame: turns(*items(run, frame))(run, frame)

    def repeating(self, attempt: Code, *written: Written) -> Code:
        return self._midway(one_round(attempt), self._footprint(written), repeats=True)

    def valued(self, code: Code, *written: Written) -> Code:
        footprint = self._footprint(written)
        if isinstance(written[0], (m.Body, m.Possible)):
            # A hook or a `can` holds steps, which must know that they are in the middle of another.
            least = 1
        else:
            # Rows in columns are many ways to a few rows.
            least = _WORTH_REMEMBERING - len(written[1:])
        return (
            code
            if footprint.forks < least or hasattr(code, "stretch")
            else self._midway(code, footprint)
        )

    def _midway(self, code: Code, footprint: Footprint, repeats: bool = False) -> Code:
        stretch = self._stretch([(code, footprint)], footprint)
        return _entering(stretch._replace(midway=True, repeats=repeats))

    def watched(self, node: Watched, code: Code) -> Code:
        if not isinstance(node, (m.Row, m.Arm)):
            return code
        place = node if isinstance(node, m.Row) else node.span

        def reached(run: Run, frame: Frame) -> None:
            cast(Walk, run.feed).reach(place)
            code(run, frame)

        return reached if place else code

    def _grouped(self, pieces: Sequence[Piece]) -> list[tuple[Code, Footprint]]:
        """The pieces in stages. One ends after each piece that can split a play, and pieces at the
        end that look at no value join the last."""
        groups: list[list[Piece]] = [[]]
        for piece in pieces:
            groups[-1].append(piece)
            if self._footprint(piece.written).forks:
                groups.append([])
        prints = [self._footprint(w for piece in group for w in piece.written) for group in groups]
        if len(groups) > 1 and not prints[-1].slots and not prints[-1].names:
            groups[-2:] = [groups[-2] + groups[-1]]
        codes = (sequence([piece.code for piece in group]) for group in groups)
        return list(zip(codes, prints, strict=False))

    def _stretch(self, groups: Sequence[tuple[Code, Footprint]], whole: Footprint) -> Stretch:
        stages: list[Stage] = []
        names: frozenset[str] = frozenset()
        slots = frozenset(whole.lasting)
        for code, footprint in reversed(groups):
            own = sorted(slots - (whole.slots - whole.lasting))
            stages.append(Stage(code, footprint.span, names, tuple(slots), tuple(own)))
            names, slots = names | footprint.names, slots - footprint.bound | footprint.slots
        return Stretch(
            tuple(reversed(stages)),
            frozenset(whole.names),
            tuple(sorted(whole.slots)),
            tuple(whole.lasting),
            whole.situational,
            whole.counts_heads,
            whole.labels,
            identity=object(),
        )


def _turn_of(turn: Turn, item: Value) -> Code:
    return lambda run, frame: turn(run, frame, item)


def _entering(stretch: Stretch) -> Code:
    def enter(run: Run, frame: Frame) -> Value:
        return cast(Walk, run.feed).through(stretch, run, frame)

    enter.stretch = stretch  # type: ignore[attr-defined]
    return enter
