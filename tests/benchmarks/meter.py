"""What an action costs the window."""

import resource
import time
from collections import deque
from dataclasses import dataclass

from PySide6.QtCore import QEventLoop, Qt, QTimer


@dataclass
class Cost:
    """`stall` is the longest turn of the event loop, waits for other threads included.

    `own` is the most processor time that the UI thread itself took in one turn. All are in seconds.
    `peak` is the most memory that the process has held so far, in MiB.
    """

    seconds: float = 0.0
    stall: float = 0.0
    own: float = 0.0
    peak: float = 0.0

    def __str__(self):
        return f"{self.seconds * 1000:7,.0f} ms, stall {self.stall * 1000:.0f}, own {self.own * 1000:.0f}"


def measure(steps, finished, clock=time.perf_counter):
    """Take one step to a turn of the event loop, and turn on until `finished()` and the screen is painted."""
    cost, steps, loop, faults = Cost(), deque(steps), QEventLoop(), []
    began, last, was_finished = clock(), (clock(), time.thread_time()), False

    def turn():
        nonlocal last, was_finished
        now = clock(), time.thread_time()
        cost.stall, cost.own = max(cost.stall, now[0] - last[0]), max(cost.own, now[1] - last[1])
        last = now
        try:
            if steps:
                steps.popleft()()
            elif was_finished and finished():
                loop.quit()
            else:
                was_finished = finished()
        except Exception as fault:
            faults.append(fault)
            loop.quit()

    pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(turn)
    pulse.start()
    QTimer.singleShot(0, pulse, turn)
    loop.exec()
    pulse.stop()
    if faults:
        raise faults[0]
    cost.seconds, cost.peak = clock() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return cost


def idle(session):
    return lambda: not session.jobs.running
