"""Timing things turn about, so that a busy machine slows them all alike."""

import os
import subprocess
import sys
import time
from statistics import median

COMMAND = [os.path.join(os.path.dirname(sys.executable), "rulesdsl")]


def interleaved(rounds, **jobs):
    """Each job's median seconds."""
    times = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: median(each) for name, each in times.items()}


def process(words, **environment):
    """A job that runs a command, and gives its peak memory in MB."""

    def job():
        child = subprocess.Popen(words, stdout=subprocess.DEVNULL, env=os.environ | environment)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = status
        assert status == 0, words
        return usage.ru_maxrss / 1024

    return job


def spell(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def report(work, ours, peer, theirs):
    print(
        f"| {work} | {spell(ours)} | {peer} | {spell(theirs)} | {ours / theirs:.2f} |", flush=True
    )
