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


_TOSS = "  if roll d2 is 1: {}  else: {}\n"
# With three forks, a rule is summed up.
_WIDE = '  if roll d2 is 1: "a"\n  if roll d2 is 1: "b"\n'
_STATE = "state n: 0-2 = 0\n"
_LET = by_hand("chart c\n  let a = if roll d2 is 1: 1  else: 2\n  if a is 2: TRAP\n")
_SET = by_hand(
    f"{_STATE}chart c\n{_TOSS.format('set n = 1', 'set n = 2')}  if n is 2: TRAP\n", n=[0, 1, 2]
)
_MOVES = by_hand(
    f"chart c\n{_TOSS.format('advance(batter)', 'advance(batter, 2)')}"
    "  if base_of(batter) is second: TRAP\n"
)
_EVENTS = by_hand(f"on error(SS)\n  TRAP\nchart c\n{_TOSS.format('error(C)', 'error(SS)')}")
_RESULT = by_hand(f"chart c\n{_TOSS.format('result a', 'result b')}  if result is b: TRAP\n")
_IDLE = by_hand(f"chart c\n  walk\n{_TOSS.format('result a', 'result no_action')}{_WIDE}")
_HELD = by_hand(
    f'rule z(die: d2)\n  if die is 1: "a"\n{_WIDE}'
    "chart c\n  let a = roll d2\n  z(a)\n  if a is 2: TRAP\n"
)
_ROLLED = by_hand(
    f'{_STATE}chart c\n  if n is 0: "a"  else if roll d2 is 1: "b"\n  needs n is 0\n', n=[0, 1, 2]
)
_SITUATION = by_hand(f"rule z\n{_WIDE}  if outs is 2: TRAP\nchart c\n  z\n")
_PRESENT = by_hand(
    f"rating fast: yes or no = no\nrule z\n{_WIDE}  if first.fast: result a\n"
    "chart c\n  if first is occupied or outs is 1: z\n"
)
_ARGUMENT = by_hand(
    f"rule z(a: 1-2)\n{_WIDE}  if a is 2: TRAP\nchart c\n{_TOSS.format('z(1)', 'z(2)')}"
)
_SEEN_RESULT = by_hand(
    f"rule z\n{_WIDE}  if result is b: TRAP\nchart c\n{_TOSS.format('result a', 'result b')}  z\n"
)
_AHEAD = by_hand(
    f"{_STATE}rule z\n{_WIDE}  set n = 2\n"
    "chart c\n  roll d2\n    1  z\n    2  if n is 0: z; if n is 2: TRAP\n",
    n=[0, 1, 2],
)
_STUCK = by_hand(
    f"{_STATE}chart c\n  roll d2\n    1  roll again\n    2  if n is 2: roll again\n", n=[0, 1, 2]
)
_BAT = "card bat on d2: hot, cold\n"
_BATS = ["hot 1-2", "cold 1-2", "hot 1, cold 2", "cold 1, hot 2"]
_CARD_AGAIN = by_hand(
    f"{_BAT}chart c\n  roll d2\n    1-2  if batter.bat(roll d2) is cold: roll again\n",
    batter_bat=_BATS,
)
_CARD_TWICE = by_hand(
    f"{_BAT}chart c\n  let a = roll d2\n"
    "  if batter.bat(a) is hot and batter.bat(a) is cold: TRAP\n",
    batter_bat=_BATS,
)
_SUM = by_hand("chart c\n  if roll d2 + roll d2 is 4: TRAP\n")
_STORED_ROLL = by_hand(f"{_STATE}chart c\n  set n = roll d2\n  if n is 2: TRAP\n", n=[0, 1, 2])
_ODD_DICE = by_hand(
    "dice odd = weighted(1: 1, 2: 3)\nchart c\n  let a = if roll d2 is 1: roll d2  else: roll odd\n"
    "  if a is 1: result a  else: result b\n"
)
_LEARNT = by_hand(
    "chart c\n  let a = roll d2\n  roll d2\n    1  if a is 1: roll again  else: result a\n"
    "    2  result b\n"
)
_WORDS = by_hand("chart c\n" + _WIDE)
_BROUGHT = by_hand(
    f"rule z\n{_WIDE}  if first is open: place(P, first)\nchart c\n  z\n  result a\n"
)
_ALIKE_AT_FIRST = by_hand(
    "state n: 0-4 = 0\nchart c\n  set n = n + 1 at most 4\n",
    layer="replace c\n  set n = n + 1 at most 2\n",
    n=[0, 1, 2, 3, 4],
)
_ALIKE_ONCE = by_hand(
    "state n: 0-4 = 0\nchart c\n  set n = n + 1 at most 4\n",
    layer="replace c\n  set n = 2\n",
    n=[0, 1, 2, 3, 4],
)
_AGAIN_OR_NOT = by_hand(
    f"{_STATE}chart c\n  roll d2\n    1  result a\n    2  result b\n",
    layer="amend c\n  2  if n is 2: roll again  else: result b\n",
    n=[0, 1, 2],
)
_CAUSED = by_hand(
    f"{_STATE}on error\n{_TOSS.format('set n = 1', 'set n = 2')}{_WIDE}  balk\n"
    "on balk\n  if n is 2: TRAP\nchart c\n  set n = 0\n  error(C)\n",
    n=[0, 1, 2],
)
_RANGE = by_hand(f"{_BAT}chart c\n  if top of batter.bat(hot) is none: TRAP\n", batter_bat=_BATS)
_ROUNDS = by_hand(
    f"{_STATE}chart c\n  set n = 0\n  repeat 2 times: set n = n + 1 at most 2\n  if n is 2: TRAP\n",
    n=[0, 1, 2],
)
_STOPPED = by_hand(
    f"{_STATE}chart c\n  set n = 0\n  repeat up to 2 times until roll d2 is 1: set n = n + 1\n"
    "  if n is 2: TRAP\n",
    n=[0, 1, 2],
)
_RECALLED = by_hand(
    f"rule y(a: 1-2)\n  hold\nrule z\n{_WIDE}  y(2)\nchart c\n  y(1)\n  z\n  if y.a is 2: TRAP\n"
)

