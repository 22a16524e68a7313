"""`rulesdsl fmt`."""

from __future__ import annotations

import os

import click

import rulesdsl
from rulesdsl import limits
from rulesdsl.cli.output import complain, say
from rulesdsl.files import as_typed, doubt, read_bytes, text_encoding, text_source, write_file
from rulesdsl.loading.library import files_under, has_suffix
from rulesdsl.wording import count, series


@click.command("fmt")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--check", "only_check", is_flag=True, help="Change nothing; fail if a file would.")
def command(paths: tuple[str, ...], only_check: bool) -> None:
    """Lay rules files out: columns lined up, comments kept, meaning unchanged."""
    found = [
        each for path in paths for each in (files_under(path) if os.path.isdir(path) else [path])
    ]
    files = [path for path in dict.fromkeys(found) if has_suffix(path, ".rules")]
    if not files:
        raise click.UsageError(f"there are no .rules files in {series(paths, 'or')}")
    changed = failed = 0
    for path in files:
        try:
            changed += _format(path, only_check)
        except rulesdsl.RulesError as error:
            complain(error.diagnostics)
            failed += 1
    done = f"{changed} would change" if only_check else f"{changed} changed"
    say(f"{count(len(files), 'rules file')}: {done}" + f", {failed} with faults" * bool(failed))
    if failed or (changed and only_check):
        raise SystemExit(1 if only_check else 2)


def _format(path: str, only_check: bool) -> bool:
    data = read_bytes(path, limits.FILE_BYTES)
    source = text_source(path, data)
    if warning := doubt(source, data):
        message = f"{warning.message}; it is left as it is"
        raise rulesdsl.CheckError([warning._replace(severity="error", message=message)])
    text = as_typed(data)
    formatted = rulesdsl.format_rules(text, name=path)
    if formatted.rstrip("\n") == text.removesuffix("\n"):
        return False
    say(f"{'Would change' if only_check else 'Changed'} {path}")
    if not only_check:
        ended = formatted.replace("\n", "\r\n") if b"\r" in data else formatted
        # Other 8-bit text reads as Windows-1252 too, so it gets back the bytes that it came with.
        write_file(path, ended.encode("cp1252" if text_encoding(data) == "cp1252" else "utf-8"))
    return True
