"""The routes under /api, which programs may rely on. Each takes the request's JSON and gives JSON.

The page has questions of its own, which may change with it: see `workspace.screens`.
"""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable
from typing import Any

import rulesdsl
from rulesdsl import Diagnostic, RuleSet
from rulesdsl.workspace.diff_report import told
from rulesdsl.workspace.games_report import effect_rows
from rulesdsl.workspace.odds_report import by_result, chances, measures
from rulesdsl.workspace.page_parts import book_html, form_for, sections_html
from rulesdsl.workspace.play_report import is_baseball
from rulesdsl.workspace.shared import REQUEST_GAMES, percent
from rulesdsl.workspace.workspace import Workspace

Json = dict[str, Any]


class Actions:
    """A request may carry a `choice` of rules, season and layers, and `drafts` of unsaved files."""

    def __init__(self, workspace: Workspace) -> None:
        self._saved = workspace

    def _workspace(self, request: Json) -> Workspace:
        return self._saved.with_drafts(request.get("drafts", {}))

    def _rules(self, request: Json) -> RuleSet:
        choice = request["choice"]
        layers, season = choice.get("layers", ()), choice.get("season") or None
        return self._workspace(request).load(choice["rules"], layers, season)

    def faults(self, diagnostics: Iterable[Diagnostic]) -> list[Json]:
        name = self._saved.folder.shorten
        return [
            {k: name(v) if isinstance(v, str) else v for k, v in each.to_json().items()}
            for each in diagnostics
        ]

    # ---- Choosing

    def folder(self, request: Json) -> Json:
        workspace = self._workspace(request)
        files = [
            {"name": each.name, "for": each.game, "title": each.title} for each in workspace.files()
        ]
        games = [{"name": name, "title": title} for name, title in workspace.games().items()]
        return {"root": workspace.folder.root, "games": games, "files": files}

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
        saved = self._workspace(request).save_league(self._rules(request), request["name"])
        return {"name": saved.name}

    # ---- Playing

    def chart(self, request: Json) -> Json:
        rules, chart = self._rules(request), request["chart"]
        found = form_for(rules, chart, request["state"], request["args"])
        if bad_cards := [each for each in found.slips.values() if each.code == "bad-state"]:
            raise rulesdsl.StateError(bad_cards)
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
            "baseball": is_baseball(rules),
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
        return book_html(self._rules(request))

    # ---- Writing

    def open(self, request: Json) -> Json:
        return self._saved.open(request["name"])._asdict()

    def save(self, request: Json) -> Json:
        return self._saved.save(request["name"], request["text"], request["stamp"])._asdict()

    def tidy(self, request: Json) -> Json:
        return {"text": rulesdsl.format_rules(request["text"], name=request["name"])}

    def start(self, request: Json) -> Json:
        workspace = self._workspace(request)
        name, text = workspace.start_house_rule(self._rules(request), request["chart"])
        return {"name": name, "text": text}

    def sheet(self, request: Json) -> Json:
        data, dice = base64.b64decode(request["data"]), request.get("dice") or None
        name, charts = self._workspace(request).import_upload(request["name"], data, dice)
        faults = self.faults(charts.diagnostics)
        return {"name": name, "text": charts.text, "faults": faults, "notes": charts.notes}

    def check(self, request: Json) -> Json:
        workspace, names = self._workspace(request), [request["name"]]
        found = workspace.check(names).diagnostics
        results = workspace.run_tests(names).results
        tests = [each._asdict() | {"failures": self.faults(each.failures)} for each in results]
        return {"faults": self.faults(found), "tests": tests}

    def diff(self, request: Json) -> Json:
        season = request["choice"].get("season")
        pair = self._workspace(request).without_and_with(request["name"], season)
        found = told(pair)
        edits = ["\n".join([each.text, *each.lines]) for each in found.edits]
        charts = [each._asdict() for each in found.charts]
        return {"edits": edits, "charts": charts, "notes": found.closing + found.left_out}

    def season(self, request: Json, progress: Callable[[int], object]) -> Json:
        """Play many games without a file and with it."""
        season = request["choice"].get("season")
        pair = self._workspace(request).without_and_with(request["name"], season)
        games = min(request["games"], REQUEST_GAMES)
        played = rulesdsl.compare_games(pair.before, pair.after, games, seed=1, progress=progress)
        return {"rows": effect_rows(played), "note": played.note}
