"""What a shell says of a play, besides the play's own words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulesdsl.baseball.vocabulary import BASEBALL
from rulesdsl.diagnostics import Diagnostic, fault
from rulesdsl.engine.plays import Play
from rulesdsl.kinds import Value, spell
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.wording import series


def is_baseball(rules: RuleSet) -> bool:
    """Whether a state of these rules can be drawn as a diamond."""
    return linked(rules).program.vocabulary is BASEBALL


def values_text(changed: Mapping[str, Value]) -> str:
    """Such as "yards 7, down 2"."""
    return ", ".join(f"{name} {spell(value)}" for name, value in changed.items())


def unused_dice(play: Play, given: Sequence[str]) -> list[Diagnostic]:
    """A warning, if the play ended before it had used all the rolls that the user gave."""
    unused = given[len(play.rolls) :]
    message = f"the play ended before using {series(unused)}"
    return [fault("unused-dice", message, severity="warning")] if unused else []
