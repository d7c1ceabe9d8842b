"""The `sumsmith` command, and `python -m sumsmith`."""

import signal
import sys

from ._native import run_command


def main() -> None:
    # The command has its own handling of Ctrl-C, which prints the best answer so far.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(sys.argv))


if __name__ == "__main__":
    main()
