"""Conditions and values in plain words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulesdsl.kinds import spell
from rulesdsl.link import model as m
from rulesdsl.link.layers import wraps
from rulesdsl.link.signatures import match_arguments
from rulesdsl.syntax import nodes as n
from rulesdsl.vocabulary import Parameter
from rulesdsl.wording import series

Names = Mapping[str, str]
_OPERATORS = {
    "+": " plus",
    "-": " minus",
    "*": " times",
    "at most": ", at most",
    "at least": ", at least",
}


def plain_name(name: str) -> str:
    return name.replace("_", " ")


def rating_name(name: str) -> str:
    return name.upper() if len(name) <= 3 and name not in ("arm", "die") else plain_name(name)


def title_of(body: m.Body) -> str:
    return body.title or plain_name(body.name).capitalize()


def sentence(text: str) -> str:
    text = text.strip().rstrip(";,")
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in ".!?:")


class Prose:
    """Keeps the `cited` rules and tables, which the book must then show, and the `layers` that had
    a hand in what was said."""

    def __init__(self, program: m.Program) -> None:
        self.program = program
        self.phrases = program.vocabulary.phrases
        self.cited: dict[m.Body, None] = {}
        self.layers: dict[str, None] = {}

    def cite(self, body: m.Body, arguments: Sequence[str | None] = ()) -> str:
        self.cited[body] = None
        self.touch(body)
        given = ", ".join(filter(None, arguments))
        return f"“{title_of(body)}”" + f" ({given})" * bool(given)

    def touch(self, body: m.Body) -> None:
        """Note the layer that replaced a rule."""
        if getattr(body.node, "sort", "") == "replace":
            self.layers[body.layer] = None

    def arguments(
        self, call: n.Call, parameters: Sequence[Parameter], names: Names
    ) -> list[str | None]:
        found: list[str | None] = []
        for parameter, node in zip(parameters, match_arguments(call, parameters), strict=True):
            default = None if parameter.default is None else spell(parameter.default)
            literal = (
                isinstance(node, n.Word)
                and node.text not in names
                and node.text in parameter.kind.types
            )
            if (
                literal
                and isinstance(node, n.Word)
                and not set(parameter.kind.given) <= set(self.program.people)
            ):
                found.append(plain_name(node.text))
            else:
                found.append(self.value(node, names) if node else default)
        return found

    def value(self, node: n.Expression, names: Names) -> str:
        match node:
            case n.Word(quoted=True):
                return f"“{node.text}”"
            case n.Word() if node.text in names:
                return names[node.text]
            case n.Word():
                return self._call(n.Call(node.span, node), names)
            case n.Call():
                return self._call(node, names)
            case n.Field():
                return f"the {rating_name(node.name.text)} of {self.value(node.owner, names)}"
            case n.Lookup():
                owner = self.value(node.card.owner, names)
                return f"{owner}’s card at {self.value(node.roll, names)}"
            case n.Roll():
                return f"a roll of {node.dice.text}"
            case n.Usual():
                return "the usual value"
            case n.Group():
                return f"({self.value(node.inner, names)})"
            case n.Arithmetic():
                left, right = self.value(node.left, names), self.value(node.right, names)
                stored = isinstance(node.left, n.Field) and self.program.ratings.get(
                    node.left.name.text
                )
                if (
                    stored
                    and stored.kind.ranked
                    and not stored.kind.numbers
                    and node.operator in "+-"
                ):
                    grades = "a grade" if right == "1" else f"{right} grades"
                    return f"{grades} {'better' if node.operator == '+' else 'worse'} than {left}"
                return f"{left}{_OPERATORS[node.operator]} {right}"
            case n.Choice():
                then, otherwise = self.value(node.then, names), self.value(node.otherwise, names)
                return f"{then} if {self.condition(node.test, names)}; otherwise {otherwise}"
        return self.condition(node, names)

    def _call(self, call: n.Call, names: Names) -> str:
        name, vocabulary = call.name.text, self.program.vocabulary
        body = self.program.bodies.get(name)
        if body and body.sort in ("value", "table"):
            arguments = self.arguments(call, body.parameters, names)
            formula = getattr(body.node, "value", None)
            long = isinstance(formula, n.Choice) and not all(
                isinstance(arm, n.Word) for arm in formula[2:]
            )
            if formula is None or long or wraps(formula):
                return self.cite(
                    body, arguments if body.sort == "value" and len(arguments) == 1 else ()
                )
            self.touch(body)
            inner = {
                p.name: each or "none" for p, each in zip(body.parameters, arguments, strict=True)
            }
            text = self.value(formula, inner)
            return f"({text})" if isinstance(formula, n.Choice) else text
        if name in vocabulary.queries:
            return self.phrases[name](
                *self.arguments(call, vocabulary.queries[name].parameters, names)
            )
        if name == "last_digit":
            return f"the last digit of {self.value(call.arguments[0].value, names)}"
        if name in self.program.people:
            return self.phrases["player"](name) if self.phrases else f"the {plain_name(name)}"
        known = (
            name in self.program.state or name in vocabulary.stored or name in ("result", "season")
        )
        return "the " * known + plain_name(name)

    def condition(self, node: n.Expression, names: Names, negated: bool = False) -> str:
        match node:
            case n.Not():
                return self.condition(node.inner, names, not negated)
            case n.Logic() if not negated:
                first, *rest = node.operands
                return f" {node.operator} ".join(
                    [self.condition(first, names), *(self._term(each, names) for each in rest)]
                )
            case n.Group() if not negated:
                return f"({self.condition(node.inner, names)})"
            case n.Compare():
                return self._compare(node, names, negated != node.negated)
            case n.Can():
                body = self.program.bodies.get(node.call.name.text)
                play = f"“{title_of(body)}”" if body else plain_name(node.call.name.text)
                return f"{play} is {'not ' * negated}allowed"
            case n.Field():
                owner = self.value(node.owner, names)
                if node.name.text.startswith("is_"):
                    return f"{owner} is {'not ' * negated}a {plain_name(node.name.text[3:])}"
                return f"{owner} is {'not ' * negated}marked “{plain_name(node.name.text)}”"
            case n.Word() if node.text in self.program.state or names.get(node.text, "").startswith(
                "the "
            ):
                return f"“{plain_name(node.text)}” is {'no' if negated else 'yes'}"
            case n.Logic() | n.Group():
                return f"it is not so that {self.condition(node, names)}"
            case n.Weighted():
                return "weighted dice"
        text = self.value(node, names)
        if text.startswith("“"):
            return f"{text} is {'no' if negated else 'yes'}"
        return (
            (text.replace(" is ", " is not ", 1) if " is " in text else f"not {text}")
            if negated
            else text
        )

    def _term(self, node: n.Expression, names: Names) -> str:
        """In `x is A or B`, B is only a value."""
        is_name = isinstance(node, n.Word) and (
            node.text in names
            or node.text in self.program.bodies
            or node.text in self.program.state
            or node.text in self.program.vocabulary.queries
        )
        return (
            plain_name(node.text)
            if isinstance(node, n.Word) and not is_name
            else self.condition(node, names)
        )

    def _compare(self, node: n.Compare, names: Names, negated: bool) -> str:
        right = self._term(node.right, {}) if isinstance(node.right, n.Word) else ""
        if isinstance(node.right, n.Word) and node.right.text in self.program.vocabulary.adjectives:
            return self.phrases[f"is {node.right.text}"](self.value(node.left, names), negated)
        if not right or getattr(node.right, "text", "") in (
            *names,
            *self.program.bodies,
            *self.program.state,
        ):
            right = self.value(node.right, names)
        relation, left = node.relation, self.value(node.left, names)
        if (
            right in self.program.people
            and not isinstance(node.left, n.Field)
            and left.endswith(("runner", "man"))
        ):
            right = self.phrases["player"](right)
        right = (
            f"{right} {relation}" if relation.startswith("or ") else f"{relation} {right}".strip()
        )
        if isinstance(node.left, n.Word) and not negated and f"{node.left.text} is" in self.phrases:
            return self.phrases[f"{node.left.text} is"](right)
        if (
            isinstance(node.left, n.Field)
            and not negated
            and not relation.startswith(("a", "b", "in"))
        ):
            owner, rating = self.value(node.left.owner, names), rating_name(node.left.name.text)
            held = f"no {rating} rating" if right == "none" else f"{rating} {right}"
            return f"{owner} has {held}"
        return f"{left} is {'not ' * negated}{right}"

    def conditions(self, nodes: Sequence[n.Expression], names: Names) -> str:
        return series(self.condition(node, names) for node in nodes)
