"""The folder's files as they are on disk."""

from __future__ import annotations

import os
from base64 import b64decode
from contextlib import suppress

from rulesdsl import limits
from rulesdsl.errors import RulesError
from rulesdsl.files import files_under, has_suffix, within_limit
from rulesdsl.loading.choice import choose
from rulesdsl.loading.library import MANIFESTS, games
from rulesdsl.sheets import SPREADSHEETS
from rulesdsl.text import text_source
from rulesdsl.workspace.screens.request import Json, Request


def begin(request: Request) -> Json:
    """The page opens with the folder's league: `league.yaml`, or else the one nearest the top."""
    found = stamps(request)
    leagues = [name for name in found["stamps"] if has_suffix(name, *MANIFESTS)]
    leagues.sort(key=lambda name: (name.count("/"), not name.startswith("league.")))
    return {"root": request.folder.root, **found, "rules": [*leagues, games()[-1]][0]}


def stamps(request: Request) -> Json:
    """Each rules file's and manifest's, and one for all the spreadsheets."""
    sheets = []
    for path in (e for e in files_under(request.folder.root) if has_suffix(e, *SPREADSHEETS)):
        with suppress(OSError):
            sheets.append((path, os.path.getmtime(path), os.path.getsize(path)))
    return {"stamps": request.workspace.stamps(), "sheets": str(hash(tuple(sheets)))}


def read(request: Request) -> Json:
    return {"name": request["name"], **request.workspace.open(request["name"])._asdict()}


def named(request: Request) -> Json:
    """The folder's own name for a file that the user has typed the name or the path of."""
    typed = request["name"].strip().replace("\\", "/")
    typed += "" if has_suffix(typed, ".rules", *MANIFESTS) else request["suffix"]
    if has_suffix(typed, *MANIFESTS) != has_suffix(request["suffix"], *MANIFESTS):
        message = "a league's file and a rules file cannot stand for each other"
        raise RulesError.of("bad-value", message, f"end the name with {request['suffix']}")
    return {"name": request.folder.name_of(request.folder.path(typed))}


def keep(request: Request) -> Json:
    """Save a file. A manifest has to be one still, and to name nothing that is only a draft."""
    name, text = request["name"], request["text"]
    if has_suffix(name, *MANIFESTS):
        _check_manifest(request.but(drafts=request.drafts | {name: text}), name)
    with suppress(OSError):
        os.makedirs(os.path.dirname(request.folder.path(name)), exist_ok=True)
    if request.workspace.has_windows_lines(name):
        text = text.replace("\n", "\r\n")
    return request.workspace.save(name, text, request["stamp"])._asdict()


def _check_manifest(request: Request, name: str) -> None:
    path, used = request.folder.path(name), list[str]()
    if not request.library.is_manifest(path):
        message = f"{name} has no line that starts with `game:`, so it would not open as a league"
        raise RulesError.of("schema", message, "mend that line first; your text is kept")
    with suppress(RulesError):
        used = [each.source.path for each in choose(request.library, path).all_documents]
    if unsaved := request.drafts.keys() & map(request.folder.name_of, used):
        message = f"{name} uses {min(unsaved)}, which has text that is not saved"
        raise RulesError.of("unsaved", message, "save it first")


def decoded(request: Request) -> Json:
    """A rules file or manifest that the user has dropped on the page, as it would be opened."""
    name = request.folder.name_of(request.folder.path(os.path.basename(request["name"])))
    data = within_limit(name, b64decode(request["data"]), limits.FILE_BYTES)
    return {"name": name, "text": text_source(name, data).text}
