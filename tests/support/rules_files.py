"""The runner of the tests that are `.rules` files. docs/testing.md tells how to write one."""

import re
from contextlib import chdir

import pytest

import rulesdsl

_MARKER = re.compile(r"# (error|warning): ([\w-]+(?:, [\w-]+)*)")
_TEST = re.compile(r"(?m)^test\b.*(?:\n(?:[ \t#].*)?$)*")


class RulesFile(pytest.File):
    """A rules file as one test, so that it is found, named and selected like any other."""

    def collect(self):
        def test(snapshot):
            kept = self.path.with_suffix(".txt")
            if faults := run(self.path):
                snapshot(rendered(faults), kept)
            else:
                assert not kept.exists(), f"there are no faults now, so delete {kept}"

        yield pytest.Function.from_parent(self, name=self.path.stem, callobj=test)


def markers(text):
    """The line, severity and code of each fault that the comments name."""
    return sorted(
        (number, severity, code)
        for number, line in enumerate(text.split("\n"), 1)
        for severity, codes in _MARKER.findall(line)
        for code in codes.split(", ")
    )


def rendered(faults):
    return "\n\n".join(map(str, faults)) + "\n"


def run(path):
    """Hold a file to its markers and to its tests, and give the faults that were found."""
    text = path.read_text("utf-8")
    marked, tests = markers(text), _TEST.findall(text)
    assert marked or tests, f"{path.name} has neither a marker nor a test"
    # From the file's own folder, messages name it without a path.
    with chdir(path.parent):
        faults = rulesdsl.check(path.name)
        found = sorted((each.line, each.severity, each.code) for each in faults)
        assert found == marked, f"the faults are not those marked:\n{rendered(faults)}"
        assert all(each.file == path.name for each in faults), rendered(faults)
        # A test with an error marked in it is there for that error, and cannot be run.
        if any("# error:" not in test for test in tests):
            report = rulesdsl.run_tests(path.name)
            failures = [each for result in report.results for each in result.failures]
            assert report.passed, f"a test failed:\n{rendered(report.faults + failures)}"
            assert len(report.results) == len(tests), "some tests were not run"
    return faults
