"""Times the installed Python package beside the command, and prints the page of timings.

python bench/python.py target/release/moore-nim > docs/results/python.md
"""

import math
import os
import platform
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable

import moore_nim as mn
import numpy

RUNS = 15
SOLVES = 5000
MAX = 240
GAME = mn.Game(k=2, m=3)


def seconds(work: Callable[[], object]) -> float:
    """How long one call takes."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def delay_of_an_interrupt() -> float:
    """How long a large count goes on after Ctrl-C."""
    wait = 0.5
    threading.Timer(wait, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.perf_counter()
    try:
        GAME.count(n=5, max=500, progress=False)
    except KeyboardInterrupt:
        return time.perf_counter() - start - wait
    raise RuntimeError("the count was not interrupted")


def check_a_function() -> None:
    """Score a rule that is written in Python."""
    GAME.check(lambda x: x[0] % 4 == 0, n=4, max=60, progress=False)


def row(name: str, figures: list[float], unit: str) -> str:
    """A line of the table."""
    median = statistics.median(figures)
    return f"| {name} | {median:.3g}{unit} | {min(figures):.3g} to {max(figures):.3g} |"


def main(program: str) -> None:
    """Print the page."""
    line = [program, *f"count -k 2 -m 3 -n 5 --max {MAX} --threads 1".split()]
    million = numpy.random.default_rng(1).integers(0, 30, (10**6, 4))
    command = []
    python = []
    solves = []
    arrays = []
    frames = []
    functions = []
    delays = []
    for _ in range(RUNS):
        command.append(seconds(lambda: subprocess.run(line, check=True, capture_output=True)))
        python.append(seconds(lambda: GAME.count(n=5, max=MAX, threads=1, progress=False)))
        batch = seconds(lambda: [GAME.solve([1, 1, 2, 4]).outcome for _ in range(SOLVES)])
        solves.append(batch / SOLVES * 1e6)
        arrays.append(seconds(lambda: GAME.solve_many(million, threads=1, progress=False)) * 1e3)
        frames.append(seconds(lambda: GAME.list(n=4, max=122, progress=False).to_pandas()))
        functions.append(seconds(check_a_function) / math.comb(64, 4) * 1e9)
        delays.append(delay_of_an_interrupt())
    ratios = [ours / theirs for ours, theirs in zip(python, command, strict=True)]
    lines = [
        "# Speed from Python",
        "",
        f"Made by `bench/python.py`: {RUNS} alternating runs at `k = 2, m = 3`, with Python "
        f"{platform.python_version()} on {os.cpu_count()} cores of {platform.machine()}.",
        "",
        "| Work | Median | Range |",
        "|---|--:|--:|",
        row(f"`count -n 5 --max {MAX}` on one thread, by the command", command, " s"),
        row("the same from Python", python, " s"),
        row("Python's time over the command's, run by run", ratios, ""),
        row("`solve([1, 1, 2, 4]).outcome`", solves, " µs"),
        row(
            "`solve_many`, for each of 10^6 rows of four heaps below 30; one thread", arrays, " ns"
        ),
        row("`list(n=4, max=122).to_pandas()`, ten million rows", frames, " s"),
        row("`check(lambda x: x[0] % 4 == 0, n=4, max=60)`, for each position", functions, " ns"),
        row("from Ctrl-C to `KeyboardInterrupt`, in a large count", delays, " s"),
    ]
    print("\n".join(lines))


if __name__ == "__main__":
    main(sys.argv[1])
