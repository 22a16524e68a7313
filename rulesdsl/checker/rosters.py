"""Sheets of player cards, held to the ratings and dice of the rules that will play them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from rulesdsl.checker.targets import Targets
from rulesdsl.diagnostics import Diagnostic
from rulesdsl.errors import RulesError
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.blame import at_their_causes
from rulesdsl.loading.choice import Choice, add_layer, choose, in_season, with_needed
from rulesdsl.loading.library import MANIFESTS, folders_above


def card_faults(
    targets: Targets, layers: Sequence[str], season: str | None
) -> Iterator[Diagnostic]:
    """Where a sheet could belong to several leagues, it is held to the one that it fits best."""
    for path, bare in targets.cards.items():
        verdicts = []
        for league in _leagues(path, bare, targets):
            # As in a game, the layer that declares the cards goes beneath the league's own.
            choice = league._replace(layers=(*bare.layers, *league.layers))
            for layer in layers:
                choice = add_layer(targets.library, choice, layer)
            choice = with_needed(targets.library, choice)
            verdicts.append(_faults(path, in_season(choice, season) if season else choice, targets))
            if not verdicts[-1]:
                break
        yield from min(verdicts, key=len)


def _leagues(path: str, bare: Choice, targets: Targets) -> list[Choice]:
    """The manifests that are being checked; or else the nearest `league.yaml`; or else the bare
    game, and that with each house rule that is being checked."""

    def for_the_game(choices: list[Choice]) -> list[Choice]:
        return [each for each in choices if each.game.name == bare.game.name]

    if leagues := for_the_game(targets.leagues):
        return leagues
    for folder in folders_above(path):
        for manifest in (os.path.join(folder, f"league{suffix}") for suffix in MANIFESTS):
            if targets.library.exists(manifest):
                try:
                    leagues = for_the_game([choose(targets.library, manifest)])
                except RulesError:
                    # Its faults are for a check of the manifest to report.
                    continue
                if leagues:
                    return leagues
    house_rules = [
        targets.switched_on(choice, layer)
        for document, choice in targets.homes
        for layer in document.layers
    ]
    return [bare, *for_the_game(house_rules)]


def _faults(path: str, choice: Choice, targets: Targets) -> list[Diagnostic]:
    from rulesdsl.game.teams import teams_of
    from rulesdsl.sheets.rosters import Roster

    try:
        assembly = assemble(choice)
        linker = assembly.link()
        if errors := [each for each in linker.report.diagnostics if each.severity == "error"]:
            # With the rules at fault, there is no telling what a card should hold.
            return at_their_causes(errors, assembly)
        roster = Roster(path, targets.library.read(path), linker.program.ratings)
        if any("team" in player.listing for player in roster.players):
            teams_of(roster)
    except RulesError as error:
        return error.diagnostics
    return roster.warnings
