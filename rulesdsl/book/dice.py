"""Dice in plain words, with whatever is done to them spelled out."""

from __future__ import annotations

import re

_SHORT = re.compile(r"\b(\d*[dD]\d+)[kK]([hHlL])(\d*)\b")
_LONG = re.compile(r"(?: exploding up to (\d+) times)?(?: keep (highest|lowest) ?(\d*))?$")


def spelled_out(written: str) -> str:
    """Dice as a rules file writes them, such as `4d6kh3` or `2 block keep lowest`."""

    def short(found: re.Match[str]) -> str:
        return found[1] + twists(None, "highest" if found[2] in "hH" else "lowest", found[3])

    text = _SHORT.sub(short, written).replace("_", " ")
    return _LONG.sub(lambda found: twists(*found.groups()), text, count=1)


def twists(extra: str | None, keep: str | None, kept: str | None) -> str:
    said = []
    if extra:
        times = "once" if extra == "1" else f"{extra} times"
        said.append(f"a die on its top face adds another roll of it, at most {times}")
    if keep:
        said.append(f"keep the {keep}" + (f" {kept}" if kept and kept != "1" else ""))
    return f" ({'; '.join(said)})" if said else ""
