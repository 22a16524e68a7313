"""The shipped rules and the examples pass `check`, `test` and `fmt --check`."""

import pytest
from scenes import ROOT


@pytest.mark.parametrize("words", [("check", "--strict"), ("test",), ("fmt", "--check")])
def test_our_own_rules_and_examples(cli, words):
    cli(*words, ROOT / "rules", ROOT / "examples")
