"""The rules that can be chosen, those that are, and a league or a book made of them."""

from __future__ import annotations

import os
from contextlib import suppress

from rulesdsl.errors import RulesError
from rulesdsl.files import has_suffix
from rulesdsl.loading.choice import choose
from rulesdsl.loading.documents import Layer
from rulesdsl.loading.library import MANIFESTS, GameFiles, games
from rulesdsl.loading.ruleset import linked
from rulesdsl.syntax import nodes as n
from rulesdsl.text import plain
from rulesdsl.version import FORMAT
from rulesdsl.wording import count, series
from rulesdsl.workspace.screens.request import Json, Request

# The layer that a game needs for whole games, or the chart if it has them built in.
_WHOLE_GAMES = ("full-game", "turn_at_bat")


def overview(request: Request) -> Json:
    """Rules that do not load still have their layers listed, so that one can be switched off."""
    files = request.workspace.files()
    found: Json = {
        "files": [{"name": e.name, "game": e.game, "title": e.title} for e in files],
        "games": [{"name": k, "title": v} for k, v in request.workspace.games().items()],
        "title": request.choice["rules"],
        "league_name": "",
        "game": "",
        "season": request.choice.get("season", ""),
        "seasons": [],
        "layers": [],
        "order": [],
        "charts": [],
        "whole_games": False,
        "faults": [],
    }
    on: list[Layer] = []
    try:
        rules = request.rules
        assembly, charts = linked(rules).assembly, linked(rules).program.charts
        on = assembly.on
        found |= {
            "title": rules.title,
            "season": rules.season or "",
            "seasons": rules.seasons,
            "order": [each.name for each in on],
            "charts": [{"name": name, "title": each.title} for name, each in charts.items()],
            "whole_games": _WHOLE_GAMES[0] in assembly.layers or _WHOLE_GAMES[1] in charts,
            "faults": request.faults(rules.warnings),
        }
    except RulesError as error:
        found["faults"] = request.faults(error.diagnostics)
    with suppress(RulesError):
        if request.league:
            name = str(request.library.manifest(request.league).value.get("name") or "")
            found |= {"league_name": name, "title": name or request.choice["rules"]}
        game = _game(request)
        own = [e.name for e in files if e.game == game.name or _is_loose(request, e.name)]
        found |= {"game": game.name, "layers": _layers(request, game, own, on)}
    return found


def _is_loose(request: Request, name: str) -> bool:
    """Whether a file has charts and names no game, as an import does, and so can join any."""
    if has_suffix(name, ".rules"):
        with suppress(RulesError):
            document = request.library.document(path := request.folder.path(name))
            has_charts = any(isinstance(each, n.Chart) for each in document.declarations)
            is_owned = document.game or document.layers or request.library.game_around(path)
            return has_charts and not is_owned
    return False


def _game(request: Request) -> GameFiles:
    target = request.workspace.located([request.choice["rules"]])[0]
    if request.league:
        target = request.library.manifest(request.league).value.get("game", "")
        if target.lower() not in games():
            target = os.path.join(os.path.dirname(request.league), target)
    return choose(request.library, target).game


def _listed(request: Request, game: GameFiles) -> dict[str, str]:
    """How the league's manifest spells each of its layers, by the page's name for it."""
    manifest = request.library.manifest(request.league).value if request.league else {}
    found = {}
    for typed in manifest.get("layers") or ():
        name = plain(typed).replace("\\", "/")
        path = os.path.normpath(os.path.join(os.path.dirname(request.league), name))
        if not request.library.exists(path) and request.library.exists(f"{path}.rules"):
            path += ".rules"
        found[name.lower() if name.lower() in game.layers else request.folder.name_of(path)] = typed
    return found


def _layers(request: Request, game: GameFiles, files: list[str], on: list[Layer]) -> list[Json]:
    """The game's own, and then the folder's by name, whichever are ticked."""
    listed, without = _listed(request, game), request.choice.get("without", ())
    ticked = {*(each for each in listed if each not in without), *request.layers}
    games_own = {request.folder.name_of(each.source.path) for each in game.documents}
    entries = []
    for key in dict.fromkeys([*game.layers, *sorted({*files, *listed, *ticked} - games_own)]):
        layers = [game.layers[key]] if key in game.layers else _layers_in(request, key)
        places = {each.header.span.place for each in layers}
        playing = [each for each in on if each.header.span.place in places]
        seasons = [word.text for each in layers for word in each.term("when season is")]
        by_season = bool(seasons) and key in game.layers
        note = f"Only in {_seasons(seasons)}." if seasons else ""
        if playing and key not in ticked and not by_season:
            users = [e.name for e in on if playing[0].name in (w.text for w in e.term("needs"))]
            note = f"Needed by {series(users)}." if users else "It comes with these rules."
        entries.append(
            {
                "key": key,
                "title": next((each.header.title for each in layers), ""),
                "listed": key in listed,
                "ticked": key in ticked or bool(playing),
                "locked": key not in ticked and (bool(playing) or by_season),
                "is_file": request.folder.holds(os.path.join(request.folder.root, key)),
                "note": note,
            }
        )
    return entries


def _seasons(seasons: list[str]) -> str:
    return series(seasons) if len(seasons) < 5 else count(len(seasons), "season")


def _layers_in(request: Request, name: str) -> list[Layer]:
    with suppress(RulesError):
        return request.library.document(request.folder.path(name)).as_layers
    return []


def league_text(request: Request, title: str | None = None) -> str:
    """The chosen league's manifest, with the choice worked into it."""
    from rulesdsl.authoring.league_edits import changed_manifest

    choice, here = request.choice, os.path.dirname(request.league)
    listed = _listed(request, _game(request))
    layers = [typed for key, typed in listed.items() if key not in choice.get("without", ())]
    for key in (each for each in request.layers if each not in listed):
        (path,) = request.workspace.located([key])
        layers.append(key if path == key else os.path.relpath(path, here).replace(os.sep, "/"))
    changes: Json = {"layers": layers} | ({} if title is None else {"name": title})
    if choice.get("season") or choice.get("no_season"):
        changes["season"] = choice.get("season")
    return changed_manifest(request.library.manifest(request.league), changes)


def league(request: Request) -> Json:
    """The name and text of a manifest for the rules chosen. Nothing is saved."""
    from rulesdsl.authoring.house_rules import layer_name

    title = " ".join(request["title"].split())
    if request.league and not request["new"]:
        return {"name": request.choice["rules"], "text": league_text(request, title)}
    names, stem = (*request.drafts, *request.folder.names()), layer_name(title)
    stem = stem if any(has_suffix(each, *MANIFESTS) for each in names) else "league"
    beside = os.path.dirname(request.choice["rules"]) if request.league else ""
    if (name := f"{beside}/{stem}.yaml".lstrip("/")) in names:
        raise RulesError.of("exists", f"{name} is already there", "choose another name")
    if request.league:
        return {"name": name, "text": league_text(request, title)}
    import yaml

    fields = {"format": FORMAT, "name": title, "game": request.choice["rules"]}
    fields |= {"season": request.rules.season, "layers": request.layers}
    given = {key: value for key, value in fields.items() if value}
    return {"name": name, "text": yaml.safe_dump(given, sort_keys=False, allow_unicode=True)}


def book(request: Request) -> Json:
    from rulesdsl.book.export import html

    return {"title": request.rules.title, "html": html(request.rules)}
