"""Which dice a table is rolled with: named in its heading, given by the user, or told by its
rolls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulesdsl import dice
from rulesdsl.kinds import Kind, read_range
from rulesdsl.sheets.rolls import Rolls
from rulesdsl.text import plain

_KEPT = r"(?<=[0-9])k[hl][0-9]{0,3}(?!\w)"
_TERM = rf"[0-9]{{0,3}} ?[dw](?:[0-9]{{1,5}}(?:{_KEPT})?|%)"
_FORMULA = re.compile(rf"(?<![\w.]){_TERM}(?: ?[+-] ?(?:{_TERM}|[0-9]{{1,5}}))*(?!\w)")
_TWIST = re.compile(
    r"(?i)\d*d\d+([a-z!]|\s*[*/x×]\s*\d|.*\b(high|low|best|worst|keep|drop|(dis)?advantage))"
)
_OWN = re.compile(r"(weighted|digits)\(.*\)")
_ROLL_WORD = re.compile(
    r"(?i)\W*(#|no\.?|(die|dice|rolls?|range|random|number|rn|fac|wurf|dé|dado)\b.*)"
)
_COMMON = "d2 d3 d4 d6 d8 d10 d12 d20 d100 2d4 2d6 2d8 2d10 2d12 2d20 3d4 3d6 4d6 d66 d88".split()
_FROM_ZERO = {"d10 - 1": range(10), "d100 - 1": range(100)}


class Found(NamedTuple):
    """A `formula` in the language and where it came `from`; or else the `candidates`."""

    formula: str = ""
    origin: str = ""
    candidates: Sequence[str] = ()


def notation(text: str) -> str:
    """The dice that some text names, as a formula: `Roll (1D6+2)` gives `d6 + 2`."""
    if own := _OWN.search(text):
        return own[0]
    match = _FORMULA.search(plain(text).lower())
    formula = match[0].replace(" ", "").replace("w", "d").replace("%", "100") if match else ""
    return re.sub(r"([+-])", r" \1 ", re.sub(r"(?<![0-9])1d", "d", formula)).replace("d00", "d100")


def is_fancy(text: str) -> bool:
    """Whether dice are named with some twist, such as "drop the lowest", that a formula lacks."""
    return bool(_TWIST.search(re.sub(_KEPT, "", text.lower())))


def names_rolls(heading: str) -> int:
    """How surely a column with this heading holds the rolls: 2 for dice, 1 for a word like Roll."""
    return 2 if notation(heading) else int(bool(_ROLL_WORD.fullmatch(heading)))


def given_dice(text: str) -> str:
    """What the user gave as a formula. A range stands for dice with those faces, all alike."""
    faces = read_range(plain(text).strip())
    if faces is None or faces.low >= faces.high:
        return (len(text) < 30 and notation(text)) or text
    digits = dice.standard(f"d{faces.high}") if faces.high < 1000 else None
    if digits and digits.kind.numbers[0] == faces.low:
        return digits.name
    return f"d{faces.high - faces.low + 1} {'+-'[faces.low < 1]} {abs(faces.low - 1)}"


def _faces() -> dict[str, Kind]:
    common = {name: found.kind for name in _COMMON if (found := dice.standard(name))}
    return common | {name: Kind(name, faces) for name, faces in _FROM_ZERO.items()}


def infer(rolls: Sequence[Rolls], prose: str, whole: bool) -> Found:
    """The common dice that fit. Unless the rolls are the `whole` dice, only their start tells."""
    ends = {end for each in rolls for end in each.ends}
    bounds = {part.bound or part.text for each in rolls for part in each.parts}
    if not ends:
        return Found()
    open_below = bool(bounds & {"or less", "otherwise"})
    open_above = bool(bounds & {"or more", "otherwise"}) or not whole
    spanning, exact = [], []
    for name, kind in _faces().items():
        low, high = kind.numbers[0], kind.numbers[-1]
        starts = low <= min(ends) if open_below else low == min(ends)
        if starts and (high >= max(ends) if open_above else high == max(ends)):
            spanning.append(name)
            if all(end in kind for end in ends):
                exact.append(name)
    candidates = exact or spanning
    if len(candidates) == 1:
        return Found(candidates[0], "inferred from the rolls")
    for match in _FORMULA.finditer(plain(prose).lower()):
        if notation(match[0]) in candidates:
            return Found(notation(match[0]), "from the text above it")
    return Found(candidates=candidates)
