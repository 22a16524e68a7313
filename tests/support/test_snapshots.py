"""The comparison with a snapshot fails when it should."""

import pytest
from snapshots import compare


def test_only_an_update_writes_a_snapshot(tmp_path):
    path = tmp_path / "snapshots/words.txt"
    with pytest.raises(pytest.fail.Exception, match="is missing"):
        compare("old\n", path, update=False, machine_paths=[])
    compare("old\n", path, update=True, machine_paths=[])
    compare("old\n", path, update=False, machine_paths=[])
    with pytest.raises(pytest.fail.Exception, match=r"-old\n\+new"):
        compare("new\n", path, update=False, machine_paths=[])
    assert path.read_text() == "old\n"


@pytest.mark.parametrize("text", ["in /home/al/a.rules", "row 62 (statis-pro/steals.rules:15)"])
def test_what_would_change_for_no_reason_is_refused(tmp_path, text):
    with pytest.raises(pytest.fail.Exception, match="may not hold"):
        compare(text, tmp_path / "words.txt", update=True, machine_paths=["/home/al"])
