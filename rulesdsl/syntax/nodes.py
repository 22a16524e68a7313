"""The syntax tree. Every node is frozen and starts with its span.

Words keep their spelling: whether `2-7` is a range, a rating or a putout is for `link` to say.
schemas/rules.schema.json describes the same tree as JSON.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from rulesdsl.diagnostics import Span

# ---- Expressions


class Word(NamedTuple):
    span: Span
    text: str
    quoted: bool = False


class Field(NamedTuple):
    span: Span
    owner: Word
    name: Word


class Lookup(NamedTuple):
    """What a player's card gives for a roll."""

    span: Span
    card: Field
    roll: Expression


class Argument(NamedTuple):
    span: Span
    label: str
    value: Expression


class Call(NamedTuple):
    span: Span
    name: Word
    arguments: tuple[Argument, ...] = ()


class Roll(NamedTuple):
    span: Span
    dice: Word


class Can(NamedTuple):
    span: Span
    call: Call


class Usual(NamedTuple):
    """Whatever stood here before this layer changed it: a step, or a value."""

    span: Span


class Weighted(NamedTuple):
    span: Span
    faces: tuple[Word, ...]
    weights: tuple[Word, ...]


class Group(NamedTuple):
    span: Span
    inner: Expression


class Arithmetic(NamedTuple):
    span: Span
    operator: str
    left: Expression
    right: Expression


class Compare(NamedTuple):
    span: Span
    left: Expression
    negated: bool
    relation: str
    right: Expression


class Not(NamedTuple):
    span: Span
    inner: Expression


class Logic(NamedTuple):
    span: Span
    operator: str
    operands: tuple[Expression, ...]


class Choice(NamedTuple):
    span: Span
    test: Expression
    then: Expression
    otherwise: Expression


Expression = (
    Word | Field | Lookup | Call | Roll | Can | Usual | Weighted | Group
    | Arithmetic | Compare | Not | Logic | Choice
)  # fmt: skip

# ---- Steps


class Broken(NamedTuple):
    """A line that did not parse. It keeps the names it seems to declare, to spare false alarms."""

    span: Span
    names: tuple[str, ...] = ()


class Choices(NamedTuple):
    """A kind as it is written: values, ranges and the names of other kinds."""

    span: Span
    items: tuple[Word, ...]
    ranked: bool = False


class Say(NamedTuple):
    span: Span
    text: str


class Note(NamedTuple):
    """A footnote for the chart book; or `in_words`, what it prints in place of the steps."""

    span: Span
    text: str
    in_words: bool = False


class Do(NamedTuple):
    """A call as a step. `roll on` a chart leaves out what the chart needs."""

    span: Span
    call: Call
    roll_on: bool = False


class Again(NamedTuple):
    span: Span


class Result(NamedTuple):
    span: Span
    label: Word


class Needs(NamedTuple):
    span: Span
    tests: tuple[Expression, ...]
    message: str = ""


class Let(NamedTuple):
    span: Span
    name: Word
    value: Expression


class Set(NamedTuple):
    span: Span
    target: Word | Field
    value: Expression


class Ask(NamedTuple):
    span: Span
    name: Word
    question: str
    kind: Choices | None
    default: Expression


class Else(NamedTuple):
    span: Span
    steps: tuple[Step, ...]


class If(NamedTuple):
    span: Span
    test: Expression
    steps: tuple[Step, ...]
    otherwise: Else | None = None


class Each(NamedTuple):
    span: Span
    name: Word
    group: Call
    steps: tuple[Step, ...]


class Instead(NamedTuple):
    span: Span
    steps: tuple[Step, ...]


class Key(NamedTuple):
    """What a row or column is for: `62`, `11-15`, `C or better`, `otherwise`."""

    span: Span
    word: Word
    bound: str = ""


class Cell(NamedTuple):
    span: Span
    keys: tuple[Key, ...]


class Row(NamedTuple):
    """A row's keys and steps. With `barred` it has a cell a column; otherwise one for them all."""

    span: Span
    cells: tuple[Cell, ...]
    barred: bool
    steps: tuple[Step, ...] = ()


