"""The small rules that the snapshots of commands are made from."""

from pathlib import Path

import pytest


@pytest.fixture
def samples(monkeypatch):
    """Work in the folder of samples, so that their names are printed with no path."""
    monkeypatch.chdir(Path(__file__).parent / "samples")
