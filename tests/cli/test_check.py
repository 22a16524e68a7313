"""The exit status of `rulesdsl check`."""

LAYER = "layer mine for statis-pro\n"
GAP = 'chart c\n  roll d6\n    1-2  "a"\n    5-6  "b"\n'


def test_exit_status(cli, write):
    write("mine.rules", LAYER + "rule idle\n  hold\n")
    write("notes.yaml", "outs: 2\n")
    assert "1 file" in cli("check", ".").stdout
    cli("check", ".", "--strict", status=1)
    cli("check", write("gap.rules", GAP), status=1)
