"""The ``moore-nim`` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run this process's command line, and give its exit status."""
    # The command deals with Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["moore-nim", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
