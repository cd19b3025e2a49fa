"""The `flowvet` program."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would hold Ctrl+C back until the program has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(["flowvet", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
