"""Cards, linked: what one gives for a roll, and what can be asked of its ranges."""

from __future__ import annotations

from collections.abc import Callable

from rulesdsl.errors import Fault
from rulesdsl.kinds import Kind, Measured
from rulesdsl.link import model as m
from rulesdsl.link.operations import Typed, conform, numbers_of, overlaps, within
from rulesdsl.link.scope import Scope
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.phrases import phrase

LinkValue = Callable[[n.Expression, Kind | None], Typed]


def link_lookup(node: n.Lookup, card: m.Read, scope: Scope, link_value: LinkValue) -> Typed:
    dice, kind = _dice_of(node, card), card.stored.kind
    roll = link_value(node.roll, dice)
    scope.body.uses.meet(roll.kind, dice)
    if not overlaps(roll.kind, dice):
        message, mend = "this is not on the card", f"roll {dice.name}"
        if overlaps(roll.kind, kind):
            message = "a card is read with a roll, and this is one of its results"
            mend = f"put `top of`, `bottom of` or `size of` before it, or give it a {mend}"
        raise Fault("wrong-kind", message, mend, node.roll.span)
    gives = kind if within(roll.kind, dice) else kind.like((*kind.values, None))
    if not node.alterations:
        return Typed(m.ReadCard(card, roll.expression), gives)
    _note_study(node, card, scope)
    ways = tuple(each.how for each in node.alterations)
    results = tuple(
        conform(link_value(each.result, kind), kind, "the result", each.result.span)
        for each in node.alterations
    )
    amounts = tuple(_amount(each, link_value) for each in node.alterations)
    return Typed(m.ReadAltered(card, roll.expression, ways, results, amounts), gives)


def _amount(node: n.Alteration, link_value: LinkValue) -> m.Expression:
    amount, span = link_value(node.amount, None), node.amount.span
    return conform(amount, numbers_of(amount, f"{node.how} by", span), "the amount", span)


def link_measure(
    what: str, node: n.Lookup, card: m.Read, scope: Scope, link_value: LinkValue
) -> Typed:
    """What is in the brackets is a roll if it can be one, and is otherwise a result."""
    dice, results, span = _note_study(node, card, scope), card.stored.kind, node.roll.span
    if node.alterations:
        mend = f"leave out `with`, or end the `{what} of` before it with brackets"
        raise Fault("misplaced", f"`{what} of` is for a card as it is printed", mend, node.span)
    given = link_value(node.roll, results)
    is_roll = overlaps(given.kind, dice) and not getattr(node.roll, "quoted", False)
    if given.kind.numbers and not (is_roll or results.numbers):
        message = f"{phrase(node.roll)} is not a roll on this card"
        raise Fault("wrong-kind", message, f"give it {dice.describe()}, or a result", span)
    checked = conform(given, dice if is_roll else results, phrase(node.roll), span)
    study = m.Study(card, what, None if is_roll else checked, checked if is_roll else None)
    if what == "size":
        return Typed(study, Measured("", range(1 if is_roll else 0, len(dice.values) + 1)))
    ends = dice.values if is_roll else (*dice.values, None)
    return Typed(study, Measured(dice.name, ends, digits=dice.digits))


def _dice_of(node: n.Lookup, card: m.Read) -> Kind:
    if card.stored.dice is None:
        message = f"{card.stored.name} is not a card"
        raise Fault("wrong-kind", message, "leave out the brackets", node.span)
    return card.stored.dice


def _note_study(node: n.Lookup, card: m.Read, scope: Scope) -> Kind:
    dice = _dice_of(node, card)
    if len(dice.numbers) < len(dice.values):
        message = f"{card.stored.name} has no ranges, since its dice show words"
        raise Fault("wrong-kind", message, "read it with a roll", node.span)
    scope.body.uses.studied.add(card.stored.name)
    return dice
