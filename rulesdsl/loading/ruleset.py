"""The front door: a loaded rule set, which plays charts and gives their odds."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, in_order
from rulesdsl.engine.charts import CompiledChart, as_mapping
from rulesdsl.engine.compiler import Compiler
from rulesdsl.engine.feeds import Asker, Feed, GivenDice, RandomDice
from rulesdsl.engine.plays import Outcome, Play
from rulesdsl.errors import CheckError, RulesError, StateError
from rulesdsl.files import read_bytes
from rulesdsl.link import model as m
from rulesdsl.loading import descriptions
from rulesdsl.loading.assembly import Assembly, assemble
from rulesdsl.loading.blame import at_their_causes
from rulesdsl.loading.choice import choose
from rulesdsl.loading.library import Library
from rulesdsl.loading.states import state_schema
from rulesdsl.syntax import nodes as n
from rulesdsl.wording import brief, series, suggest

if TYPE_CHECKING:
    from rulesdsl.sheets.rosters import Roster

PathLike = str | os.PathLike[str]
_NOTHING: dict[str, Any] = {}


def load(
    rules: PathLike,
    *,
    layers: Iterable[PathLike] = (),
    season: str | int | None = None,
    dice: str | None = None,
) -> RuleSet:
    """Load a shipped game by name, or a manifest, rules file, spreadsheet or folder by path.

    `layers` are names or paths, and later ones win. `dice` are for a spreadsheet that names none.
    Raises CheckError if the rules have a fault.
    """
    chosen = None if season is None else str(season)
    return RuleSet(
        assemble(choose(Library(dice=dice), os.fspath(rules), path_list(layers), chosen))
    )


def path_list(paths: PathLike | Iterable[PathLike]) -> list[str]:
    if isinstance(paths, (str, os.PathLike)):
        return [os.fspath(paths)]
    return [os.fspath(path) for path in paths]


class RuleSet:
    """A game with its season and layers applied. It never changes, and threads may share it."""

    def __init__(self, assembly: Assembly) -> None:
        linker = assembly.link()
        found = in_order(at_their_causes(linker.report.diagnostics, assembly))
        if any(each.severity == "error" for each in found):
            raise CheckError(found)
        self._assembly = assembly
        self._program = linker.program
        self._charts: dict[str | None, CompiledChart] = {}
        self.game: str = assembly.choice.game.name
        self.title: str = assembly.choice.title or assembly.choice.game.title or self.game
        self.season: str | None = assembly.season
        self.seasons: tuple[str, ...] = tuple(assembly.seasons)
        documents = (*assembly.choice.game.documents, *assembly.choice.documents)
        self.notes: tuple[str, ...] = tuple(note for each in documents for note in each.notes)
        self.warnings: tuple[Diagnostic, ...] = tuple(found)

    def roll(
        self,
        chart: str | None = None,
        state: Mapping[str, Any] | None = None,
        *,
        args: Mapping[str, Any] | None = None,
        dice: Iterable[Any] | None = None,
        seed: int | None = None,
        ask: Asker | None = None,
    ) -> Play:
        """Make one play, with the given `dice`, dice from a `seed`, or random ones.

        `args` also answers questions that a rule asks. `ask` is called for anything else needed.
        """
        ready = self._charts.get(chart) or self._chart(chart)
        answers = _NOTHING if args is None else as_mapping(args, "arguments")
        feed: Feed
        if dice is None:
            feed = RandomDice(answers, ask, seed if seed is None else whole_seed(seed))
        elif seed is None:
            feed = GivenDice(answers, ask, dice if type(dice) is list else _rolls(dice))
        else:
            raise StateError.of("arguments", "dice and a seed are both given", "give one of them")
        start = state if type(state) is dict else as_mapping(state, "state")
        return Play(ready.name, ready.run(start, feed))

    def odds(
        self,
        chart: str | None = None,
        state: Mapping[str, Any] | None = None,
        *,
        args: Mapping[str, Any] | None = None,
        ask: Asker | None = None,
    ) -> list[Outcome]:
        """Every way that the play can end, likeliest first. The chances add up to exactly 1."""
        from rulesdsl.engine.odds import odds

        ready = self._charts.get(chart) or self._chart(chart)
        return odds(ready, as_mapping(state, "state"), as_mapping(args, "arguments"), ask)

    @property
    def charts(self) -> dict[str, descriptions.ChartInfo]:
        """The charts that can be played, by name."""
        program = self._program
        return {
            name: descriptions.chart_info(body, program) for name, body in program.charts.items()
        }

    @property
    def layers(self) -> dict[str, descriptions.LayerInfo]:
        """Every layer by name: those that are on in the order applied, then those that are off."""
        on = self._assembly.on
        return {
            layer.name: descriptions.LayerInfo(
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
            for layer in (*on, *self._assembly.layers.values())
        }

    def describe(self, name: str | None = None) -> descriptions.ChartInfo:
        """What `charts` tells of a chart, for any chart, rule or table."""
        return descriptions.chart_info(self._body(name, self._program.bodies), self._program)

    def source(self, name: str | None = None) -> str:
        """A chart, rule or table in the language, as the layers leave it."""
        return descriptions.source_of(self._body(name, self._program.bodies), self._program)

    def cards(self, path: PathLike) -> Roster:
        """The players in a roster or a sheet of cards, checked against these rules' ratings."""
        from rulesdsl.sheets.rosters import Roster

        path = os.fspath(path)
        return Roster(path, read_bytes(path, limits.FILE_BYTES, StateError), self._program.ratings)

    def state_schema(self) -> dict[str, Any]:
        """A JSON Schema for states, derived from these rules' ratings."""
        return state_schema(self._program)

    def _chart(self, name: str | None) -> CompiledChart:
        # A compiler of its own keeps two threads from seeing each other's half-compiled hooks.
        body = self._body(name, self._program.charts)
        return self._charts.setdefault(name, CompiledChart(body, Compiler(self._program)))

    def _body(self, name: str | None, among: Mapping[str, m.Body]) -> m.Body:
        charts = self._program.charts
        if name is None and len(charts) == 1:
            return next(iter(charts.values()))
        if name is None:
            mend = f"choose from {series(charts, 'or', 40)}" if charts else "add one with `chart`"
            raise RulesError.of(
                "unknown-chart", f"name a chart: {self.game} has {len(charts)}", mend
            )
        spelled = str(name).replace("-", "_")
        if body := among.get(spelled) or among.get(spelled.lower()):
            return body
        elsewhere = self._assembly.elsewhere
        if layer := elsewhere.get(spelled):
            message = f"{spelled} belongs to the layer {layer}, which is off"
            raise RulesError.of("layer-off", message, f"add --with {layer}")
        message = f"{self.game} has no chart called {brief(name)}"
        if spelled in self._program.bodies:
            message = (
                f"{spelled} is a {self._program.bodies[spelled].sort} that charts use, not a chart"
            )
        everywhere = [*among, *(chart for layer in self.layers.values() for chart in layer.charts)]
        raise RulesError.of("unknown-chart", message, suggest(spelled, everywhere))

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleSet, (self._assembly,)

    def __repr__(self) -> str:
        on = [layer.name for layer in self._assembly.on]
        return f"<RuleSet {self.game}, season {self.season}, layers {on}>"


def loaded(rules: object) -> RuleSet:
    """Commands take a game's name, so it is easy to give one to a function that does not."""
    if not isinstance(rules, RuleSet):
        raise TypeError(f"expected a RuleSet, not {brief(rules)}: pass rulesdsl.load(...)")
    return rules


def whole_seed(seed: object) -> int:
    if not isinstance(seed, int):
        raise StateError.of("arguments", f"the seed cannot be {brief(seed)}", "give a whole number")
    return seed


def _rolls(dice: Any) -> Iterable[Any]:
    if isinstance(dice, str):
        return dice.replace(",", " ").split()
    return dice if isinstance(dice, Iterable) else [dice]