_ARRIVE = "engine.survey:Survey._arrive"
_SUMMARY = "engine.walk:Walk._summary"
_FEED = "checker.proof_feed:ProofFeed"
_BREAKS = {
    "check": [
        ("states merged, with other `let` values", _ARRIVE, "in own]\n", "in ()]\n", _LET),
        ("states merged, with other values set", _ARRIVE, "frozenset(stored)", "None", _SET),
        ("states merged, with other moves", _ARRIVE, "(position, walk", "(None, walk", _MOVES),
        ("states merged, with other results", _ARRIVE, "RESULT in ahead.names", "False", _RESULT),
        ("states merged, knowing other things of a roll", _ARRIVE, "each in live", "False", _HELD),
        ("states merged, with other events", f"{_FEED}.heard", "self._reactions", "()", _EVENTS),
        ("states merged, though one is idle", f"{_FEED}.labelled", "self._idle", "()", _IDLE),
        (
            "states merged, though one has rolled",
            "engine.arrivals:Arrival.add",
            "self.rolled |= rolled",
            "pass",
            _ROLLED,
        ),
        (
            "a value forgotten, though a later stage reads it",
            "engine.survey:Survey._try",
            "ahead.names | stage.names",
            "ahead.names",
            _SET,
        ),
        (
            "a value forgotten, though a hook that this one sets off reads it",
            "engine.compiler:Compiler._reacting",
            "self.program.reach(body).verbs",
            "False",
            _CAUSED,
        ),
        ("a summary, in another situation", _SUMMARY, "position or (", "(", _SITUATION),
        ("a summary, with others on base", _SUMMARY, "run.present()", "True", _PRESENT),
        ("a summary, with other arguments", _SUMMARY, "keys, *values", "keys", _ARGUMENT),
        ("a summary, with another result", _SUMMARY, "(result, run", "(run", _SEEN_RESULT),
        ("a summary, with more read after it", _SUMMARY, "(ahead.names, a", "(a", _AHEAD),
        (
            "a roll made again, taken to end if any input lets it",
            "checker.conditions:Conditions.leave",
            "self.without(back, each)",
            "NEVER",
            _STUCK,
        ),
        (
            "a guess before a roll made again",
            f"{_FEED}.may_guess",
            " and not self.ahead.again",
            "",
            _CARD_AGAIN,
        ),
        (
            "a guessed sum that lacks a value",
            f"{_FEED}.blend",
            "None, values)",
            "None, values[:1])",
            _SUM,
        ),
        (
            "a guessed roll that lacks a value",
            f"{_FEED}.keep",
            "(None, values)",
            "(None, values[:1])",
            _STORED_ROLL,
        ),
        (
            "a guessed card, unconfirmed",
            "checker.proof_cards:card_giving",
            "== sight.value",
            "is not ...",
            _CARD_TWICE,
        ),
        (
            "a range that is guessed to be on every card",
            "checker.proof_cards:OpenCard._has",
            "(True, False)",
            "(True,)",
            _RANGE,
        ),
        (
            "a value loosened between rounds, and left one short",
            f"{_FEED}.loosen",
            "kind.values)",
            "kind.values[:-1])",
            _ROUNDS,
        ),
        (
            "a `repeat` that forgets that it has stopped",
            "engine.footprints:Footprints._note",
            "(found.slots, found.lasting) if node.lasting",
            "(found.slots,) if node.lasting",
            _STOPPED,
        ),
        (
            "an argument forgotten, though a later rule recalls it",
            "engine.footprints:Footprints._enter",
            "body.recalled.values()",
            "()",
            _RECALLED,
        ),
        ("a summary's places not handed on", f"{_FEED}.places", "!= ALWAYS", "== ALWAYS", 11),
        (
            "one situation for all",
            "checker.proofs:_situations",
            "chart.reach.situational",
            "False",
            _SITUATION,
        ),
        (
            "a summary shared by other rules",
            "checker.proof_compiler:ProofCompiler.identity",
            "self.program.fingerprint(cast(m.Body, call.target))",
            "call.target.name",
            11,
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
            "rolls merged, with other weights",
            "engine.arrivals:Shapes.of",
            "(weights and",
            "(None and",
            _ODD_DICE,
        ),
        (
            "a roll made again, though it taught something",
            "engine.survey:Survey._round",
            "key[0] == seen and ",
            "",
            _LEARNT,
        ),
        (
            "a roll made again, named by its words",
            "engine.passages:discarded",
            "Discarded(entry) if",
            "entry if",
            57,
        ),
        (
            "plays merged that are known by their words",
            "engine.odds:walked",
            "if others and e",
            "if False and e",
            _WORDS,
        ),
        (
            "a man placed, and not brought",
            "baseball.field:Field.resume",
            "self.bring(player, base)",
            "pass",
            _BROUGHT,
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
        ("a value set to itself", "analysis.endings:_setting", "each != plainly(old)", "True", 5),
        (
            "one stand-in for old values whose endings are alike for only some",
            "analysis.endings:_stand_ins",
            "tuple(map(news.index, news))",
            "tuple(each is ... for each in news)",
            _ALIKE_AT_FIRST,
        ),
        (
            "a stand-in for the one old value that ends as a fixed one does",
            "analysis.endings:_stand_ins",
            "*fixed, ",
            "",
            _ALIKE_ONCE,
        ),
        (
            "a roll made again, with its chance not shared out",
            "analysis.prospects:Prospects.leave",
            "self.over(start, leaving)",
            "ALWAYS",
            _AGAIN_OR_NOT,
        ),
        (
            "a class that forgets one of the tests that made it",
            "analysis.prospects:Prospects.judged",
            "(bits & its_bits, ",
            "(its_bits, ",
            119,
        ),
        (
            "texts with no strangers",
            "analysis.inputs:_shared_kinds",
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
