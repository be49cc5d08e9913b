"""The entry point: picks the command, and turns failures into messages and exit statuses."""

from __future__ import annotations

import gc
import importlib
import sys

from judge.cli import parser
from judge.errors import InputError, JudgeError

FINE, FOUND, BAD_INPUT, OUR_FAULT, INTERRUPTED = 0, 1, 2, 3, 130
_MODULES = {
    "grading": ("grade", "rank"),
    "cases": ("generate", "add", "solve", "show"),
    "hardening": ("stress", "verify"),
    "setup": ("export", "init", "doctor", "completion"),
}


def main(words: list[str]) -> int:
    arguments = parser.parse(words)
    if arguments.version:
        from importlib.metadata import version

        print("judge", version("judge"))
        return FINE
    from judge.sandbox.roots import Roots

    roots = Roots()
    try:
        roots.root()  # it starts while the rest of the judge loads
        module = next(name for name, commands in _MODULES.items() if arguments.command in commands)
        command = getattr(importlib.import_module(f"judge.cli.{module}"), arguments.command)
        from judge.cli.session import Session

        gc.freeze()
        gc.enable()
        with Session(arguments, roots) as session:
            status: int = command(session)
        return status
    except InputError as error:
        return _complain(error, BAD_INPUT)
    except JudgeError as error:
        return _complain(error, OUR_FAULT)
    except OSError as error:
        named = FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError, FileExistsError
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        return _complain(cause, BAD_INPUT if isinstance(error, named) else OUR_FAULT)
    finally:
        roots.close()


def _complain(cause: object, status: int) -> int:
    from judge.reports.text import block

    print(f"judge: {block(str(cause))}", file=sys.stderr)
    return status


def run() -> None:
    import signal

    gc.disable()  # loading makes no garbage
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = _complain("interrupted", INTERRUPTED)
    except Exception:  # Python's own status for this, 1, would mean that a solution was rejected
        sys.excepthook(*sys.exc_info())
        status = _complain("this is a bug in the judge", OUR_FAULT)
    sys.exit(status)
