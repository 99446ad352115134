"""The `outflank` command, which is also `python -m outflank`."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's handler would only take note of Ctrl-C, and wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(sys.argv)


if __name__ == "__main__":
    sys.argv[0] = "outflank"
    sys.exit(main())
