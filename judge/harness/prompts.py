"""`prompts: ignore`"""

from __future__ import annotations

import builtins

_read_line = builtins.input
_MARK = "_ended_input"


def _unprompted(prompt: object = "", /) -> str:
    try:
        return _read_line()
    except EOFError as error:
        setattr(error, _MARK, True)
        raise


def silence() -> None:
    """Make `input` print nothing."""
    builtins.input = _unprompted


def is_end_of_input(error: BaseException) -> bool:
    """Whether `input` raised it. The program then ends as if it had finished, and its output so far is judged."""
    return hasattr(error, _MARK)
