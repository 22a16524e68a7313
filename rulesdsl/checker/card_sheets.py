"""Sheets of player cards, held to the ratings and dice of the rules that will play them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from rulesdsl.checker.targets import Targets
from rulesdsl.diagnostics import Diagnostic, fault
from rulesdsl.errors import CheckError, RulesError
from rulesdsl.link.model import Program
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.blame import at_their_causes
from rulesdsl.loading.choice import Choice, add_layer, choose, in_season, with_needed
from rulesdsl.loading.library import MANIFESTS, folders_above
from rulesdsl.vocabulary import REQUIRED
from rulesdsl.wording import series


def card_faults(
    targets: Targets, layers: Sequence[str], season: str | None
) -> Iterator[Diagnostic]:
    """Where a sheet could belong to several leagues, it is held to the one that has a use for most
    of its columns, and among those to the one that it fits best."""
    for path, bare in targets.cards.items():
        # With the rules at fault, there is no telling what a card should hold.
        sound: list[Program] = []
        unsound: list[Diagnostic] = []
        for league in _leagues(path, bare, targets):
            # As in a game, the layer that declares the cards goes beneath the league's own.
            choice = league._replace(layers=(*bare.layers, *league.layers))
            for layer in layers:
                choice = add_layer(targets.library, choice, layer)
            choice = with_needed(targets.library, choice)
            try:
                sound.append(_linked(in_season(choice, season) if season else choice))
            except RulesError as error:
                unsound = unsound or error.diagnostics
        yield from _best_verdict(path, targets.library.read(path), sound) if sound else unsound


def _best_verdict(path: str, data: bytes, programs: list[Program]) -> list[Diagnostic]:
    from rulesdsl.sheets.rosters import columns_read

    used = [columns_read(path, data, each.ratings) for each in programs]
    verdicts = []
    for program in (each for each, n in zip(programs, used, strict=True) if n == max(used)):
        verdicts.append(_faults(path, data, program))
        if not verdicts[-1]:
            break
    return min(verdicts, key=len)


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


def _linked(choice: Choice) -> Program:
    assembly = assemble(choice)
    linker = assembly.link()
    if errors := [each for each in linker.report.diagnostics if each.severity == "error"]:
        raise CheckError(at_their_causes(errors, assembly))
    return linker.program


def _faults(path: str, data: bytes, program: Program) -> list[Diagnostic]:
    from rulesdsl.game.teams import teams_of
    from rulesdsl.sheets.rosters import Roster

    try:
        roster = Roster(path, data, program.ratings)
        if not any("team" in player.listing for player in roster.players):
            return roster.warnings
        teams_of(roster)
    except RulesError as error:
        return error.diagnostics
    # A single play asks for a rating that it lacks, but a game between teams has nobody to ask.
    given = {name for player in roster.players for name in player.ratings}
    read = {name for chart in program.charts.values() for name in program.reach(chart).stored}
    lacking = [
        name
        for name, stored in program.ratings.items()
        if stored.default is REQUIRED and name in read - given
    ]
    if not lacking:
        return roster.warnings
    message = f"no player here has {series(lacking, 'or')}, so a game stops if it needs that"
    mend = "add a column for it, or give the rating a default"
    at = roster.players[0].span
    return [*roster.warnings, fault("missing-column", message, at, mend, severity="warning")]
