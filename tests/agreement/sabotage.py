"""Each shortcut that `check`, `odds` and `diff` take, and a way to break it.

A break swaps one piece of a function's source for another. Its `game` is one on which the plain
route notices: a seed, or a game written by hand. After a change to the generator,
`python -m agreement.sabotage` finds new seeds, and names the breaks that no game showed.
"""

import inspect
import os
import sys
import tempfile
import textwrap
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager
from pkgutil import resolve_name
from typing import NamedTuple

from agreement.generator import Game, by_hand
from agreement.verdicts import Disagreement, try_game, try_seed


class Break(NamedTuple):
    name: str
    part: str
    function: str
    old: str
    new: str
    game: int | Game


_Z = 'rule z\n  "z"\n'
_WAITING = by_hand(
    f"{_Z}rule a\n  z\nrule b\n  z\nafter a\n  hold\nafter b\n  TRAP\n"
    "chart c\n  roll d2\n    1  a\n    2  b\n"
)
_DROPPED = by_hand(
    f"{_Z}before z\n  instead hold\nafter a\n  TRAP\nchart c\n  a\n"
    "rule a\n  if roll d2 is 1: z\n  else:\n    read 1\n      1  z\n"
)
_CARD = by_hand(
    "card bat on d2: hot, cold\nrule z\n  if batter.bat(1) is cold: TRAP\n"
    "chart c\n  roll d2\n    1  if batter.bat(1) is hot: z\n    2  z\n",
    batter_bat=["hot 1-2", "cold 1-2"],
)
_MOVES = by_hand(
    "rule z\n  if roll d2 is 1: walk  else: strikeout\n  result ok\n"
    "chart c\n  hold; z\n  if batter is out: TRAP\n"
)
_EVENTS = by_hand("on error(SS)\n  TRAP\nchart c\n  if roll d2 is 1: error(C)  else: error(SS)\n")
_COUNTED = by_hand(
    "state tries: 0-1 = 1\nchart c\n  set tries = 1\n  roll d2\n    1  hold\n"
    "    2  if tries is 0: TRAP  else: set tries = 0; roll again\n",
    tries=[0, 1],
)

