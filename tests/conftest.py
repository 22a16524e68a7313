import os
import threading

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import rulesdsl
from rulesdsl.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
        result = CliRunner().invoke(main, [*map(str, words)], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return cli


@pytest.fixture
def folder(tmp_path):
    """An empty folder for the workbench to serve."""
    (tmp_path / "league").mkdir()
    return tmp_path / "league"


@pytest.fixture
def server(folder):
    """The workbench, serving `folder` on a free port of this machine."""
    server = rulesdsl.serve(folder)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()
