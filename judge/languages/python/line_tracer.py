"""Run as a program's entry: runs the real one, argv[1], and prints the lines of its files that ran."""

import atexit
import os
import runpy
import sys
import threading
from types import FrameType
from typing import Any

FOLDER = os.path.dirname(os.path.abspath(__file__))
reached: set[tuple[str, int]] = set()


def on_line(frame: FrameType, event: str, argument: object) -> Any:
    """Note a line that runs."""
    reached.add((frame.f_code.co_filename, frame.f_lineno))
    return on_line


def on_call(frame: FrameType, event: str, argument: object) -> Any:
    """Trace only the program's own files."""
    name = frame.f_code.co_filename
    return on_line if name.startswith(FOLDER) or not name.startswith(("/", "<")) else None


def main() -> None:
    """Discard the program's output, and print the lines at exit."""
    report = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    @atexit.register
    def print_lines() -> None:
        print(*(f"{line} {os.path.relpath(name)}" for name, line in set(reached)), sep="\n", file=report, flush=True)

    del sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    threading.settrace(on_call)
    sys.settrace(on_call)
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
