"""The `hanoi` command."""

import signal
import sys

from . import _engine


def main() -> int:
    # Python's own handler would run only after the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.main(["hanoi", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
