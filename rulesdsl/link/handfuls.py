"""Several dice as one roll: what `3 block keep highest` and the like come to."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rulesdsl import dice as d
from rulesdsl.errors import Fault
from rulesdsl.kinds import Kind, spell
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.phrases import phrase


def made(
    node: n.Roll, die: d.Dice, number: int, rankings: Callable[[], Iterable[Kind]], sets: int
) -> d.Dice:
    """`number` of a die, with what the roll does to them. They are named as they are written.

    The roll has so many `sets` of dice to work out. Most are smaller, so four count as one.
    """
    shares = max(1, sets // 4)
    kept = int(node.kept.text) if node.kept else 1
    if not kept:
        raise Fault("wrong-kind", "this keeps no dice", "keep 1 or more")
    if kept > number and sets == 1:
        message = f"this keeps {kept} of the {number} rolled"
        raise Fault("wrong-kind", message, f"roll more, or keep no more than {number}")
    if not die.numeric and (node.extra or (kept > 1 if node.keep else number != 1)):
        mend = "end it with `keep highest` or `keep lowest`; to count them, give the faces numbers"
        raise Fault("wrong-kind", f"{die.name} shows words, which cannot be added up", mend)
    dice = d.exploding(die, int(node.extra.text)) if node.extra else die
    if not node.keep:
        dice = dice if number == 1 else d.total(dice, number, shares)
    elif dice.numeric:
        numbers = d.in_order(dice, node.keep == "highest")
        dice = d.keep(dice, number, min(kept, number), numbers, shares)
    else:
        order = ranking(die, rankings()).values
        dice = d.keep(dice, number, 1, order if node.keep == "highest" else order[::-1])
    plain = die.name[0] == "d" and d.NOTATION.fullmatch(die.name) and not die.kind.digits
    name = die.name if number == 1 else f"{number}{'' if plain else ' '}{die.name}"
    written = node._replace(dice=n.Word(node.span, name), number=None)
    return dice.named(phrase(written).removeprefix("roll "))


def ranking(dice: d.Dice, ranked: Iterable[Kind]) -> Kind:
    """The words on some dice, best first, as the ranked kinds that hold them all have it."""
    near = [kind for kind in ranked if any(face in kind for face in dice.weights)]
    holders = [kind for kind in near if all(face in kind for face in dice.weights)]
    orders = {tuple(each for each in kind.values if each in dice.weights): kind for kind in holders}
    if len(orders) == 1:
        ((order, kind),) = orders.items()
        return kind.like(order)
    if orders:
        names = " and ".join(kind.name for kind in [*orders.values()][:2])
        message = f"{names} rank the faces of {dice.name} differently"
        raise Fault("wrong-kind", message, "give the dice faces that only one of them has")
    faces = " > ".join(map(spell, dice.weights))
    message = f"nothing says which face of {dice.name} is highest"
    mend = f"rank them, best first, as in `kind face: {faces}`"
    if near:
        kind = max(near, key=lambda each: sum(face in each for face in dice.weights))
        new = " > ".join(spell(face) for face in dice.weights if face not in kind)
        mend = (
            f"rank the rest too; a layer does so with `amend {kind.name}: {kind.given[-1]} > {new}`"
        )
    raise Fault("wrong-kind", message, mend)
