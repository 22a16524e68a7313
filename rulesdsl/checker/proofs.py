"""Proofs: every chart played through every situation, argument, rating and roll.

A proof is the engine's own closures, run once for each path. `proof_feed` leaves every input open,
so that a path stands for all the values that would take it. `proof_compiler` ends a path that can
show nothing new.

The first pass is rough: it forgets some of what a path has learnt, and so finds every fault and
some that cannot happen. Each fault that it sees is looked for again exactly, and reported only if
it is real, with a command from `witness` that shows it. Work is counted, and a chart that takes too
much is reported as not proved.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rulesdsl import limits
from rulesdsl.checker.proof_compiler import Explored, ProofCompiler, Seen
from rulesdsl.checker.proof_feed import KnownValues, ProofFeed
from rulesdsl.checker.witness import caveat, command
from rulesdsl.diagnostics import Diagnostic, Span, fault
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.expressions import Frame
from rulesdsl.engine.repeats import Circled, endless
from rulesdsl.engine.run import Run
from rulesdsl.engine.steps import Refused
from rulesdsl.errors import Fault
from rulesdsl.link import model as m


class Proof(NamedTuple):
    """What playing one chart in every way showed.

    `reached` has the rows, branches and hooks that some play comes to.
    """

    faults: list[Diagnostic]
    reached: set[Span]
    refuses: bool
    complete: bool


class Proofs:
    """Proves the charts of one rule set after another, and no chart twice with the same parts."""

    def __init__(self) -> None:
        self._done: dict[Hashable, Proof] = {}
        self._seen: dict[Hashable, Seen] = {}

    def of(self, program: m.Program, words: Sequence[str]) -> list[Proof]:
        """A proof of each chart that linked whole. Those that others call go first."""
        compiler, proofs = ProofCompiler(program, self._seen), []
        for body in sorted(program.charts.values(), key=lambda body: body.depth):
            if any(each.broken for each in program.reach(body).bodies):
                continue
            key = program.fingerprint(body)
            if key not in self._done:
                self._done[key] = _Attempt(CompiledChart(body, compiler), compiler, words).prove()
            proof = self._done[key]
            proofs.append(proof)
            if proof.complete:
                compiler.proved[body] = proof.refuses
            else:
                compiler.start_over()
        return proofs


def _surely_ends(error: Fault | Circled) -> bool:
    return isinstance(error, Circled) and error.circle.ends


def _with_usual(row: m.Row | None) -> Iterator[Span]:
    """The place of a row, and of each row that its `as usual` leads down to."""
    while row:
        yield row.node.span
        row = row.under


class _Attempt:
    """One chart's proof: a rough pass, and an exact one wherever that raises a doubt."""

    def __init__(self, chart: CompiledChart, compiler: ProofCompiler, words: Sequence[str]) -> None:
        self.chart = chart
        self.compiler = compiler
        self.words = words
        self.faults: dict[Hashable, Diagnostic] = {}
        bodies = compiler.program.reach(chart.body).bodies
        earned = min(len(bodies) * limits.PROOF_WORK_PER_PART, limits.PROOF_WORK_MOST)
        self.most_work = max(limits.PROOF_WORK, earned)
        layered = [node.span for b in bodies for node in b.declarations[0 if b.layer else 1 :]]
        # A slip is likeliest in the last layer that had a hand in the play.
        order = {source: rank for rank, source in enumerate(compiler.program.sources, 1)}
        self.suspicion = {span.source: order.get(span.source, 0) for span in layered}

    def prove(self) -> Proof:
        feed, rows = ProofFeed(self.chart, self.most_work), set[m.Row]()
        boxes: list[KnownValues] = []
        for run, error, places in self._paths(feed):
            rows.update(run.rows())
            if error is None or _surely_ends(error) or self._key(error, places) in self.faults:
                continue
            if not feed.blended and not isinstance(error, Circled):
                self.faults[self._key(error, places)] = self._diagnose(error, places, feed, run)
                continue
            if feed.box() not in boxes:
                boxes.append(feed.box())
                feed.work = self._exactly(boxes[-1], feed.work + len(boxes))
            # The doubt is settled for this path alone, so no other may lean on it.
            self.compiler.start_over()
        complete = feed.work <= self.most_work
        if not complete:
            message = f"{self.chart.name} is not proved: it can go too many ways to try them all"
            mend = "split it into charts, or have it read fewer ratings at once"
            at = self.chart.body.node.span
            self.faults[None] = fault("not-proved", message, at, mend, severity="warning")
        reached = feed.reached | {span for row in rows for span in _with_usual(row)}
        return Proof(list(self.faults.values()), reached, feed.refuses, complete)

    def _exactly(self, box: KnownValues, work: int) -> int:
        """Note the faults that really are within a box, and give the work done by the end."""
        feed = ProofFeed(self.chart, self.most_work, box)
        feed.work = work
        self.compiler.start_over()
        circling: dict[Hashable, Diagnostic | None] = {}
        for run, error, places in self._paths(feed):
            left = feed.circles
            if isinstance(error, Circled):
                circle = error.circle
                left = [each for each in left if each not in (circle, *error.within)]
                if circle.key not in circling and not circle.ends:
                    circling[circle.key] = self._diagnose(endless(places[0]), places, feed, run)
            elif error and self._key(error, places) not in self.faults:
                self.faults[self._key(error, places)] = self._diagnose(error, places, feed, run)
            circling.update((circle.key, None) for circle in left)
        for found in filter(None, circling.values() if feed.work <= self.most_work else ()):
            self.faults.setdefault((found.code, found.file, found.line), found)
        return feed.work

    def _paths(self, feed: ProofFeed) -> Iterator[tuple[Run, Fault | Circled | None, list[Span]]]:
        for _ in feed.paths():
            run, frame = feed.start()
            yield run, *self._play(feed, run, frame)
            feed.work += run.effort
            if feed.work > self.most_work:
                return

    def _play(
        self, feed: ProofFeed, run: Run, frame: Frame
    ) -> tuple[Fault | Circled | None, list[Span]]:
        """What went wrong on one path, and the places that may be to blame, likeliest first."""
        try:
            self.chart.code(run, frame)
            if run.result in self.compiler.idle_results and run.moves() is not None:
                message = f"this play is called {run.result}, though something happened"
                raise Fault("idle-result", message, "give it another result, or take the move out")
        except Explored:
            pass
        except Circled as signal:
            return signal, [signal.span]
        except Refused as refusal:
            step = refusal.step
            feed.refuses = True
            if run.rolls:
                message = f"this can refuse the play after dice were rolled: {step.message}"
                mend = "put the same `needs` before the roll, or test with `if can ...` first"
                late = [span for span, rolled in feed.calls if rolled]
                return Fault("late-refusal", message, mend), [*late, step.span]
        except RecursionError:
            return Fault("limit", "calls and hooks are nested too deep", "merge some rules"), []
        except Fault as error:
            stacks = [[*feed.calls, (error.span, True)]] if error.span else feed.moves
            return error, [span for stack in reversed(stacks) for span, _ in reversed(stack)]
        return None, []

    def _key(self, error: Fault | Circled, places: list[Span]) -> Hashable:
        at = self._blame(places)
        return error.code if isinstance(error, Fault) else "endless", at.source.path, at.line

    def _blame(self, places: list[Span]) -> Span:
        suspicion = self.suspicion
        return max(places or [self.chart.body.node.span], key=lambda s: suspicion.get(s.source, 0))

    def _diagnose(self, error: Fault, places: list[Span], feed: ProofFeed, run: Run) -> Diagnostic:
        at = self._blame(places)
        rows = [row.node.span for row in run.rows()]
        other = next((span for span in rows[-1:] + places[:1] if span.place != at.place), None)
        label = f"by way of {other.place}" if other else ""
        found = fault(error.code, error.message, at, error.help + caveat(feed), label=label)
        return found._replace(command=command(self.words, feed, run))
