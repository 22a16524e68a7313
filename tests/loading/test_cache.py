"""The cache of parsed files saves time and changes no answer."""

import subprocess
import sys

import rulesdsl


def test_the_cache_is_never_stale_and_survives_damage(write, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESDSL_CACHE", str(tmp_path / "cache"))
    for word in ("one", "two", "one"):
        assert rulesdsl.load(write("a.rules", f"chart c\n  result {word}\n")).roll().result == word
    entries = list((tmp_path / "cache").iterdir())
    assert len(entries) == 2
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"one", b"bad"))
    assert rulesdsl.load("a.rules").roll().result == "one"
    monkeypatch.setenv("RULESDSL_CACHE", write("not-a-folder", ""))
    assert rulesdsl.load("a.rules").roll().result == "one"


def test_a_second_run_imports_no_parser():
    code = (
        "import sys, rulesdsl; rulesdsl.load('replay')\n"
        "print(sorted({'lark', 'jsonschema', 'jsonschema_rs', 'yaml'} & set(sys.modules)))"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2)]
    assert outputs[1] == "[]\n"
