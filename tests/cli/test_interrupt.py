"""Ctrl-C stops a long command and its workers."""

import os
import signal
import subprocess
import sys
import time

import pytest


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_stops_cleanly():
    words = [
        sys.executable,
        "-m",
        "rulesdsl",
        "simulate",
        "statis-pro",
        "--games=9999999",
        "--jobs=2",
    ]
    child = subprocess.Popen(
        words,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    time.sleep(5)
    os.killpg(child.pid, signal.SIGINT)
    assert (child.communicate(timeout=60)[1].strip(), child.returncode) == ("Stopped.", 130)
