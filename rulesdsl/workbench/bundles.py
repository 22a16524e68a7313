"""The two files that a site's web worker unpacks: rulesdsl with its libraries, and the league.

Each is gzip over a line of JSON, which lists names and sizes, and then the files one after another.
A browser unpacks that by itself while Python starts, where Python would unpack a zip afterwards.
"""

from __future__ import annotations

import gzip
import json
import re
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

from rulesdsl.workspace.publishing import Published, shipped_files

# Those that the page's questions can come to, with what they import. They are taken as they are
# installed here, less their compiled parts, which all of them can do without.
_LIBRARIES = """attrs chardet et_xmlfile jinja2 jsonschema jsonschema-specifications justhtml lark
    markdown-it-py MarkupSafe mdurl openpyxl PyYAML referencing xlrd""".split()
_NOT_NEEDED = re.compile(r"(^|/)(\.\.|__pycache__|tests|benchmarks)/|\.(so|pyd|pyc|pyi|c|pxd)$")
_LICENCE = re.compile(r"(?i)/(licen[cs]e|copying|notice)[^/]*$")
_NOT_IN_BROWSERS = ("cli", "lsp", "data", "workbench")
_PACKAGE = Path(__file__).parents[1]


def _packed(files: Mapping[str, bytes]) -> bytes:
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return gzip.compress(b"".join([index, b"\n", *(files[name] for name in names)]), mtime=0)


def _library_files(libraries: list[str]) -> Iterator[tuple[str, metadata.PackagePath]]:
    for library in libraries:
        for file in metadata.files(library) or ():
            if not _NOT_NEEDED.search(name := file.as_posix()):
                yield name, file


def program() -> bytes:
    paths = {name: Path(path) for name, path in shipped_files().items()}
    for path in _PACKAGE.rglob("*"):
        name = path.relative_to(_PACKAGE).as_posix()
        if path.is_file() and name.split("/")[0] not in _NOT_IN_BROWSERS:
            paths |= {} if _NOT_NEEDED.search(name) else {name: path}
    paths |= {e: _PACKAGE / e for e in ("workbench/__init__.py", "workbench/in_browser.py")}
    files = {f"program/rulesdsl/{name}": path.read_bytes() for name, path in paths.items()}
    files["program/rpds.py"] = (_PACKAGE / "workbench" / "rpds.py").read_bytes()
    code = ((name, file) for name, file in _library_files(_LIBRARIES) if ".dist-info/" not in name)
    return _packed(files | {f"program/{name}": file.read_binary() for name, file in code})


def league(rules: Published) -> bytes:
    files = {f"league/{name}": data for name, data in rules.files.items()}
    return _packed(files | {f"cache/{name}": data for name, data in rules.cache.items()})


def licences() -> str:
    """Those of all that is in `program`, which have to go wherever they do."""
    texts = [
        f"{name}\n\n{file.read_binary().decode(errors='replace')}"
        for name, file in _library_files(["rulesdsl", *_LIBRARIES])
        if _LICENCE.search(name) and ".dist-info/" in name
    ]
    return f"\n\n{'-' * 72}\n\n".join(texts)
