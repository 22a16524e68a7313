"""Sheets of cards by way of the cache, since reading a season takes as long as sixty games."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from rulesdsl.diagnostics import Source, Span
from rulesdsl.kinds import Kind, Range
from rulesdsl.loading import cache
from rulesdsl.loading.card_files import Sheets
from rulesdsl.sheets.headings import Conventions
from rulesdsl.sheets.rosters import Player, Roster
from rulesdsl.vocabulary import REQUIRED, Stored


def roster_of(sheets: Sheets, ratings: Mapping[str, Stored], conventions: Conventions) -> Roster:
    """Only sheets of text that gave no warning are kept."""
    key = _key(sheets, ratings, conventions)
    if kept := cache.fetch("cards", key):
        return Roster(sheets, ratings, conventions, _unpacked(kept, sheets))
    roster = Roster(sheets, ratings, conventions)
    sources = list(dict.fromkeys(each.span.source for each in roster.players))
    is_text = all(type(each) is Source for each in sources)
    if is_text and not roster.warnings and len(sources) == len(sheets):
        paths = [path for path, _ in sheets]
        cache.keep(
            "cards",
            key,
            _packed(roster.players, sorted(sources, key=lambda e: paths.index(e.path))),
        )
    return roster


def _key(sheets: Sheets, ratings: Mapping[str, Stored], conventions: Conventions) -> bytes:
    """All that a reading depends on. A team may be named by its file, or its file's folder."""

    def told(kind: Kind | None) -> object:
        pattern = kind and kind.pattern and (kind.pattern.regex, kind.pattern.any_case)
        return kind and (kind.name, kind.values, kind.digits, kind.spare, pattern)

    files = [(os.path.abspath(p).split(os.sep)[-2:], blake2b(e).hexdigest()) for p, e in sheets]
    rated = [(k, told(v.kind), told(v.dice), v.default is REQUIRED) for k, v in ratings.items()]
    return json.dumps([files, repr(rated), conventions]).encode()


def _packed(players: list[Player], sources: list[Source]) -> dict[str, object]:
    headings = list(dict.fromkeys(each.columns for each in players))
    return {
        "texts": [each.text for each in sources],
        "headings": [sorted(each) for each in headings],
        "players": [
            (ratings, sources.index(span.source), span[1:], listing, headings.index(columns), team)
            for ratings, span, listing, columns, team in players
        ],
    }


def _unpacked(kept: Mapping[str, Any], sheets: Sheets) -> list[Player]:
    """A range is the one value that JSON turns into a list."""
    sources = [Source(path, text) for (path, _), text in zip(sheets, kept["texts"], strict=True)]
    headings = list(map(frozenset[str], kept["headings"]))
    return [
        Player(
            {key: Range(*each) if type(each) is list else each for key, each in ratings.items()},
            Span(sources[source], *place),
            listing,
            headings[heading],
            team,
        )
        for ratings, source, place, listing, heading, team in kept["players"]
    ]
