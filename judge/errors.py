"""The failures that the judge reports without a traceback."""

from collections.abc import Iterable


class InputError(Exception):
    """Bad usage, configuration or input. The message names the file and the cause."""


class JudgeError(Exception):
    """The judge, or one of a problem's own programs, failed. Never a solution's fault."""


class CompileError(Exception):
    """A program's source does not build. The message is the compiler's."""


def suggestion(given: str, known: Iterable[str]) -> str:
    """What to say after "unknown name": the nearest known one, or else a list."""
    import difflib

    names = {name.lower(): name for name in known}
    if nearest := difflib.get_close_matches(given.lower(), names, 1):
        return f"did you mean {names[nearest[0]]}?"
    listed = ", ".join(list(names.values())[:25]) + (", ..." if len(names) > 25 else "")
    return f"expected one of: {listed}" if names else "there are none"
