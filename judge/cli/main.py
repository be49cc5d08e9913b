"""The entry point: picks the command, and turns failures into messages and exit statuses.

It imports little, so that `--help` is quick and a root launcher can start while the command's module loads.
"""

from __future__ import annotations

import gc
import signal
import sys

from judge.cli import commands
from judge.cli.parser import Status
from judge.errors import NEEDS_WSL, InputError, JudgeError, error_for

DISTRIBUTION = "judge-harness"


def main(words: list[str]) -> int:
    """Run a command line, and return its exit status. Bad usage raises SystemExit."""
    if not (words and words[0] in commands.COMMANDS):
        return _without_a_command(words)
    from judge.sandbox.spawner import Spawner  # noqa: PLC0415 (Windows could not load it)

    spawner = Spawner()
    try:
        spawner.root()
        arguments = commands.parse(words[0], words[1:])
        from judge.cli.session import Session  # noqa: PLC0415 (it loads while the root starts)

        gc.freeze()
        gc.enable()
        with Session(arguments, spawner) as session:
            status: int = commands.load(words[0]).run(session)
        return status
    except (InputError, JudgeError, OSError) as failure:
        error = error_for(failure) if isinstance(failure, OSError) else failure
        return _complain(error, Status.BAD_INPUT if isinstance(error, InputError) else Status.OUR_FAULT)
    finally:
        spawner.close()


def _without_a_command(words: list[str]) -> int:
    parser = commands.top_parser()
    if not parser.parse_args(words).version:
        parser.print_help()
        return Status.BAD_INPUT
    from importlib.metadata import version  # noqa: PLC0415 (it is slow to load)

    print("judge", version(DISTRIBUTION))
    return Status.FINE


def _complain(cause: object, status: Status) -> int:
    from judge.reports import text  # noqa: PLC0415 (it is slow to load)

    print(f"judge: {text.block(str(cause))}", file=sys.stderr)
    return status


def run() -> None:
    """The `judge` command."""
    if sys.platform == "win32":
        print(f"judge: {NEEDS_WSL}", file=sys.stderr)
        sys.exit(Status.OUR_FAULT)
    gc.disable()  # loading makes no garbage
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = _complain("interrupted", Status.INTERRUPTED)
    except Exception:  # Python's own status for this, 1, would mean that a solution was rejected
        sys.excepthook(*sys.exc_info())
        status = _complain("this is a bug in the judge", Status.OUR_FAULT)
    sys.exit(status)