class Rows(NamedTuple):
    """`roll` or `read`. With `by`, the first row is the heading of the columns."""

    span: Span
    subject: Expression
    by: Expression | None
    rows: tuple[Row | Note | Broken, ...] = ()


Step = (
    Say | Note | Do | Again | Usual | Result | Needs | Let | Set | Ask
    | If | Each | Instead | Rows | Broken
)  # fmt: skip
Steps = tuple[Step, ...]

# ---- Tests


class Listing(NamedTuple):
    """A word and the names after it: `seasons`, `uses`, `players`, `with` or a layer's term."""

    span: Span
    word: str
    names: tuple[Word, ...]


class Setting(NamedTuple):
    span: Span
    target: Word | Field
    value: Word | None


class Given(NamedTuple):
    span: Span
    settings: tuple[Setting, ...]


class Play(NamedTuple):
    span: Span
    call: Call
    dice: tuple[Word, ...]


class Expect(NamedTuple):
    span: Span
    chance: str
    tests: tuple[Expression, ...]


class Refusal(NamedTuple):
    span: Span
    words: str


TestLine = Listing | Given | Play | Expect | Refusal | Broken

# ---- Declarations


class Format(NamedTuple):
    span: Span
    version: Word


class Game(NamedTuple):
    span: Span
    name: Word
    title: str


class Layer(NamedTuple):
    span: Span
    name: Word
    title: str
    game: Word | None
    terms: tuple[Listing, ...] = ()


class Dice(NamedTuple):
    span: Span
    name: Word
    formula: Expression


class Values(NamedTuple):
    """A `rating`, `state`, `kind` or `card` line."""

    span: Span
    sort: str
    names: tuple[Word, ...]
    kind: Choices
    default: Word | None = None
    dice: Word | None = None


class Parameter(NamedTuple):
    span: Span
    name: Word
    kind: Choices | None = None
    default: Word | None = None


class Table(NamedTuple):
    span: Span
    name: Word
    parameters: tuple[Parameter, ...]
    dice: Word | None
    title: str
    rows: tuple[Row | Note | Broken, ...] = ()


class Chart(NamedTuple):
    """A `chart`, `rule` or `replace`. It has steps, or stands for a value."""

    span: Span
    sort: str
    name: Word
    parameters: tuple[Parameter, ...]
    title: str
    value: Expression | None
    steps: tuple[Step, ...] = ()


class Amend(NamedTuple):
    span: Span
    name: Word
    kind: Choices | None
    rows: tuple[Row | Note | Broken, ...] = ()


class Hook(NamedTuple):
    span: Span
    moment: str
    targets: tuple[Call, ...]
    steps: tuple[Step, ...] = ()


class RollHook(NamedTuple):
    span: Span
    dice: Word | None
    within: tuple[Word, ...]
    steps: tuple[Step, ...] = ()


class Test(NamedTuple):
    span: Span
    title: str
    lines: tuple[TestLine, ...] = ()


Declaration = (
    Format | Game | Layer | Listing | Dice | Values | Table | Chart
    | Amend | Hook | RollHook | Test | Broken
)  # fmt: skip


def walk(node: Any) -> list[Any]:
    """Every node in a node or a tuple of nodes, parents first."""
    found, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        if type(node) is not tuple:
            found.append(node)
            node = node[1:]
        waiting += [part for part in reversed(node) if part and isinstance(part, tuple)]
    return found


def respanned(node: Any, span: Span) -> Any:
    """A node as though all of it stood at `span`."""
    if type(node) is Span or not isinstance(node, tuple):
        return span if type(node) is Span else node
    parts = [respanned(part, span) for part in node]
    return tuple(parts) if type(node) is tuple else type(node)(*parts)


def shape(node: Any) -> Any:
    """A node without its spans, for telling whether two say the same."""
    if not isinstance(node, tuple):
        return node
    return (type(node).__name__, *(shape(part) for part in node if type(part) is not Span))
