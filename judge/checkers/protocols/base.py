"""What a protocol must provide."""

import contextlib
import math
from abc import ABC, abstractmethod

from judge.files.content import Data
from judge.model.checking import Judgement
from judge.model.run import Run

NEXT_PASS = "feedback/nextpass.in"
"""Where on the desk a checker leaves the input of another pass."""


class Breach(Exception):
    """A checker broke its protocol. The message goes on from "the checker NAME"."""


class CheckerProtocol(ABC):
    """The desk is a folder with the files `input` and `answer`, and an empty folder `feedback`."""

    hands_on = False
    """Whether an interactor writes `output` on the desk, for checkers to judge."""

    @abstractmethod
    def arguments(self, desk: str) -> tuple[str, ...]:
        """They come before the program's own."""

    @abstractmethod
    def present(self, output: Data, desk: str) -> Data:
        """Put the solution's output where a checker expects it. Returns the checker's stdin."""

    @abstractmethod
    def judgement(self, run: Run, desk: str) -> Judgement | None:
        """What a program that has exited says; None if it crashed. May raise Breach."""

    def as_icpc(self, command: str, args: str, *, interactive: bool) -> str | None:
        """Shell code that does the program's work under the icpc protocol, for an export; None if there is none.

        `command` starts the program, and `args` are its own. The code leaves the exit code in `$status`.
        """
        return None


def as_number(text: str) -> float:
    """Raises Breach unless it is a finite number."""
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    raise Breach(f"gave {text!r} where a number is needed")


def as_share(text: str) -> float:
    """Raises Breach unless it is a number from 0 to 1."""
    if not 0 <= (score := as_number(text)) <= 1:
        raise Breach(f"gave the score {text}, which is not between 0 and 1")
    return score
