"""The command line."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from cybridge.cli.parser import build_parser
from cybridge.errors import CybridgeError
from cybridge.wording import flag, respell


def program() -> int:
    """`main` as a whole process, in which looking for reference cycles would take a tenth of the time."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 when it worked, 2 after an error that names its cause, and 130 after Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe on Windows has no code for most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    given = vars(build_parser().parse_args(argv))
    if "threads" in given:  # Apple's Accelerate takes a limit only in this way, and only before numpy is loaded.
        os.environ["VECLIB_MAXIMUM_THREADS"] = given["threads"]
    try:
        if argv is None:
            from cybridge.cli.head_start import get_ready

            get_ready(given)
        from cybridge.cli.commands import COMMANDS
        from cybridge.cli.terminal import in_terminal

        with in_terminal(given.pop("quiet", False), flags=True):
            COMMANDS[given["command"]](given)
        sys.stdout.flush()
    except CybridgeError as error:
        print(f"Error: {respell(str(error), flag)}", file=sys.stderr)
        return 2
    except MemoryError:
        print("Error: the memory ran out. Keep fewer genes (--top), or use a larger machine.", file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    return 0
