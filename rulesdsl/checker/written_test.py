"""One written test: its lines linked, then played and compared."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import assert_never

from rulesdsl.diagnostics import Diagnostic, Span, fault
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.expressions import Code, Watched, expression
from rulesdsl.engine.feeds import GivenDice, Need
from rulesdsl.engine.odds import OddsFeed, endings
from rulesdsl.engine.plays import Play
from rulesdsl.engine.run import Run, State
from rulesdsl.errors import Fault, IllegalPlay, RulesError
from rulesdsl.kinds import Value, spell
from rulesdsl.link import expressions as x
from rulesdsl.link import model as m
from rulesdsl.link.arguments import match_arguments
from rulesdsl.link.linker import Linker
from rulesdsl.link.report import Spoiled
from rulesdsl.link.scope import Scope
from rulesdsl.loading.states import apply_setting, declared_state
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.phrases import phrase
from rulesdsl.wording import count, series


class Bench:
    """A rule set for tests to run in, and the rows that they have reached."""

    def __init__(self, linker: Linker) -> None:
        self.linker = linker
        self.compiler = Compiler(linker.program)
        self.reached: set[Span] = set()


class _Hindsight(Compiler):
    """Compiles expectations. They see the state after a play, but for the questions that only the
    play itself can answer, such as who is out. Those go to the run that `finished`."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.linker.program)
        self._plain = bench.compiler
        self.finished: Run | None = None

    def watched(self, node: Watched, code: Code) -> Code:
        if isinstance(node, m.Find) and node.query.looks_back:
            return lambda run, frame: code(self.finished or run, frame)
        return code

    def possible(self, node: m.Invoke) -> Code:
        return self._plain.possible(node)


class _Failed(Exception):
    """Carries the diagnostic that ends a test."""


