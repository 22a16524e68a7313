"""The fixtures that all tests share, and the collecting of tests that are `.rules` files."""

import gc
import os
import shlex
import threading

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from rules_files import RulesFile
from scenes import ROOT
from snapshots import compare

import rulesdsl
from rulesdsl.cli import main

# Rules are made of many small objects, and collecting seldom saves a tenth of the time.
gc.set_threshold(50_000, 20, 100)
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--update-snapshots", action="store_true", help="rewrite the snapshots of the tests run"
    )


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".rules" and file_path.parent.name == "rules":
        return RulesFile.from_parent(parent, path=file_path)
    return None


@pytest.fixture
def snapshot(request, tmp_path_factory):
    """Compare text with a committed file, whose path is from the test's own folder."""

    def snapshot(text, path):
        compare(
            text,
            request.path.parent / path,
            update=request.config.getoption("--update-snapshots"),
            machine_paths=[f"{ROOT}{os.sep}", tmp_path_factory.getbasetemp()],
        )

    return snapshot


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    os.environ["RULESDSL_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def statis(private_cache):
    return rulesdsl.load("statis-pro", layers=["fly-advance", "left-right", "second-edition"])


@pytest.fixture(scope="session")
def replay(private_cache):
    return rulesdsl.load("replay", layers=["relievers"], season="1955")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in a new, current folder, and give its name back."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def rules(write):
    """Load rules from their text."""
    return lambda text, **options: rulesdsl.load(write("own.rules", text), **options)


@pytest.fixture
def house(write):
    """Load Statis Pro with one layer for each text, named one, two and three."""

    def house(*texts, game="statis-pro", layers=(), **options):
        paths = [
            write(f"{name}.rules", f"layer {name} for {game}\n{text}")
            for name, text in zip(("one", "two", "three"), texts, strict=False)
        ]
        return rulesdsl.load(game, layers=[*layers, *paths], **options)

    return house


@pytest.fixture
def cli():
    def cli(*words, input=None, status=0):
        result = CliRunner().invoke(
            main, [*map(str, words)], input=input, catch_exceptions=False, prog_name="rulesdsl"
        )
        assert result.exit_code == status, result.output
        return result

    return cli


@pytest.fixture
def transcript(cli):
    """Run commands, and give each with what it printed. `!` starts a line of standard error."""

    def transcript(*commands, status=0):
        shown = []
        for command in commands:
            result = cli(*shlex.split(command), status=status)
            messages = "".join(f"! {line}".rstrip() + "\n" for line in result.stderr.splitlines())
            shown.append(f"$ rulesdsl {command}\n{result.stdout}{messages}")
        return "\n".join(shown)

    return transcript


@pytest.fixture
def folder(tmp_path):
    """An empty folder for the workbench to serve."""
    (tmp_path / "league").mkdir()
    return tmp_path / "league"


@pytest.fixture
def server(folder):
    """The workbench, serving `folder` on a free port of this machine."""
    server = rulesdsl.serve(folder)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    yield server
    server.shutdown()