_MERGE = "checker.proof_compiler:ProofCompiler._merge"
_ONCE = "checker.proof_compiler:_follow_once"
_SUM = "checker.proof_compiler:_sum_up"
_BREAKS = {
    "check": [
        ("a proved chart, after moves", _MERGE, " and moves is None", "", 32),
        ("a proved chart, after a roll", _MERGE, "rolled and self.proved[target]", "False", 310),
        ("a proved chart, before hooks", _MERGE, "feed.sequel or idle", "idle", 635),
        (
            "a last call, with more to come",
            "checker.proof_compiler:ProofCompiler.entering",
            "merges and not feed.pending",
            "merges",
            106,
        ),
        ("a last call, with other moves", _MERGE, "waived, moves)", "waived)", 87),
        (
            "a last call, with another result",
            _MERGE,
            "(call, result)",
            "(call, feed.sequel)",
            737,
        ),
        (
            "a last call, with other hooks waiting",
            _MERGE,
            "(feed.sequel, results,",
            "(results,",
            _WAITING,
        ),
        ("a last call, with other arguments", _MERGE, "frame[: len(target.parameters)]", "[]", 102),
        ("a last call, with other values set", _ONCE, "if key[1] in live}", "if False}", 355),
        ("a last call, knowing less", _ONCE, "known[name] <= values", "True", 942),
        ("a last call, after a card was read", _ONCE, "card.key[1] in live", "False", _CARD),
        ("a call summed up, without forgetting", _SUM, "feed.forget(splits)", "pass", 902),
        ("a call summed up, with another value", _SUM, "tuple(given), keys", "keys", 17),
        ("a call summed up, with other moves", _SUM, "run.moves(), ", "", _MOVES),
        ("a call summed up, with another result", _SUM, "run.result, ", "", 1119),
        (
            "reactions, to other events",
            "checker.proof_compiler:ProofCompiler.concluding",
            "tuple(events)",
            "()",
            _EVENTS,
        ),
        (
            "a blend that lacks a value",
            "checker.proof_feed:ProofFeed.blend",
            "None, values)",
            "None, values[:1])",
            342,
        ),
        (
            "a rough fault, unconfirmed",
            "checker.proofs:_Attempt.prove",
            "not feed.blended and ",
            "",
            17,
        ),
        (
            "a roll made again, taken to end",
            "checker.proofs:_surely_ends",
            " and error.circle.ends",
            "",
            84,
        ),
        (
            "a counted roll made again, not followed",
            "checker.proof_feed:ProofFeed.again",
            "circle.ends and not progress",
            "circle.ends",
            _COUNTED,
        ),
        (
            "two readings of a card, taken apart",
            "checker.proof_feed:ProofFeed._card",
            "exact and _equal(earlier, face)",
            "False",
            57,
        ),
        (
            "a situation never chosen",
            "checker.proof_compiler:ProofCompiler.situated",
            "feed.situate(run)",
            "pass",
            4,
        ),
        (
            "a last call that may be dropped",
            _MERGE,
            "feed.sequel and reach.drops",
            "False",
            _DROPPED,
        ),
        (
            "a proof shared by other rules",
            "link.model:Program.fingerprint",
            "*spans,",
            "start.name,",
            35,
        ),
        ("texts with no strangers", "link.model:Uses.samples", "len(self.patterned)", "0", 275),
        ("putouts that were not met", "link.model:Uses.samples", "self.met", "()", 124),
    ],
    "odds": [
        (
            "outcomes merged, with other values set",
            "engine.odds:odds",
            "run.ending(), changed)",
            "run.ending())",
            6,
        ),
        (
            "outcomes merged, with other events",
            "baseball.field:Field.ending",
            "values(), kinds,",
            "values(),",
            3,
        ),
        (
            "outcomes merged, with another man placed",
            "baseball.field:Field.ending",
            ", self.placed and frozenset(self.placed)",
            "",
            87,
        ),
        (
            "a roll made again, though it taught something",
            "engine.explorer:Explorer.lasts",
            "unknown.key is not None or unknown.index < circle.unknowns",
            "False",
            8,
        ),
        (
            "a roll made again, named by its words",
            "engine.repeats:repeating",
            "if not progress:",
            "if False:",
            57,
        ),
    ],
    "diff": [
        (
            "alike, with other hooks",
            "analysis.essence:_Boiler.call",
            "self.program.around(target.name)",
            "()",
            18,
        ),
        (
            "alike, with other dice",
            "analysis.essence:_Boiler.value",
            "weights.items()",
            "weights",
            377,
        ),
        ("alike, with another default", "analysis.essence:_stored", " stored.default,", "", 88),
        (
            "alike, with other words",
            "analysis.essence:_labels",
            "isinstance(step, m.Label)",
            "True",
            734,
        ),
        (
            "one situation for all",
            "analysis.comparison:Comparison.__init__",
            "chart.reach.situational for",
            "False for",
            4,
        ),
        (
            "three out left out",
            "analysis.comparison:Comparison.__init__",
            "any(waivers)",
            "all(waivers)",
            404,
        ),
        (
            "a value set to itself",
            "analysis.comparison:_changed",
            "partial(_differs, plainly, new)",
            "lambda _: True",
            5,
        ),
        (
            "texts with no strangers",
            "analysis.comparison:_shared_kinds",
            "samples(met, strangers)",
            "samples(met, 0)",
            6,
        ),
    ],
}
BREAKS = [Break(name, part, *rest) for part, each in _BREAKS.items() for name, *rest in each]


@contextmanager
def broken(how):
    function = resolve_name(f"rulesdsl.{how.function}")
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(how.old) == 1, f"{how.function} no longer has {how.old!r} just once"
    # Within a class, so that `super()` still finds its own.
    edited = textwrap.indent(source.replace(how.old, how.new), "    ")
    made = {}
    exec(f"from __future__ import annotations\nclass Holder:\n{edited}", function.__globals__, made)
    whole, function.__code__ = function.__code__, vars(made["Holder"])[function.__name__].__code__
    try:
        yield
    finally:
        function.__code__ = whole


def attempt(how, game):
    return (try_game if isinstance(game, Game) else try_seed)(game, [how.part])


def is_noticed(how, game):
    with broken(how):
        try:
            attempt(how, game)
        except Disagreement:
            return True
    return False


def _search(how, most):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["RULESDSL_CACHE"] = ""
        if not is_noticed(how, how.game):
            seed = next((seed for seed in range(most) if is_noticed(how, seed)), "not noticed")
            print(f"{how.part}: {how.name}: {seed}", flush=True)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(_search, BREAKS, [int(sys.argv[1]) if sys.argv[1:] else 3000] * len(BREAKS)))
