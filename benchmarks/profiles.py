"""Where the time goes, by sampling: tracing would charge short functions for its own cost."""

import os
import signal
import sys
import time
from collections import Counter

import rulesdsl

# Each sample is laid to the first of these that its file and function's name begin with.
STAGES = {
    "the new state and events": (
        "engine/plays",
        "engine/run.py unshared",
        "baseball/field.py Field.new_state",
        "baseball/field.py Field.move_players",
        "baseball/field.py Field.public_events",
        "baseball/telling",
    ),
    "checking the input, and starting a play": (
        "loading/",
        "engine/charts",
        "engine/feeds",
        "engine/run.py Run.__init__",
        "baseball/field.py Field.begin",
    ),
    "splitting dice, and adding up paths": (
        "engine/explorer",
        "engine/unknowns",
        "engine/weights",
        "engine/odds",
    ),
    "moving runners, and settling them": ("baseball/",),
    "the chart's own steps": ("",),
}
_PACKAGE = os.path.dirname(rulesdsl.__file__)


def _stage(frame):
    while frame and not frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    if frame is None:
        return None
    name = f"{frame.f_code.co_filename[len(_PACKAGE) + 1 :]} {frame.f_code.co_qualname}"
    return next(stage for stage, starts in STAGES.items() if name.startswith(starts))


def shares(job, seconds=5):
    """Each stage's share of the time that `job` spends in rulesdsl."""
    samples = Counter()
    signal.signal(signal.SIGALRM, lambda _, frame: samples.update([_stage(frame)]))
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        job()
    signal.setitimer(signal.ITIMER_REAL, 0)
    del samples[None]
    return {stage: samples[stage] / samples.total() for stage in STAGES}


def calls(job):
    """How many Python functions `job` calls."""
    events = Counter()
    sys.setprofile(lambda frame, event, _: events.update([event]))
    job()
    sys.setprofile(None)
    return events["call"] - 1
