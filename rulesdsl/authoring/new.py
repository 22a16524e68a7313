"""`new`: the starting files written, with nothing overwritten."""

from __future__ import annotations

import os

from rulesdsl.authoring.house_rules import house_rule, layer_name
from rulesdsl.authoring.league import league_files
from rulesdsl.errors import RulesError
from rulesdsl.files import spelt, write_file
from rulesdsl.loading.library import games
from rulesdsl.loading.ruleset import PathLike, RuleSet, loaded


def new(
    path: PathLike, rules: RuleSet, *, chart: str | None = None, league: bool = False
) -> list[str]:
    """Start a house rule for these rules, or a league's folder. Gives the paths written."""
    path, rules = os.path.normpath(path), loaded(rules)
    name = spelt(os.path.basename(os.path.abspath(path)))
    if league:
        choice = rules._assembly.choice
        known = (*games(), *choice.game.layers)
        game, *layers = (
            each if each in known or not os.path.exists(each) else _from(path, each)
            for each in (choice.game.target, *choice.asked[1:])
        )
        texts = league_files(rules, name, game, layers, chart)
        files = {os.path.join(path, each): text for each, text in texts.items()}
    else:
        if layer_name(name) in (*rules.layers, rules.game):
            message = f"{rules.game} already has something called {layer_name(name)}"
            raise RulesError.of("exists", message, "choose another name")
        files = {path.removesuffix(".rules") + ".rules": house_rule(rules, name, chart)}
    for each in files:
        if os.path.lexists(each):
            raise RulesError.of("exists", f"{each} is already there", "choose another name")
    for each, text in files.items():
        write_file(each, text, make_folder=True)
    return list(files)


def _from(folder: str, path: str) -> str:
    return spelt(os.path.relpath(path, folder)).replace(os.sep, "/")
