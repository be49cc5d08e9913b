"""Noting which lines of a program run. They are printed on stderr at exit, each as `ran LINE FILE`."""

from __future__ import annotations

import atexit
import os
import sys
import threading
from types import FrameType
from typing import Any

_reached: set[tuple[str, int]] = set()


def _on_line(frame: FrameType, event: str, argument: object) -> Any:
    _reached.add((frame.f_code.co_filename, frame.f_lineno))
    return _on_line


def start() -> None:
    """Trace the files in the working folder."""
    folder = os.getcwd()

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        name = frame.f_code.co_filename
        return _on_line if name.startswith(folder) or not name.startswith(("/", "<")) else None

    @atexit.register
    def print_lines() -> None:
        with open(2, "w", closefd=False) as stderr:
            stderr.writelines(f"\nran {line} {os.path.relpath(name, folder)}\n" for name, line in set(_reached))

    threading.settrace(on_call)
    sys.settrace(on_call)
