"""Slips made on purpose in the shipped rules: `check` finds each, at the right line."""

import random
import re
import shutil

import pytest
from scenes import D88, ROOT

import rulesdsl

FILES = [path for path in sorted((ROOT / "rules").rglob("*.rules")) if path.stem != "full-game"]
LIST_ROW = re.compile(r" {4}(\d\d)(?:-(\d\d))?  ")
COLUMN_ROW = re.compile(r" {4,6}\| \d\d(-\d\d)? +\|.*\| \w")
GRID_ROW = re.compile(r"  \| [A-E1-5] \|")


def shift_an_end(line):
    match = (LIST_ROW.match(line) or COLUMN_ROW.match(line)) and re.search(
        r"\d\d-(\d\d)", line[:14]
    )
    if match and int(match[1]) < 88:
        return [
            line[: match.start(1)] + str(D88[D88.index(int(match[1])) + 1]) + line[match.end(1) :]
        ]
    return None


def drop_a_row(line):
    return [] if LIST_ROW.match(line) or COLUMN_ROW.match(line) else None


def double_a_row(line):
    return (
        [line, line] if any(form.match(line) for form in (LIST_ROW, COLUMN_ROW, GRID_ROW)) else None
    )


def misspell_a_name(line):
    match = re.match(r"  [^\"#]*?\b([a-z_]{4,})\(", line)
    return match and [line[: match.end(1)] + "x" + line[match.end(1) :]]


def drop_a_cell(line):
    return (
        [re.sub(r"\|[^|]*", "", line, count=1)]
        if COLUMN_ROW.match(line) or GRID_ROW.match(line)
        else None
    )


def covers_its_dice(lines, index):
    """Rows above an `otherwise`, and those of an amendment, may leave faces out."""
    end = next((i for i in range(index, len(lines)) if not lines[i].startswith("    ")), len(lines))
    return not any("otherwise" in line for line in lines[index:end])


@pytest.mark.parametrize(
    "slip", [shift_an_end, drop_a_row, double_a_row, misspell_a_name, drop_a_cell]
)
def test_each_slip_is_found_at_its_line(tmp_path, slip):
    shutil.copytree(
        ROOT / "rules",
        tmp_path / "rules",
        ignore=shutil.ignore_patterns("full-game.rules", "cards"),
    )
    places = [
        (tmp_path / path.relative_to(ROOT), lines, index)
        for path in FILES
        for lines in [path.read_text().splitlines()]
        for index, line in enumerate(lines)
        if slip(line) is not None and covers_its_dice(lines, index)
    ]
    for path, lines, index in random.Random(slip.__name__).sample(places, 12):
        path.write_text("\n".join(lines[:index] + slip(lines[index]) + lines[index + 1 :]))
        errors = [each for each in rulesdsl.check(path) if each.severity == "error"]
        assert errors, (path, lines[index])
        # A gap or overlap is between two rows, and a column may skip a row.
        assert all(e.file == str(path) and -2 <= e.line - (index + 1) <= 2 for e in errors), errors
        path.write_text("\n".join(lines))


def test_a_dropped_column(tmp_path):
    shutil.copytree(ROOT / "rules/replay", tmp_path / "replay")
    path = tmp_path / "replay/third-base-coach.rules"
    lines = path.read_text().splitlines()
    path.write_text("\n".join(re.sub(r"^(  \|.*)\|[^|]*\|$", r"\1|", line) for line in lines))
    (fault,) = rulesdsl.check(path)
    assert (fault.code, fault.message) == ("missing-column", "coach has no column for 1")
    assert lines[fault.line - 1].startswith("table coach")
