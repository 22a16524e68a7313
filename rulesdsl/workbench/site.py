"""`site`: a league's chart book and workbench, as plain files for any static host.

All but the two pages have a hash in their paths, so that no browser mixes old files with new. The
folder keeps a list of the files that were made, and no other is ever replaced or deleted.
"""

from __future__ import annotations

import html
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from rulesdsl import RulesError, RuleSet
from rulesdsl.workbench import bundles
from rulesdsl.workspace.page_parts import book_html
from rulesdsl.workspace.publishing import published
from rulesdsl.workspace.shared import files_under, is_inside, series, write_file

PYODIDE = "314.0.8"
_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_RUNTIME = (
    "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json".split()
)
_MADE = ".rulesdsl-site.json"
_STATIC = Path(__file__).with_name("static")

Files = dict[str, bytes]


def write_site(
    rules: RuleSet,
    folder: str | os.PathLike[str],
    *,
    pyodide: str | os.PathLike[str] | None = None,
) -> list[str]:
    """Write a site for these rules, and give the paths of its files.

    `pyodide` is a folder with a copy of that runtime, to be published in place of its CDN's.
    """
    league, runtime = (
        published(rules),
        _hashed("python", _runtime(Path(pyodide)) if pyodide else {}),
    )
    page = {Path(e).relative_to(_STATIC).as_posix(): Path(e).read_bytes() for e in _page_files()}
    index = page.pop("index.html").decode()
    page |= {"program.bin": bundles.program(), "LICENCES": bundles.licences().encode()}
    program, data = (
        _hashed("workbench", page),
        _hashed("league", {"rules.bin": bundles.league(league)}),
    )
    here = f"{_folder_of(program)}/"
    settings = {
        "title": rules.title,
        "choice": league.choice,
        "pyodide": f"{_folder_of(runtime)}/" if runtime else _CDN,
        "bundles": {f"{here}program.bin": len(page["program.bin"])}
        | {name: len(each) for name, each in data.items()},
    }
    index = index.replace('"static/', f'"{here}').replace(" data-on-site hidden", "")
    index = index.replace("rulesdsl workbench", html.escape(rules.title))
    index = index.replace('data-site=""', f'data-site="{html.escape(json.dumps(settings))}"')
    pages = {"book.html": book_html(rules).encode(), "index.html": index.encode()}
    return _replace(Path(folder), runtime | program | data | pages)


def _page_files() -> list[str]:
    return [each for each in files_under(str(_STATIC)) if not each.endswith(".d.ts")]


def _runtime(folder: Path) -> Files:
    if missing := [name for name in _RUNTIME if not (folder / name).is_file()]:
        mend = (
            f"unpack pyodide-core-{PYODIDE} from its makers, or use `npm install pyodide@{PYODIDE}`"
        )
        raise RulesError.of("unreadable", f"{folder} has no {series(missing, 'or')}", mend)
    return {name: (folder / name).read_bytes() for name in _RUNTIME}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _hashed(stem: str, files: Files) -> Files:
    whole = _digest(json.dumps({name: _digest(data) for name, data in files.items()}).encode())
    return {f"{stem}-{whole[:10]}/{name}": data for name, data in files.items()}


def _folder_of(files: Files) -> str:
    return next(iter(files)).partition("/")[0]


def _made_before(folder: Path) -> Mapping[str, object]:
    """The hash of each file that an earlier run made, by its name."""
    with suppress(OSError, ValueError):
        if isinstance(made := json.loads((folder / _MADE).read_bytes()), dict):
            return made
    return {}


def _replace(folder: Path, files: Files) -> list[str]:
    """The list is written first, so that a run which is cut short can be made again."""
    old, new = _made_before(folder), {name: _digest(data) for name, data in files.items()}

    def is_ours(name: str, hashes: object) -> bool:
        path = folder / name
        is_plain = path.is_file() and not path.is_symlink() and is_inside(str(path), str(folder))
        return is_plain and _digest(path.read_bytes()) in str(hashes)

    for name in files:
        if os.path.lexists(folder / name) and not is_ours(name, (old.get(name), new[name])):
            how = (
                "has been changed since the site was written" if name in old else "is already there"
            )
            mend = "move it away, or write the site in a folder of its own"
            raise RulesError.of("exists", f"{folder / name} {how}", mend)
    both = {name: f"{old.get(name, '')} {new.get(name, '')}".strip() for name in {*old, *new}}
    write_file(str(folder / _MADE), json.dumps(both), make_folder=True)
    for name, data in files.items():
        if not is_ours(name, new[name]):
            write_file(str(folder / name), data, make_folder=True)
    for name in (each for each in old if each not in new and is_ours(each, old[each])):
        (folder / name).unlink()
        with suppress(OSError):
            os.removedirs((folder / name).parent)
    write_file(str(folder / _MADE), json.dumps(new, indent=1) + "\n")
    return [str(folder / name) for name in files]
