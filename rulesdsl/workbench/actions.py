"""What the page can ask for. Each action takes the request's JSON and gives JSON back."""

from __future__ import annotations

import base64
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import rulesdsl
from rulesdsl import Diagnostic, RulesError, RuleSet
from rulesdsl.analysis.form import inputs
from rulesdsl.analysis.pairs import Pair, pairs
from rulesdsl.analysis.reports import outline, shifts, where
from rulesdsl.analysis.summary import by_result, chances, measures
from rulesdsl.authoring.house_rules import house_rule, layer_name
from rulesdsl.authoring.import_charts import imported
from rulesdsl.authoring.league import manifest
from rulesdsl.book.export import html, sections_html
from rulesdsl.checker.check import run_checks
from rulesdsl.checker.run_tests import report_tests
from rulesdsl.game.reports import effect_rows
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.choice import choose
from rulesdsl.loading.library import MANIFESTS, Library, has_suffix
from rulesdsl.sheets import SUFFIXES
from rulesdsl.wording import percent
from rulesdsl.workbench.folder import Folder

Json = dict[str, Any]
_MOST_GAMES = 100_000


class Actions:
    """A request may carry a `choice` of rules, season and layers, and `drafts` of unsaved files."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def _path(self, name: str) -> str:
        return self._folder.path(name) if has_suffix(name, ".rules", *MANIFESTS) else name

    def _library(self, request: Json) -> Library:
        return self._folder.library(request.get("drafts", {}))

    def _rules(self, request: Json) -> RuleSet:
        choice = request["choice"]
        layers = [self._path(each) for each in choice.get("layers", ())]
        target, season = self._path(choice["rules"]), choice.get("season") or None
        return RuleSet(assemble(choose(self._library(request), target, layers, season)))

    def faults(self, diagnostics: Iterable[Diagnostic]) -> list[Json]:
        name = self._folder.name
        return [
            {k: name(v) if isinstance(v, str) else v for k, v in each.to_json().items()}
            for each in diagnostics
        ]

    # ---- Choosing

    def folder(self, request: Json) -> Json:
        library, files = self._library(request), []
        for name in dict.fromkeys([*self._folder.names(), *request.get("drafts", ())]):
            files.append({"name": name, "for": None, "title": ""})
            with suppress(RulesError):
                layers = (
                    library.document(self._path(name)).layers if name.endswith(".rules") else []
                )
                if layers and layers[0].header.game:
                    files[-1] |= {
                        "for": layers[0].header.game.text,
                        "title": layers[0].header.title,
                    }
        games = [
            {"name": name, "title": library.game_named(name).title} for name in rulesdsl.games()
        ]
        return {"root": self._folder.root, "games": games, "files": files}

    def rules(self, request: Json) -> Json:
        rules = self._rules(request)
        return {
            "game": rules.game,
            "title": rules.title,
            "season": rules.season,
            "seasons": rules.seasons,
            "layers": [layer._asdict() for layer in rules.layers.values()],
            "charts": [{"name": name, "title": info.title} for name, info in rules.charts.items()],
            "warnings": self.faults(rules.warnings),
        }

    def league(self, request: Json) -> Json:
        rules, title = self._rules(request), request["name"]
        name, chosen = f"{layer_name(title)}.yaml", rules._assembly.choice
        read = (each.source.path for each in (*chosen.game.documents, *chosen.documents))
        for each in request.get("drafts", {}).keys() & map(self._folder.name, read):
            raise RulesError.of("unsaved", f"{each} has text that is not saved", "save it first")
        game, *layers = map(self._folder.name, chosen.asked)
        self._folder.save(name, manifest(title, game, rules.season, layers), None)
        return {"name": name}

    # ---- Playing

    def chart(self, request: Json) -> Json:
        rules, chart = self._rules(request), request["chart"]
        found = inputs(rules, chart, request["state"], request["args"])
        outcomes = found.outcomes
        chance = chances(outcomes)
        odds = [
            {
                "result": result,
                "share": float(total),
                "chance": chance(total),
                "percent": percent(total),
            }
            for result, total in by_result(outcomes).items()
        ]
        return {
            "html": sections_html(rules, chart),
            "inputs": [each._asdict() for each in found.inputs],
            "state": found.state,
            "args": found.args,
            "baseball": bool(rules._program.vocabulary.name),
            "refusal": found.refusal,
            "odds": odds,
            "summary": measures(rules, found.state, outcomes),
        }

    def roll(self, request: Json) -> Json:
        rules, dice = self._rules(request), request.get("dice") or None
        play = rules.roll(request["chart"], request["state"], args=request["args"], dice=dice)
        return play.to_json() | {
            "picture": play.picture,
            "trace": [step._asdict() for step in play.trace],
        }

    def book(self, request: Json) -> str:
        return html(self._rules(request))

    # ---- Writing

    def open(self, request: Json) -> Json:
        return self._folder.open(request["name"])

    def save(self, request: Json) -> Json:
        return self._folder.save(request["name"], request["text"], request["stamp"])

    def tidy(self, request: Json) -> Json:
        return {"text": rulesdsl.format_rules(request["text"], name=request["name"])}

    def _unused(self, stem: str, request: Json) -> str:
        taken = {*self._folder.names(), *request.get("drafts", ())}
        names = (
            f"{stem}{f'-{number}' * (number > 1)}.rules" for number in range(1, len(taken) + 2)
        )
        return next(name for name in names if name not in taken)

    def start(self, request: Json) -> Json:
        name = self._unused(f"my-{layer_name(request['chart']).replace('_', '-')}", request)
        return {"name": name, "text": house_rule(self._rules(request), name, request["chart"])}

    def sheet(self, request: Json) -> Json:
        """The spreadsheet comes in the request, and is never on disk."""
        name = os.path.basename(request["name"])
        if not has_suffix(name, *SUFFIXES):
            raise RulesError.of(
                "unreadable", f"{name} is not a spreadsheet or text", "save it as CSV"
            )
        library = Library({name: base64.b64decode(request["data"])}, request.get("dice") or None)
        text, diagnostics, notes = imported(library.document(name))
        stem = layer_name(os.path.splitext(name)[0])
        return {
            "name": self._unused(stem, request),
            "text": text,
            "faults": self.faults(diagnostics),
            "notes": notes,
        }

    def check(self, request: Json) -> Json:
        paths = [self._folder.path(request["name"])]
        found = run_checks(paths, [], None, self._library(request)).diagnostics
        results = report_tests(paths, self._library(request)).results
        tests = [each._asdict() | {"failures": self.faults(each.failures)} for each in results]
        return {"faults": self.faults(found), "tests": tests}

    def _pair(self, request: Json) -> Pair:
        """The file's game without it, and with it."""
        path, library = self._folder.path(request["name"]), self._library(request)
        seasons = assemble(choose(library, path)).seasons
        season = [each for each in seasons if each == request["choice"].get("season")]
        return next(pairs([path], [], season, library=library))

    def diff(self, request: Json) -> Json:
        pair = self._pair(request)
        changes = rulesdsl.diff(pair.before, pair.after)
        charts = [
            {
                "chart": each.chart,
                "groups": [[where(group), shifts(group)] for group in each.groups[:5]],
                "more": max(0, len(each.groups) - 5),
                "complete": each.complete,
            }
            for each in changes
            if each.groups
        ]
        edits, notes = outline(changes)
        return {"edits": edits, "charts": charts, "notes": notes + pair.left_out}

    def season(self, request: Json, progress: Callable[[int], object]) -> Json:
        _, before, after = self._pair(request)
        games = min(request["games"], _MOST_GAMES)
        played = rulesdsl.compare_games(before, after, games, seed=1, progress=progress)
        return {"rows": effect_rows(played), "note": played.note}
