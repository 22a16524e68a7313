"""A rule set described: what `list` and `show` print."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulesdsl.link import model as m
from rulesdsl.loading.assembly import Assembly
from rulesdsl.loading.effective import effective
from rulesdsl.syntax import nodes as n
from rulesdsl.syntax.layout import lay_out
from rulesdsl.syntax.printer import printed_lines
from rulesdsl.vocabulary import REQUIRED, Parameter


class ArgumentInfo(NamedTuple):
    """An argument of a chart.

    `default` is None if the argument has to be given.
    """

    name: str
    choices: tuple[Any, ...]
    hint: str
    default: Any


class ChartInfo(NamedTuple):
    """What a chart, rule or table takes, reads and gives.

    `results` are the labels that the chart's rows can give; `reads` the ratings and state that it
    may read; `uses` the rules and tables behind it. `layer` is None for one of the game's own.
    """

    name: str
    title: str
    layer: str | None
    arguments: tuple[ArgumentInfo, ...]
    results: tuple[str, ...]
    reads: tuple[str, ...]
    uses: tuple[str, ...]


class LayerInfo(NamedTuple):
    """A layer, and the `charts` that it adds. `seasons` are those that switch it on."""

    name: str
    title: str
    on: bool
    charts: tuple[str, ...]
    seasons: tuple[str, ...]


def argument_info(parameter: Parameter) -> ArgumentInfo:
    kind, default = parameter.kind, parameter.default
    return ArgumentInfo(
        parameter.name, kind.given, kind.describe(), None if default is REQUIRED else default
    )


def chart_info(body: m.Body, program: m.Program) -> ChartInfo:
    reach = program.reach(body)
    return ChartInfo(
        body.name,
        body.title,
        body.layer or None,
        tuple(map(argument_info, body.parameters)),
        tuple(reach.results),
        tuple(reach.stored),
        tuple(
            dict.fromkeys(each.name for each in reach.bodies if each.name not in ("", body.name))
        ),
    )


def source_of(body: m.Body, program: m.Program) -> str:
    """A body as text, then its hooks. Lines that a layer changed are marked with its name."""
    rows = [row for select in body.uses.selects for row in select.rows]
    marks = {row.node.span: row.layer for row in rows if row.layer != body.layer}
    hooks = program.around(body.name) + [hook for hook in body.uses.bodies if hook.sort == "roll"]
    replaced = [each for each in body.uses.bodies if each.name == body.name]
    blocks = []
    for each in dict.fromkeys([body, *replaced, *hooks]):
        (lines,) = printed_lines([effective(each)])
        texts = lay_out(lines)
        for index, printed in enumerate(lines):
            if printed.span in marks:
                texts[index] += f"  # {marks[printed.span]}"
        origin = "what `as usual` means" if each in replaced else each.layer
        blocks.append("\n".join([f"# {origin}", *texts] if origin else texts))
    if isinstance(body.node, n.Table):
        blocks[0] += "".join(
            f"\n  # {cell.layer} changed {'/'.join(map(str, key))}"
            for key, cell in body.cells.items()
            if cell.layer != body.layer
        )
    return "\n\n".join(dict.fromkeys(blocks)) + "\n"


def layer_infos(assembly: Assembly) -> dict[str, LayerInfo]:
    on = assembly.on
    return {
        layer.name: LayerInfo(
            layer.name,
            layer.header.title,
            layer in on,
            tuple(
                node.name.text
                for node in layer.declarations
                if isinstance(node, n.Chart) and node.sort == "chart"
            ),
            tuple(word.text for word in layer.term("when season is")),
        )
        for layer in (*on, *assembly.layers.values())
    }
