"""One test of a solution, before and after it is complete."""

from __future__ import annotations

from msgspec import Struct

from judge.files.content import Data, File
from judge.model.checking import Checking
from judge.model.program import Program
from judge.model.run import Invocation


class Validator(Struct, frozen=True, kw_only=True):
    """A program that says whether an input is valid."""

    program: Program
    valid_status: int = 0


class Draft(Struct, frozen=True, kw_only=True):
    """A case as a format finds it. It is not validated yet, and may lack its answer."""

    name: str
    group: str
    invocation: Invocation
    answer: Data | None = None
    hidden: bool = False
    description: str = ""
    hint: str = ""
    defect: str = ""
    checking: Checking | None = None
    """None for the problem's."""
    validators: tuple[Validator, ...] = ()
    """Its own, which only `verify` runs."""

    @property
    def label(self) -> str:
        """The path of its input if it has one, or else its name."""
        return self.invocation.stdin.path if isinstance(self.invocation.stdin, File) else self.name


class Case(Struct, frozen=True, kw_only=True):
    """A case that is ready to be run."""

    name: str
    group: str
    invocation: Invocation
    answer: Data
    checking: Checking
    hidden: bool = False
    description: str = ""
    hint: str = ""
    """For whoever fails it."""
    defect: str = ""
    """Why no solution can be judged on it, if none can."""

    @property
    def input(self) -> Data:
        """What a solution gets on stdin."""
        return self.invocation.stdin
