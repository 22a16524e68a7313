"""`rulesdsl serve`."""

from __future__ import annotations

import sys
import threading
import webbrowser

import click

import rulesdsl
from rulesdsl.cli.output import say

_USUAL_PORT = 8088


@click.command("serve")
@click.argument("path", default=".", type=click.Path(exists=True, file_okay=False))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_USUAL_PORT, metavar="N", show_default=True
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(path: str, port: int, no_browser: bool) -> None:
    """Open the workbench in a browser, on the folder PATH."""
    server = rulesdsl.serve(path, port)
    address = f"http://127.0.0.1:{server.port}/"
    say(f"The workbench is at {address} (Ctrl-C stops it)")
    if not no_browser and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()
