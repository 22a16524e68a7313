"""`new`: the starting files written, with nothing overwritten."""

from __future__ import annotations

import os

from rulesdsl.authoring.house_rules import house_rule, layer_name
from rulesdsl.authoring.league import league_files
from rulesdsl.errors import RulesError
from rulesdsl.files import spelt, write_file
from rulesdsl.loading.ruleset import PathLike, RuleSet, linked


def new(
    path: PathLike, rules: RuleSet, *, chart: str | None = None, league: bool = False
) -> list[str]:
    """Start a house rule for these rules, or a league's folder. Gives the paths written."""
    path, game = os.path.normpath(path), linked(rules).assembly.choice.game.name
    name = spelt(os.path.basename(os.path.abspath(path)))
    if league:
        texts = league_files(rules, name, path, chart)
        files = {os.path.join(path, each): text for each, text in texts.items()}
    else:
        if layer_name(name) in (*rules.layers, game):
            message = f"{game} already has something called {layer_name(name)}"
            raise RulesError.of("exists", message, "choose another name")
        files = {path.removesuffix(".rules") + ".rules": house_rule(rules, name, chart)}
    for each in files:
        if os.path.lexists(each):
            raise RulesError.of("exists", f"{each} is already there", "choose another name")
    for each, text in files.items():
        write_file(each, text, make_folder=True)
    return list(files)
