"""The inside of a `RuleSet`, for our own packages. `ruleset.linked` is the way to it."""

from __future__ import annotations

from collections.abc import Mapping

from rulesdsl.diagnostics import in_order
from rulesdsl.engine.charts import CompiledChart
from rulesdsl.engine.compiler import Compiler
from rulesdsl.errors import CheckError, RulesError
from rulesdsl.link import model as m
from rulesdsl.loading.assembly import Assembly
from rulesdsl.loading.blame import at_their_causes
from rulesdsl.loading.descriptions import layer_infos
from rulesdsl.wording import advised, brief, series, suggest


class LinkedRules:
    """A `program` that linked without error, and the `assembly` of files that it came from."""

    def __init__(self, assembly: Assembly) -> None:
        linker = assembly.link()
        found = in_order(at_their_causes(linker.report.diagnostics, assembly))
        if any(each.severity == "error" for each in found):
            raise CheckError(found)
        self.assembly = assembly
        self.program = linker.program
        self.warnings = tuple(found)
        self.compiled: dict[str | None, CompiledChart] = {}

    def chart(self, name: str | None) -> CompiledChart:
        """A chart ready to play, by the name that a user typed. None means the only chart."""
        if name not in self.compiled:
            # A compiler of its own keeps two threads from seeing each other's half-compiled hooks.
            body = self._find(name, self.program.charts)
            self.compiled.setdefault(name, CompiledChart(body, Compiler(self.program)))
        return self.compiled[name]

    def body(self, name: str | None) -> m.Body:
        """A chart, rule or table, by the name that a user typed."""
        return self._find(name, self.program.bodies)

    def _find(self, name: str | None, among: Mapping[str, m.Body]) -> m.Body:
        charts, game = self.program.charts, self.assembly.choice.game.name
        withheld = [name for each in self.assembly.choice.all_documents for name in each.withheld]
        if name is None and len(charts) == 1 and not withheld:
            return next(iter(charts.values()))
        if name is None:
            mend = f"choose from {series(charts, 'or', 40)}" if charts else "add one with `chart`"
            message = f"name a chart: {game} has {len(charts) + len(withheld)}"
            raise RulesError.of("unknown-chart", message, mend)
        spelled = str(name).replace("-", "_")
        if body := among.get(spelled) or among.get(spelled.lower()):
            return body
        for document in self.assembly.choice.all_documents:
            if errors := document.withheld.get(spelled.lower()):
                raise CheckError(errors)
        for layer in self.assembly.elsewhere.get(spelled, ()):
            message = f"{spelled} belongs to the layer {layer}, which is off"
            mend = advised(f"add --with {layer}", f"tick {layer} under League")
            raise RulesError.of("layer-off", message, mend)
        message = f"{game} has no chart called {brief(name)}"
        if other := self.program.bodies.get(spelled):
            message = f"{spelled} is a {other.sort} that charts use, not a chart"
        layers = layer_infos(self.assembly).values()
        everywhere = [*among, *(chart for each in layers for chart in each.charts)]
        raise RulesError.of("unknown-chart", message, suggest(spelled, everywhere))
