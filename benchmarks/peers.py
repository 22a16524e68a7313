"""The steal of second and the third base coach, written again for each peer."""

from fractions import Fraction

import datalogic_py
import icepool
import zen

D88 = [10 * tens + ones for tens in range(1, 9) for ones in range(1, 9)]
GRADES, ARMS = "ABCDE", ("TA", "TB", "TC")
# The last roll of each row, the speeds and arms that it is for, and its result.
STEAL = [
    (15, GRADES, ARMS, "stolen_base"),
    (23, "ABC", ARMS, "stolen_base"),
    (32, "AB", ARMS, "stolen_base"),
    (47, "A", ARMS, "stolen_base"),
    (47, GRADES, ARMS, "hold"),
    (52, GRADES, ARMS, "caught_stealing"),
    (55, GRADES, ARMS[:1], "caught_stealing"),
    (61, GRADES, ARMS[:2], "caught_stealing"),
    (63, GRADES, ARMS, "stolen_base"),
    (65, GRADES, ARMS, "error"),
    (68, GRADES, ARMS, "pickoff"),
    (72, GRADES, ARMS, "error"),
    (88, GRADES, ARMS, "hold"),
]
STEAL.insert(7, (55, GRADES, ARMS, "stolen_base"))


def zen_engine():
    def among(values, everything):
        return "" if values == everything else ", ".join(f'"{each}"' for each in values)

    rules = [
        {
            "_id": str(i),
            "roll": f"<= {top}",
            "sp": among(sp, GRADES),
            "arm": among(arm, ARMS),
            "out": f'"{result}"',
        }
        for i, (top, sp, arm, result) in enumerate(STEAL)
    ]
    table = {
        "hitPolicy": "first",
        "inputs": [{"id": name, "name": name, "field": name} for name in ("roll", "sp", "arm")],
        "outputs": [{"id": "out", "name": "result", "field": "result"}],
        "rules": rules,
    }
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [
        {"id": a, "sourceId": a, "targetId": b} for a, b in (("in", "table"), ("table", "out"))
    ]
    content = {"steal": {"nodes": nodes, "edges": edges}}
    return zen.ZenEngine({"loader": {"type": "static", "content": content}})


def datalogic_rule():
    branches = []
    for top, sp, arm, result in STEAL:
        tests = [{"<=": [{"var": "roll"}, top]}]
        tests += [{"in": [{"var": "sp"}, list(sp)]}] * (sp != GRADES)
        tests += [{"in": [{"var": "arm"}, list(arm)]}] * (arm != ARMS)
        branches += [{"and": tests}, result]
    return datalogic_py.Engine().compile({"if": branches})


def steal_by_hand(state, roll):
    """The whole play: the checks, the row, the events and a new state that shares no player."""
    runner, outs, runs = state.get("first"), state.get("outs", 0), state.get("runs", 0)
    if runner is None or state.get("second") is not None or outs == 3:
        raise ValueError("not allowed")
    if not 11 <= roll <= 88 or not 1 <= roll % 10 <= 8:
        raise ValueError("no such roll")
    name, base, error, by = runner.get("name"), 1, None, None
    if roll <= 47:
        steals = roll <= 15 or runner["sp"] in (
            "ABC" if roll <= 23 else "AB" if roll <= 32 else "A"
        )
        result, base = ("stolen_base", 2) if steals else ("hold", 1)
    elif roll <= 61:
        out = roll <= 52 or state["C"]["arm"] in (ARMS[:1] if roll <= 55 else ARMS[:2])
        result, base, by = ("caught_stealing", 0, "2-4") if out else ("stolen_base", 2, None)
    elif roll <= 63:
        result, base, error = "stolen_base", roll - 59, "C"
    elif roll <= 65:
        result, base, error = "error", 2, "2B" if roll == 64 else "SS"
    elif roll <= 68:
        result, base, by = "pickoff", 0, "2-3" if roll == 68 else "1-3"
    elif roll <= 72:
        result, base, error = "error", 74 - roll, "P"
    else:
        result = "hold"
    events = []
    if result == "stolen_base":
        events.append({"type": "steal", "player": name})
    if by:
        events += [{"type": result, "player": name}, {"type": "out", "player": name, "by": by}]
    if error:
        events.append({"type": "error", "position": error})
    new = {key: dict(value) if type(value) is dict else value for key, value in state.items()}
    if base >= 3 and new.get("third") is not None:
        events.append({"type": "run", "player": new["third"].get("name")})
        new["third"], runs = None, runs + 1
    if base == 4:
        events.append({"type": "run", "player": name})
        runs += 1
    if base != 1:
        if base in (2, 3):
            new["second" if base == 2 else "third"] = new["first"]
        new["first"] = None
    new["outs"], new["runs"] = outs + (base == 0), runs
    return result, new, events


_D88 = icepool.Die(D88)


def _chances(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items()}


def steal_by_icepool(sp, arm):
    def row(roll):
        return next(
            result for top, sps, arms, result in STEAL if roll <= top and sp in sps and arm in arms
        )

    return _chances(_D88.map(row))


def coach_by_icepool(mark, error, speeds):
    """A single with men on first and second. An outcome is the three bases, the outs and the
    runs."""
    d6 = icepool.d6

    def trailers(die, outs):
        first_goes = die <= speeds[0]
        bases = "BF-" if not first_goes else "-BF" if die <= speeds[1] else "B-F"
        return f"{bases} {outs} {1 - outs}"

    def close_play():
        cut_off = d6.map(lambda die: "B-- 1 1" if die == 6 else trailers(die, 0))
        return d6.map(lambda die: "-BF 0 1" if die > error else cut_off)

    def first_roll(die):
        if die == mark:
            return close_play()
        return "BF- 0 1" if die < mark else d6.map(lambda check: trailers(check, 1))

    return _chances(d6.map(first_roll))


def twelve_rolls_by_icepool():
    """The total is kept to 200 after each roll, as the rules do."""
    gain, total = icepool.d6.map({1: 1, 2: 1, 3: 3, 4: 3, 5: 6, 6: 11}), icepool.Die([0])
    for _ in range(12):
        total = (total + gain).clip(max_outcome=200)
    return _chances(total)
