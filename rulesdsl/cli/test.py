"""`rulesdsl test`."""

from __future__ import annotations

import click

from rulesdsl.cli.output import complain, say
from rulesdsl.workspace.shared import count
from rulesdsl.workspace.workspace import Workspace


@click.command("test")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--coverage", is_flag=True, help="List the rows that no test reached.")
def command(paths: tuple[str, ...], coverage: bool) -> None:
    """Run the tests written in rules files."""
    report = Workspace().run_tests(paths)
    failures = [failure for result in report.results for failure in result.failures]
    complain(report.faults + failures, err=False)
    if not report.passed:
        say()
    if coverage:
        for row in report.unreached:
            say(f"{row.file}:{row.line}: {' '.join(row.excerpt[0][1].split())}")
        say(f"{count(len(report.unreached), 'row')} that no test reached")
    failed = sum(bool(result.failures) for result in report.results)
    unloaded = (
        f"; {count(len(report.faults), 'fault')} kept rules from loading" if report.faults else ""
    )
    say(f"{len(report.results) - failed} passed, {failed} failed{unloaded}")
    if not report.passed:
        raise SystemExit(1)
