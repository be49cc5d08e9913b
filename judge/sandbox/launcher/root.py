"""The root process: forks a launcher for each channel that the judge hands it."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import os
import sys

from judge.sandbox.launcher import script, wire
from judge.sandbox.launcher.serve import serve

CONTROL = 3


def main(work_folder: str) -> None:
    """Returns only in a child whose script needs the interpreter's full shutdown."""
    script.forget_launcher_modules()
    _signal.signal(_signal.SIGCHLD, _signal.SIG_IGN)
    control = _socket.socket(fileno=CONTROL)
    os.closerange(CONTROL + 1, max(map(int, os.listdir("/dev/fd"))) + 1)
    while True:
        try:
            _, [descriptor] = wire.receive(control)
            wire.send(control, None)  # macOS can lose a socket that its sender closes before it has arrived
        except (EOFError, BrokenPipeError):
            _finish(work_folder)
        if os.fork() == 0:
            control.close()
            serve(descriptor)
            return
        os.close(descriptor)


def _finish(work_folder: str) -> None:
    """Clear up here rather than in the judge, which may have been killed."""
    try:
        os.wait()  # with SIGCHLD ignored, this waits for every launcher
    except ChildProcessError:
        if os.path.exists(work_folder):
            _remove(work_folder)
    sys.stderr.flush()
    os._exit(0)


def _remove(folder: str) -> None:
    try:
        os.rmdir(folder)
    except OSError:
        import shutil  # noqa: PLC0415 (no child should inherit it)

        shutil.rmtree(folder, ignore_errors=True)
