"""The evaluator with watch kept on it: what it reaches, and where two paths become one.

A call that is the last thing in its play has only the settling after it. If such a call has been
explored with the same arguments and moves, knowing no more about the ratings that it can read,
then exploring it again can show nothing new. That keeps a proof of many charts in a row from
growing as their product.

A call with more to come after it is summed up instead. In the rough pass, what it learnt on the
way is forgotten, and of all the ways that it can come back with the same moves and value, only the
first is followed.
"""

from __future__ import annotations

from collections.abc import Hashable

from rulesdsl.checker.proof_feed import SITUATION, ProofFeed
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.expressions import Code, Frame
from rulesdsl.engine.run import Run
from rulesdsl.engine.unknowns import Open, Unknown
from rulesdsl.kinds import Value
from rulesdsl.link import model as m
from rulesdsl.vocabulary import Verb

Knowledge = dict[Hashable, frozenset[Value]]

Seen = dict[Hashable, list[Knowledge]]


class Explored(Exception):
    """What is left of this path has been explored already."""


def _feed_of(run: Run) -> ProofFeed:
    assert type(run.feed) is ProofFeed
    return run.feed


class ProofCompiler(Compiler):
    """`proved` has each chart that has its own proof, and whether it ever refuses.

    `seen` has the calls explored, by the fingerprint of their target, so rule sets can share it.
    """

    def __init__(self, program: m.Program, seen: dict[Hashable, Seen]) -> None:
        super().__init__(program)
        self.proved: dict[m.Body, bool] = {}
        self.seen = seen
        self.idle_results = program.vocabulary.idle_results
        self._targets_seen: dict[m.Body, tuple[Seen, set[str]]] = {}
        reactions = [hook for hooks in program.reactions.values() for hook in hooks]
        self._reactions = tuple(map(program.fingerprint, reactions))
        self._reads_result = any(program.reach(hook).reads_result for hook in reactions)
        self._refuses = any(program.reach(hook).refuses for hook in reactions)
        self._afterwards = {name for hook in reactions for name in _names(program.reach(hook))}

    def start_over(self) -> None:
        """Lean on nothing explored so far."""
        for each in self.seen.values():
            each.clear()

    def situated(self, node: m.Find | m.Invoke, code: Code) -> Code:
        if isinstance(node, m.Invoke) and isinstance(node.target, Verb) and node.target.waiver:
            return code
        moves = isinstance(node, m.Invoke)

        def situated(run: Run, frame: Frame) -> Value:
            feed = _feed_of(run)
            if feed.situation is None:
                feed.situate(run)
            if moves:
                feed.moves.append([*feed.calls, (node.span, True)])
            return code(run, frame)

        return situated

    def arm(self, node: m.Arm, code: Code) -> Code:
        span = node.span
        if span is None:
            return code

        def arm(run: Run, frame: Frame) -> None:
            _feed_of(run).reached.add(span)
            code(run, frame)

        return arm

    def midway(self, code: Code) -> Code:
        def midway(run: Run, frame: Frame) -> Value:
            feed = _feed_of(run)
            feed.pending += 1
            try:
                return code(run, frame)
            finally:
                feed.pending -= 1

        return midway

    def followed(self, name: str, code: Code, hooks: list[m.Body]) -> Code:
        """Paths may still merge, if the same hooks with the same arguments are all that is left."""
        program, count, apart = self.program, len(hooks[0].parameters), self.midway(code)
        number = self._number((name, *map(program.fingerprint, hooks)))
        reads = {each for hook in hooks for each in _names(program.reach(hook))}

        def followed(run: Run, frame: Frame) -> Value:
            feed = _feed_of(run)
            if Open in map(type, frame[:count]):
                return apart(run, frame)
            outer = feed.sequel, feed.sequel_reads
            feed.sequel, feed.sequel_reads = (
                (*outer[0], number, *frame[:count]),
                outer[1] | reads,
            )
            try:
                return code(run, frame)
            finally:
                feed.sequel, feed.sequel_reads = outer

        return followed

    def _number(self, fingerprint: Hashable) -> int:
        """A short stand-in for a fingerprint, the same in every rule set."""
        return id(self.seen.setdefault(fingerprint, {}))

    def concluding(self, code: Code, situational: bool) -> Code:
        seen = self.seen.setdefault(self._reactions, {})
        live = self._afterwards | ({SITUATION[1]} if situational else set())

        def concluding(run: Run, events: Frame) -> None:
            feed = _feed_of(run)
            if feed.position == len(feed.choices):
                idle = run.result in self.idle_results
                moves = run.moves() if situational or idle else None
                result = run.result if self._reads_result or idle else None
                _follow_once(
                    seen, (tuple(events), moves, result, run.over, bool(run.rolls)), [], live, run
                )
            code(run, events)

        return concluding

    def possible(self, node: m.Invoke) -> Code:
        code = super().possible(node)

        def possible(run: Run, frame: Frame) -> Value:
            _feed_of(run).trying += 1
            allowed = code(run, frame)
            _feed_of(run).trying -= 1
            return allowed

        return possible

    def entering(self, node: m.Invoke, code: Code, last: bool) -> Code:
        target = node.target
        merges = last and isinstance(target, m.Body)
        own_result = isinstance(target, m.Body) and target.sort == "chart" and node.hooked

        def entering(run: Run, frame: Frame) -> Value:
            feed = _feed_of(run)
            if merges and not feed.pending and feed.position == len(feed.choices):
                self._merge(node, run, frame, feed)
            depth = len(feed.calls)
            feed.calls.append((node.span, bool(run.rolls)))
            feed.pending += not last
            feed.work += 1
            feed.entered += 1
            entry = feed.position, feed.entered, len(feed.splits), len(run.changes)
            results = feed.results
            if own_result:
                feed.results += (run.result,)
            try:
                value = code(run, frame)
            finally:
                feed.pending -= not last
                feed.results = results
            del feed.calls[depth:]
            if not last and len(feed.splits) > entry[2] and feed.within is None:
                _sum_up(run, feed, entry, value)
            return value

        return entering

    def _merge(self, node: m.Invoke, run: Run, frame: Frame, feed: ProofFeed) -> None:
        target = node.target
        assert isinstance(target, m.Body)
        reach, moves = self.program.reach(target), run.moves()
        if feed.sequel and reach.drops:
            # Whether the waiting hooks still run then depends on the way that the call was reached.
            return
        refuses = reach.refuses or self._refuses
        rolled = bool(run.rolls) and refuses
        results = (*feed.results, run.result)
        standing = next((each for each in reversed(results) if each is not None), None)
        idle = standing in self.idle_results
        # A chart's own proof covers a call of it that finds the play just as that proof began.
        afresh = node.hooked and node.with_needs and moves is None and not feed.chart.waived
        afresh &= not (feed.sequel or idle or (standing and self._reads_result) or reach.patterned)
        if afresh and target in self.proved and not (rolled and self.proved[target]):
            feed.refuses |= self.proved[target]
            raise Explored
        if target not in self._targets_seen:
            shared = self.seen.setdefault((self.program.fingerprint(target), self._reactions), {})
            self._targets_seen[target] = shared, _names(reach) | self._afterwards | {SITUATION[1]}
        seen, live = self._targets_seen[target]
        call = (node.hooked, node.with_needs, rolled, feed.chart.waived, moves)
        result: Hashable = results if reach.reads_result or self._reads_result else idle
        if feed.sequel:
            result, live = (feed.sequel, results, bool(run.rolls)), live | feed.sequel_reads
        try:
            _follow_once(seen, (call, result), frame[: len(target.parameters)], live, run)
        except Explored:
            feed.refuses |= refuses and not rolled
            raise