class WrittenTest:
    """One `test` block. Making it links its lines, which gives its `faults`; `run` plays them."""

    def __init__(self, test: n.Test, bench: Bench) -> None:
        self.test, self.bench = test, bench
        self.linker, self.program = bench.linker, bench.linker.program
        self.scope = Scope(self.linker, m.Body("roll", "", test, ""), None, {})
        self.hindsight = _Hindsight(bench)
        self.state: State = {}
        self.plays: list[tuple[Fraction, Play]] = []
        self.runs: dict[Play, Run] = {}
        # Why the last play was refused, if it was; and that as an error, until it is expected.
        self.refused: str | None = None
        self.refusal: RulesError | None = None
        self.actions: list[tuple[Span, Callable[[], None]]] = []
        report = self.linker.report
        start = len(report.diagnostics)
        for line in test.lines:
            with report:
                self._link(line)
        kinds = [type(line) for line in test.lines if not isinstance(line, (n.Given, n.Listing))]
        if kinds[:1] != [n.Play] or kinds[-1] is n.Play:
            mend = "write a `play` line, and then an `expect` line"
            report.error("misplaced", "this test expects nothing of a play", test.span, mend)
        self.faults = report.diagnostics[start:]

    def run(self) -> list[Diagnostic]:
        if self.faults:
            return self.faults
        for span, action in self.actions:
            try:
                action()
            except _Failed as failure:
                return [failure.args[0]]
            except Fault as error:
                return [self._failure(error.message, span, error.help)]
            except RulesError as error:
                cause = error.diagnostics[0]
                return [self._failure(cause.message, span, cause.help)]
        return []

    def _failure(
        self, why: str, span: Span, help: str = "", plays: Sequence[Play] = ()
    ) -> Diagnostic:
        told = [line for play in plays for line in (*map(str, play.trace), play.text, play.picture)]
        details = "".join(f"\n      {line}" for line in told if line)
        return fault("test-failed", f"{self.test.title}: {why}", span, help + details)

    # ---- Linking

    def _link(self, line: n.TestLine) -> None:
        match line:
            case n.Given():
                for setting in line.settings:
                    self._link_setting(setting)
            case n.Play():
                self._link_play(line)
            case n.Refusal():
                self.actions.append((line.span, lambda: self._expect_refusal(line)))
            case n.Expect():
                tests = [
                    (node, self._compiled(x.condition(node, self.scope))) for node in line.tests
                ]
                if line.chance.partition("/")[2].strip("0") == "" and "/" in line.chance:
                    raise Fault(
                        "wrong-kind", "a chance cannot be over 0", "write it like 13/64", line.span
                    )
                self.actions.append((line.span, lambda: self._expect(line, tests)))
            case n.Listing():
                pass  # Its layers were switched on before the rules were linked.
            case n.Broken():
                raise Spoiled
            case _:
                assert_never(line)

    def _compiled(self, linked: m.Expression) -> Code:
        return expression(linked, self.hindsight)

    def _link_setting(self, setting: n.Setting) -> None:
        target, program, stack = setting.target, self.program, self.linker.stack
        known = [*declared_state(program), *program.people, "season"]
        if isinstance(target, n.Field) and phrase(target) in known:
            pass
        elif isinstance(target, n.Field):
            if target.owner.text not in program.people:
                stack.unknown(target.owner, "player", program.people)
            if target.name.text not in (*program.ratings, "name"):
                stack.unknown(target.name, "rating", program.ratings)
        elif target.text not in known:
            stack.unknown(target, "player or state", known)
        key, typed = phrase(target), setting.value.text if setting.value else "yes"

        def apply() -> None:
            self.state = apply_setting(self.state, key, typed, program)

        if key != "season":
            _checked(lambda: apply_setting({}, key, typed, program), setting.span)
            self.actions.append((setting.span, apply))

    def _link_play(self, line: n.Play) -> None:
        charts = self.program.charts
        if line.call.name.text not in charts:
            self.linker.stack.unknown(line.call.name, "chart", charts)
        body = charts[line.call.name.text]
        questions = self.program.reach(body).questions.values()
        parameters = [*body.parameters, *(question.parameter for question in questions)]
        args = {}
        for (name, kind, _, _), node in zip(
            parameters, match_arguments(line.call, parameters, partial=True), strict=True
        ):
            if node:
                typed = node.text if isinstance(node, n.Word) else phrase(node)
                args[name] = _checked(partial(Need((None, name), kind).read, typed), node.span)
        self.actions.append((line.span, lambda: self._play(line, body, args)))

    # ---- Running

    def _play(self, line: n.Play, body: m.Body, args: dict[str, Value]) -> None:
        if self.refusal:
            raise self.refusal
        if len(self.plays) > 1:
            mend = "give the play before it its dice, with `rolling`"
            raise _Failed(self._failure("the play before can end in several ways", line.span, mend))
        chart, dice = CompiledChart(body, self.bench.compiler), [word.text for word in line.dice]
        try:
            if dice:
                runs = [(Fraction(1), chart.run(self.state, GivenDice(args, None, dice)))]
            else:
                weighted, whole = endings(chart, self.state, feed := OddsFeed(args, None))
                self.bench.reached.update(row.node.span for row in feed.rows)
                runs = [(Fraction(weight, whole), run) for weight, run in weighted]
        except IllegalPlay as refusal:
            # Whatever else is expected, is expected of a play that changed nothing.
            self.refusal, self.plays = (
                refusal,
                [(Fraction(1), self._kept("", self._idle(self.state)))],
            )
            self.refused = refusal.diagnostics[0].message
            return
        self.refused = None
        self.plays = [(chance, self._kept(chart.name, run)) for chance, run in runs]
        self.state = self.plays[0][1].state
        for _, run in runs:
            self.bench.reached.update(row.node.span for row in run.rows())
        if len(dice) > (used := len(runs[0][1].rolls)):
            why = f"the play used {count(used, 'roll')} of the {len(dice)}"
            raise _Failed(
                self._failure(why, line.span, "this is what happened:", [self.plays[0][1]])
            )

    def _kept(self, chart: str, run: Run) -> Play:
        play = Play(chart, run)
        self.runs[play] = run
        return play

    def _expect_refusal(self, line: n.Refusal) -> None:
        if self.refused is None:
            plays = [self.plays[0][1]]
            raise _Failed(
                self._failure("the play was allowed", line.span, "this is what happened:", plays)
            )
        message, self.refusal = self.refused, None
        # The chart's name, with which the message opens, is no part of the reason.
        words, (_, opened, reason) = line.words.casefold(), message.partition(" is not allowed: ")
        if words not in (reason if opened and "not allowed" not in words else message).casefold():
            raise _Failed(self._failure(f"the reason given was: {reason or message}", line.span))

    def _expect(self, line: n.Expect, tests: list[tuple[n.Expression, Code]]) -> None:
        if self.refusal:
            raise self.refusal
        held = Fraction()
        for chance, play in self.plays:
            failed = [node for node, test in tests if not self._evaluate(test, play)]
            held += 0 if failed else chance
            if failed and not line.chance:
                why = series(self._actual(node, play) for node in failed)
                raise _Failed(self._failure(why, failed[0].span, "this is what happened:", [play]))
        if line.chance and held != Fraction(line.chance):
            whole = int(line.chance.partition("/")[2] or 1)
            actual = f"{held * whole}/{whole}" if (held * whole).denominator == 1 else str(held)
            raise _Failed(self._failure(f"the chance is {actual}, not {line.chance}", line.span))

    def _idle(self, state: State) -> Run:
        run: Run = self.program.vocabulary.run(state, GivenDice({}, None, ()))
        run.begin(True)
        return run

    def _evaluate(self, code: Code, play: Play) -> Value:
        """Expectations see the state after the play. A man who is not there has no ratings."""
        run = self._idle(play.state)
        run.result, self.hindsight.finished = play.result, self.runs[play]
        try:
            return code(run, [])
        except Fault:
            return None

    def _actual(self, node: n.Expression, play: Play) -> str:
        if isinstance(node, n.Compare):
            value = self._evaluate(self._compiled(x.expression(node.left, self.scope)[0]), play)
            if spell(value) != phrase(node.left):
                return f"expected {phrase(node)}, but it is {spell(value)}"
        return f"expected {phrase(node)}, but that is not so"


def _checked(read: Callable[[], Value], span: Span) -> Value:
    try:
        return read()
    except RulesError as error:
        cause = error.diagnostics[0]
        raise Fault("unknown-value", cause.message, cause.help, span) from None
