"""The plain route: every concrete situation and roll, played through `RuleSet.roll`.

It merges nothing and skips nothing, with one exception. `roll again` can go on for ever, so past
DEPTH rolls a play is finished on random dice, and its chance is set aside as `unsettled`.
"""

import json
import random
from collections import Counter
from itertools import product
from typing import NamedTuple

from agreement.cast import ABSENT
from rulesdsl import CheckError, IllegalPlay

DEPTH = 6
# Chances are whole numbers out of this.
WHOLE = 12**DEPTH
# A play that is still rolling after so many rolls never ends, but for a chance under 1 in 10**15.
_FOR_EVER = 400
# As an answer to a question: each time that it is asked, any answer or none.
EACH_TIME = "each time"
BASES = ("first", "second", "third")
_IDLE = ("no_change", "no_action", "see_chart_book")


class Played(NamedTuple):
    """One situation. `endings` has the chance of each, `faults` each (code, message) that was met,
    and `words` each description that was told. `rolls` measures the work."""

    endings: Counter
    unsettled: int
    faults: set
    words: set
    rolls: int


class _Endless(Exception):
    pass


def situations(values, baseball, most_outs):
    """Each way to give every key one of its values. A man who is not there has no ratings."""
    fields = [{}]
    if baseball:
        fields = [
            {"outs": outs, **dict(zip(BASES, taken, strict=True))}
            for outs, *taken in product(range(most_outs + 1), *[("open", "occupied")] * 3)
        ]
    for field in fields:
        keys = [key for key in values if field.get(key.partition(".")[0]) != "open"]
        for chosen in product(*(values[key] for key in keys)):
            yield field | dict(zip(keys, chosen, strict=True))


def state_of(situation, players):
    """`who` tells the players apart even where their names are the same."""
    there = [*players, *(base for base in BASES if situation.get(base) == "occupied")]
    state = {who: {"name": who, "who": who} for who in there} | {"fuse": 0}
    for key, value in situation.items():
        who, dot, name = key.partition(".")
        if who == "mark":
            state[key] = value
        elif key not in BASES and value != ABSENT:
            (state.get(who, {}) if dot else state)[name or key] = value
    return state


def ending(play):
    """What a play or an outcome came to. The order of its events is no part of that."""
    events = sorted(map(str, play.events))
    return play.result, json.dumps([play.state, events], sort_keys=True).casefold()


def _left_the_field(play):
    """What was set on men who then scored or were put out, which a game keeps."""
    return str([play._run.state.get(who) for who in ("batter", *BASES)]).casefold()


class _Script:
    """Answers a play from a list of choices. Past its end it takes the first of each choice, and
    leaves the others in `forks` to be played later."""

    def __init__(self, choices, dice, each_time, forks):
        self.choices, self.dice, self.each_time, self.forks = [*choices], dice, each_time, forks
        self.used = self.rolls = 0
        self.chance = WHOLE
        self.random = None

    def choose(self, options):
        if self.used == len(self.choices):
            self.forks += [(*self.choices, other) for other in options[1:]]
            self.choices.append(options[0])
        self.used += 1
        return self.choices[self.used - 1]

    def __call__(self, question):
        if question.key != "dice":
            asked = self.each_time and question.key == "go" and self.used < 2 * DEPTH
            return self.choose([False, True]) if asked else None
        weights = self.dice[question.text.removeprefix("roll ")]
        self.rolls += 1
        if self.rolls > _FOR_EVER:
            raise _Endless
        if self.rolls > DEPTH:
            self.random = self.random or random.Random(str(self.choices))
            return self.random.choice(list(weights))
        face = self.choose(list(weights))
        self.chance = self.chance * weights[face] // sum(weights.values())
        return face


def play_out(rules, chart, state, args, dice, *, rolled=(), listen=False):
    """Every play that starts with the dice `rolled`."""
    each_time = args.get("go") == EACH_TIME
    args = {key: value for key, value in args.items() if value != EACH_TIME}
    endings, unsettled, faults, words = Counter(), 0, set(), set()
    forks, rolls = [()], 0
    while forks:
        script = _Script(forks.pop(), dice, each_time, forks)
        try:
            play = rules.roll(chart, state, args=args, dice=list(rolled), ask=script)
            key = (*ending(play), _left_the_field(play))
            if play._run.result in _IDLE and play._run.moves() is not None:
                faults.add(("idle-result", ""))
            words.update(play.text.replace(".", "").split() if listen else ())
        except IllegalPlay:
            key = ("refused",)
            if script.rolls or rolled:
                faults.add(("late-refusal", ""))
        except CheckError as error:
            # No dice at all may be rolled again for ever, and then the script is never asked.
            if "goes on for more than" in error.diagnostics[0].message:
                return Played(
                    Counter(), WHOLE, faults | {("endless", "")}, words, rolls + _FOR_EVER
                )
            key = ("fails",)
            faults.add((error.diagnostics[0].code, error.diagnostics[0].message))
        except _Endless:
            return Played(
                Counter(), WHOLE, faults | {("endless", "")}, words, rolls + _FOR_EVER // 4
            )
        rolls += 1 + script.rolls // 2
        if script.rolls > DEPTH:
            unsettled += script.chance
        else:
            endings[key] += script.chance
    return Played(endings, unsettled, faults, words, rolls)
