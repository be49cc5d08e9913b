"""What the rest of the judge says to a sandbox, and what a sandbox must provide."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from judge.files.content import Data
from judge.model.run import Limits

if TYPE_CHECKING:
    from judge.sandbox.launcher.wire import Confinement, Script


class Command(Struct, frozen=True, kw_only=True):
    """What to start, and which files it needs."""

    argv: tuple[str, ...]
    folder: str
    """Its working folder."""
    runtime: tuple[str, ...]
    """What it may read, less any secret inside."""
    own: tuple[str, ...]
    """What it may read whole."""
    writable: tuple[str, ...] = ()
    """The first is its home, and counts towards the scratch limit."""
    environment: tuple[tuple[str, str], ...] = ()
    forks: bool = False
    """It may start any number of processes."""
    processes: int = 1
    """Otherwise, how many it may have at once."""
    script: Script | None = None
    """If given, argv[0] is a Python file, to be run in a fork of `interpreter`."""
    interpreter: str = sys.executable


class Policy(Struct, frozen=True, kw_only=True, cache_hash=True):
    """How far a program is trusted, and when it is stopped."""

    limits: Limits
    cpu_s: float
    """When to stop it, which may be later than its limit."""
    wall_s: float
    trusted: bool = False
    """It is the problem's own or the judge's. It needs no stat guard, and all its stderr is kept."""
    uses_desk: bool = False
    """It may read and write its worker's desk."""
    visits: bool = False
    """It works in the folder of the solution that its worker is running."""
    trap_allocation: bool = False
    """Asking for more memory than the machine has ends it, so that the cause is known."""
    has_laps: bool = False
    """Its limits may be given to it anew, any number of times."""
    talks: bool = False
    """It has an interactor. `wall_s` then applies to each wait for it, not to the whole run."""


class Sandbox(ABC):
    """One way of holding programs."""

    confines: bool

    @abstractmethod
    def require(self) -> None:
        """Raise NoSandbox unless it works on this machine."""

    @abstractmethod
    def rules_for(self, command: Command, policy: Policy, secrets: frozenset[str]) -> Confinement | None:
        """What a launcher must apply, so that its children read none of the real paths in `secrets`."""

    @abstractmethod
    def open_input(self, data: Data, new_path: Callable[[], str]) -> int:
        """A descriptor of a private copy that can be mapped, sought and reopened, and hides the case's path."""
