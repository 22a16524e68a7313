"""Rates and their changes in words."""

from __future__ import annotations

from rulesdsl.game.boxscore import BoxScore
from rulesdsl.game.simulation import GamesCompared

__all__ = ["BoxScore", "effect_rows", "figure", "method", "rate_name"]


def rate_name(rate: str) -> str:
    return rate.replace("on_base_percentage", "on-base percentage").replace("_", " ").capitalize()


def figure(rate: str, value: float, signed: bool = False) -> str:
    """Averages as .257, and counts a game as 4.33. A change has one place more."""
    text = (
        f"{value:{'+' if signed and value else ''}.{(2 if rate.endswith('game') else 3) + signed}f}"
    )
    return text if rate.endswith("game") else text.replace("0.", ".", 1)


def effect_rows(comparison: GamesCompared) -> list[list[str]]:
    rows = [["", "Before", "After", "Change", "95% interval", ""]]
    for rate, each in comparison.effects.items():
        change, low, high = (figure(rate, value, signed=True) for value in each[2:5])
        verdict = (
            ""
            if each.clear
            else "within the noise"
            if each.high != each.low or each.change
            else "no change"
        )
        values = (figure(rate, each.before), figure(rate, each.after), change, f"{low} to {high}")
        rows.append([rate_name(rate), *values, verdict])
    return rows


def method(played: GamesCompared) -> str:
    return f"{played.games:,} games each with the same dice, seed {played.seed}. {played.note}."
