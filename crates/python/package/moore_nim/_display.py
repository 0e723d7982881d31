"""Progress and warnings, while work runs."""

import os
import sys
import time
import warnings
from typing import Self

from ._native import Proof
from ._options import Progress

_DELAY = 0.5
_BAR = 30
_WARNING = "warning: "


class Display:
    """Shows one call's progress on standard error, and takes it away at the end.

    It goes with every call into the native module, so it also carries the game's ``proof``.
    """

    def __init__(self, progress: Progress, proof: Proof | None = None) -> None:
        self.proof = proof or Proof()
        if progress is None:
            progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._progress = progress
        self._start = time.monotonic()
        self._line = ""
        self._warnings: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()
        for warning in self._warnings:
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

    def remark(self, line: str) -> None:
        """Take a line that the command would print to standard error."""
        if line.startswith(_WARNING):
            self._warnings.append(line.removeprefix(_WARNING))
        else:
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
