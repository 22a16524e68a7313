"""The command line: a thin shell on the public API, with a file for each command."""

from __future__ import annotations

import gc
import io
import sys
from importlib import import_module

import click

from rulesdsl import RulesError, __version__
from rulesdsl.cli.output import complain

# In the order that --help lists them. Each has a module of its name, imported only when it is used.
_COMMANDS = (
    "list show roll odds check test fmt diff new import export cards game simulate"
    " expectancy advise serve site lsp"
).split()
_TAKEN_BY_PYTHON = ("list", "import")


class _Commands(click.Group):
    """Loads each command when it is named, and turns our errors into messages."""

    def __call__(self, *args: object, **kwargs: object) -> object:
        # A command makes many small objects and few cycles, so collecting often only wastes time.
        gc.set_threshold(700_000)
        try:
            return super().__call__(*args, **kwargs)
        finally:
            gc.freeze()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            from rulesdsl.workspace.shared import brief, suggest

            ctx.fail(f"there is no command {brief(cmd_name)}; {suggest(cmd_name, _COMMANDS)}")
        module = f"{cmd_name}_" if cmd_name in _TAKEN_BY_PYTHON else cmd_name
        command: click.Command = import_module(f"{__name__}.{module}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except RulesError as error:
            complain(error.diagnostics)
            ctx.exit(2)
        except BrokenPipeError:
            raise
        except OSError as error:
            click.echo(f"error: {error.strerror or error}", err=True)
            ctx.exit(2)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nStopped.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rulesdsl")
def main() -> None:
    """Play, check and change the dice charts of tabletop baseball games.

    RULES is a game (statis-pro, replay), a league's manifest, a rules file or a folder. Try:

    \b
      rulesdsl list statis-pro
      rulesdsl roll statis-pro steal_second first.sp=B C.arm=TA
    """
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal's encoding lacks should cost one character, not the play.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
