"""Situations to play, and a scorer's shorthand for what came of them.

The batter is named B, and the runners who start on first, second and third F, S and T.
"""

from pathlib import Path

ROOT = Path(__file__).parents[2]
D88 = [10 * tens + ones for tens in range(1, 9) for ones in range(1, 9)]
BASES = {"F": "first", "S": "second", "T": "third"}
ALL_BASES = ["", "F", "S", "T", "FS", "FT", "ST", "FST"]
_MARKS = {
    "steal": "SB",
    "caught_stealing": "CS",
    "pickoff": "PO",
    "strikeout": "K",
    "sacrifice": "SAC",
    "sacrifice_fly": "SF",
    "fielders_choice": "FC",
    "balk": "BK",
    "wild_pitch": "WP",
    "walk": "BB",
}


def faces(printed):
    """The faces of the 11-88 dice that a printed range names."""
    ends = [int(end) for end in printed.split("-") if end]
    return [face for face in D88 if ends and ends[0] <= face <= ends[-1]]


def by_face(rows):
    """A printed column as {face: what the row says}, after making sure that it is whole."""
    pairs = [(face, says) for printed, says in rows for face in faces(printed)]
    assert sorted(face for face, _ in pairs) == D88
    return dict(pairs)


def scene(on="", outs=0, **parts):
    """A state. `F`, `S`, `T` and `B` give those men's ratings; other keys go in as they are."""
    state = {"outs": outs, "batter": {"name": "B", **parts.pop("B", {})}}
    for name, base in BASES.items():
        ratings = parts.pop(name, {})
        if name in on:
            state[base] = {"name": name, **ratings}
    return state | parts


def scored(play):
    """Who is on first, second and third, then in sorted order what the scorer writes down.

    "-F- SB:F" has F on second after a steal. "B>6-3" is an out, "R:T" a run and "H2" a double.
    """
    bases = "".join((play.state.get(base) or {"name": "-"})["name"] for base in BASES.values())
    marks = []
    for event in play.events:
        kind = event["type"]
        if kind == "out":
            marks.append(f"{event['player']}>{event['by'] or ''}")
        elif kind in ("run", "steal"):
            marks.append(f"{_MARKS.get(kind, 'R')}:{event['player']}")
        elif kind == "hit":
            marks.append(f"H{event['bases']}")
        elif kind == "error":
            marks.append(f"E:{event['position']}")
        elif kind in _MARKS:
            marks.append(_MARKS[kind])
    return " ".join([bases, *sorted(marks)])


def written(shorthand):
    """Shorthand with its marks in any order, as `scored` would give it."""
    bases, *marks = shorthand.split()
    return " ".join([bases, *sorted(marks)])


def assert_plays(rules, chart, state, dice, shorthand, **args):
    play = rules.roll(chart, state, args=args, dice=dice)
    assert scored(play) == written(shorthand), (chart, state, args, dice)
    assert play.rolls == dice
    return play


def chance(outcomes, test):
    return sum(outcome.probability for outcome in outcomes if test(outcome))


def has(outcome, kind):
    return any(event["type"] == kind for event in outcome.events)
