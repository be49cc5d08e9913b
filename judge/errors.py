"""The failures that the judge reports without a traceback."""

import difflib
import errno
from collections.abc import Iterable

NEEDS_WSL = "judge does not run on Windows itself. Install WSL (run: wsl --install), and use judge inside it"
NAMES_LISTED = 25
_BAD_PATH = (
    errno.ENOENT,
    errno.EACCES,
    errno.EPERM,
    errno.EISDIR,
    errno.ENOTDIR,
    errno.EEXIST,
    errno.ELOOP,
    errno.ENAMETOOLONG,
)


class InputError(Exception):
    """Bad usage, configuration or input. The message names the file and the cause."""


class CaseError(InputError):
    """A fault in a problem's cases. The message may name or quote a hidden case, so students must not see it."""


class JudgeError(Exception):
    """The judge, or one of a problem's own programs, failed. Never a solution's fault."""


class NoSandbox(JudgeError):
    """This machine cannot confine programs."""


class Hang(JudgeError):
    """A problem's own program ran out of time, so trying it on more cases would take very long."""


class CompileError(Exception):
    """A program's source does not build. The message is the compiler's."""


def error_for(error: OSError) -> InputError | JudgeError:
    """A path that cannot be used is bad input. Any other failure of the system is the judge's."""
    cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return InputError(cause) if error.errno in _BAD_PATH else JudgeError(cause)


def suggestion(given: str, known: Iterable[str]) -> str:
    """What to say after "unknown name": the nearest known one, or else a list."""
    names = {name.lower(): name for name in known}
    if not names:
        return "there are none"
    if nearest := difflib.get_close_matches(given.lower(), names, 1):
        return f"did you mean {names[nearest[0]]}?"
    return f"expected one of: {some_of(names.values(), NAMES_LISTED)}"


def some_of(names: Iterable[str], most: int = 8) -> str:
    """The first few names, for a message."""
    listed = list(names)
    return ", ".join(listed if len(listed) <= most else [*listed[:most], "..."])
