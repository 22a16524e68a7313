"""Text that users read, held to a committed file that a reviewer can read too."""

import re
from difflib import unified_diff

import pytest
from scenes import ROOT

_SHIPPED = "|".join(re.escape(path.name) for path in (ROOT / "rules").rglob("*.rules"))
_SHIPPED_LINE = re.compile(rf"(?<![\w-])({_SHIPPED}):\d+")


def compare(text, path, *, update, machine_paths):
    """Fail unless the file at `path` holds `text`. With `update`, write it there first."""
    __tracebackhide__ = True
    for place in machine_paths:
        if str(place) in text:
            pytest.fail(f"a snapshot may not hold the path {place}:\n{text}")
    if shipped := _SHIPPED_LINE.search(text):
        pytest.fail(f"a snapshot may not hold a line number of a shipped file: {shipped[0]}")
    if update:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
    if not path.exists():
        pytest.fail(f"{path} is missing; run pytest --update-snapshots, and read it")
    kept = path.read_text("utf-8")
    if text != kept:
        changes = "".join(unified_diff(kept.splitlines(True), text.splitlines(True), "kept", "now"))
        pytest.fail(f"{path} differs; if that is meant, run pytest --update-snapshots\n{changes}")
