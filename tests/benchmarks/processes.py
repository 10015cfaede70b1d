"""Timing whole processes. Nothing heavy is imported here, as a child starts from its parent's peak memory."""

import mmap
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

WIDTH, HEIGHT = 1366, 768


@dataclass
class Run:
    """`processor` is in seconds too, and `peak` in MiB."""

    seconds: float
    processor: float
    peak: float


def module(name, *arguments):
    return [sys.executable, "-m", f"tests.benchmarks.{name}", *map(str, arguments)]


def run(command):
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    with child.stderr:
        said = child.stderr.read()
    used = _ended(child)
    if child.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{said}")
    return Run(time.perf_counter() - began, *used)


def _ended(child):
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


class Screen:
    """An X server's pixels. Watching them times any program alike, installed or not."""

    def __init__(self, pixels):
        self._pixels = pixels

    def launch(self, command, linger=0.0):
        """The time until the program has painted its window, and its memory `linger` seconds later."""
        self._wait_until(lambda: not self._is_painted())
        began = time.perf_counter()
        child = subprocess.Popen(command)
        try:
            self._wait_until(self._is_painted)
            seconds = time.perf_counter() - began
            time.sleep(linger)
        finally:
            child.kill()
        return Run(seconds, *_ended(child))

    def _is_painted(self):
        middle = len(self._pixels) - 4 * (WIDTH * HEIGHT // 2 + WIDTH // 2)
        return any(self._pixels[middle : middle + 3])

    def _wait_until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            if time.monotonic() > deadline:
                raise TimeoutError("the window neither came nor went in a minute")
            time.sleep(0.001)


@contextmanager
def own_screen(folder):
    """Start a black Xvfb, on which every later child opens its windows."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
    with subprocess.Popen([*command, "-br", "-nocursor", "-noreset"], stdout=subprocess.PIPE) as server:
        try:
            os.environ.update(DISPLAY=f":{int(server.stdout.readline())}", QT_QPA_PLATFORM="xcb")
            with Path(folder, "Xvfb_screen0").open("rb") as file:
                yield Screen(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        finally:
            server.terminate()
