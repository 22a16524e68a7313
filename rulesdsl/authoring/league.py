"""A new league's folder: a manifest, a first house rule and a CI workflow."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from importlib import metadata

from rulesdsl.authoring.house_rules import house_rule
from rulesdsl.loading.ruleset import RuleSet
from rulesdsl.version import FORMAT

_WORKFLOW = os.path.join(os.path.dirname(__file__), "workflow.yml")
_UNKNOWN_ORIGIN = "${{ vars.RULESDSL }}"


def manifest(name: str, game: str, season: str | None, layers: Sequence[str]) -> str:
    import yaml

    fields = {
        "format": FORMAT,
        "name": name,
        "game": game,
        "season": season,
        "layers": list(layers),
    }
    return yaml.safe_dump(
        {k: v for k, v in fields.items() if v}, sort_keys=False, allow_unicode=True
    )


def _origin() -> str:
    """Where this copy was installed from, if CI could install from there too."""
    try:
        origin = json.loads(metadata.distribution("rulesdsl").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return _UNKNOWN_ORIGIN
    if "vcs_info" in origin and origin["url"].startswith("https:"):
        return json.dumps(f"git+{origin['url']}@{origin['vcs_info']['commit_id']}")
    return _UNKNOWN_ORIGIN


def league_files(
    rules: RuleSet, name: str, game: str, layers: Sequence[str], chart: str | None
) -> dict[str, str]:
    """Each file's text, by its path within the folder. `game` and `layers` are as the manifest
    should name them."""
    with open(_WORKFLOW, encoding="utf-8") as file:
        workflow = file.read().replace(_UNKNOWN_ORIGIN, _origin())
    return {
        "league.yaml": manifest(name, game, rules.season, [*layers, "house.rules"]),
        "house.rules": house_rule(rules, "house", chart),
        os.path.join(".github", "workflows", "rules.yml"): workflow,
    }