def _follow_once(seen: Seen, point: Hashable, arguments: Frame, live: set[str], run: Run) -> None:
    """End this path if `point` has been reached before, knowing no more of the `live` ratings."""
    feed = _feed_of(run)
    unknowns: dict[Unknown, int] = {}
    changes = {key: new for key, _, new in run.changes if key[1] in live}
    key = (
        point,
        tuple([_signature(each, unknowns) for each in arguments]),
        frozenset([(name, _signature(value, unknowns)) for name, value in changes.items()]),
    )
    known: Knowledge = {
        unknown.key: frozenset(unknown.values)
        for unknown, _ in feed.splits
        if unknown.key and unknown.key[1] in live  # type: ignore[index]
    }
    earlier = seen.setdefault(key, [])
    feed.work += 10 + len(earlier) // 4
    situation = known.get(SITUATION)
    for old in earlier:
        if old.get(SITUATION, situation) == situation and all(
            name in known and known[name] <= values for name, values in old.items()
        ):
            raise Explored
    # What a card has shown is not in `known`, so such a path cannot stand for another.
    if not any(card.key[1] in live for card, _, _ in feed.readings):
        earlier.append(known)


def _sum_up(run: Run, feed: ProofFeed, entry: tuple[int, int, int, int], value: Value) -> None:
    position, entered, splits, changes = entry
    given = [value, *(new for _, _, new in run.changes[changes:])]
    # What `can` learns is what makes the play after it safe, and an open value needs its unknown.
    if feed.trying or Open in map(type, given):
        return
    feed.forget(splits)
    if feed.position == len(feed.choices):
        last = feed.choices[position - 1] if position else None
        where = last, last and last.taken, entered, id(feed.situation)
        keys = tuple(key for key, _, _ in run.changes[changes:])
        outcome = (where, tuple(given), keys, run.moves(), run.result, bool(run.rolls))
        if outcome in feed.returns:
            raise Explored
        feed.returns.add(outcome)


def _names(reach: m.Uses) -> set[str]:
    return {*reach.stored, *reach.questions}


def _signature(value: Value, unknowns: dict[Unknown, int]) -> Hashable:
    """Equal for values that can turn out the same ways, together with the others in `unknowns`."""
    if type(value) is not Open:
        return value  # type: ignore[no-any-return]
    unknown = value.unknown
    if len(unknown.values) == 1:
        return value.view(unknown.values[0])  # type: ignore[no-any-return]
    views = tuple(map(value.view, unknown.values))
    return unknown.key, unknowns.setdefault(unknown, len(unknowns)), tuple(unknown.values), views
