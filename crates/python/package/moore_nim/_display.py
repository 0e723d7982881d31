"""Progress and warnings, while work runs."""

import os
import sys
import time
import warnings

from ._options import Progress

_DELAY = 0.5
_BAR = 30


class Display:
    """Shows one call's progress on standard error, and takes it away at the end.

    The native module makes one for any work that it does not finish at once.
    """

    def __init__(self, progress: Progress) -> None:
        if progress is None:
            progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._progress = progress
        self._start = time.monotonic()
        self._line = ""
        self._warnings: list[str] = []

    def close(self) -> None:
        """Take the progress away, and give the warnings."""
        self._clear()
        for warning in dict.fromkeys(self._warnings):
            warnings.warn(warning, stacklevel=_depth_of_caller())

    def progress(self, done: int, total: int) -> None:
        """Take the latest figures."""
        elapsed = time.monotonic() - self._start
        if callable(self._progress):
            self._progress(done, total)
        elif self._progress and elapsed > _DELAY:
            line = f"{elapsed:.0f} s gone"
            if done < total:
                line = f"[{'#' * (_BAR * done // total):{_BAR}}] {100 * done // total}%  {line}"
            if line != self._line:
                print(f"\r{line:{len(self._line)}}", end="", file=sys.stderr, flush=True)
                self._line = line

    def warn(self, warning: str) -> None:
        """Keep a warning for the end."""
        self._warnings.append(warning)

    def say(self, line: str) -> None:
        """Print a note on the work."""
        self._clear()
        print(line, file=sys.stderr)

    def _clear(self) -> None:
        if self._line:
            print("\r" + " " * len(self._line), end="\r", file=sys.stderr, flush=True)
            self._line = ""


def _depth_of_caller() -> int:
    """The stack level of the first frame outside this package."""
    package = os.path.dirname(__file__)
    frame = sys._getframe(1)
    depth = 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == package:
        frame = frame.f_back
        depth += 1
    return depth
