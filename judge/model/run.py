"""What goes into one run of a program, and what comes out."""

from __future__ import annotations

import signal
from enum import StrEnum

from msgspec import Struct

from judge.files import content
from judge.files.content import Data
from judge.model.units import MIB

DEFAULT_OUTPUT = 64 * MIB
ENDING_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
"""Those that people and the kernel end a process with."""


class Limits(Struct, frozen=True, kw_only=True):
    """What one run may use: CPU seconds, and bytes."""

    time_s: float = 2.0
    memory: int = 256 * MIB
    output: int | None = None
    """None allows DEFAULT_OUTPUT, or twice the answer where that is more."""
    scratch: int = 0


OWN_LIMITS = Limits(time_s=20.0, memory=2048 * MIB, output=1024 * MIB)
"""The default for a problem's own programs."""


class Invocation(Struct, frozen=True, kw_only=True):
    """All that a run is given. Solutions, references and validators get a case in this one form."""

    stdin: Data = b""
    args: tuple[str, ...] = ()
    """They follow the program's own."""
    files: tuple[tuple[str, Data], ...] = ()
    """Laid in the working folder."""
    seed: int | None = None
    """For Python's `random` module, if the program uses it."""

    def key(self) -> str:
        """Changes when anything that a program could notice does."""
        files = [(name, content.identity(data)) for name, data in self.files]
        return content.key(content.identity(self.stdin), self.args, files, self.seed)


class Stop(StrEnum):
    """Why the judge ended a process."""

    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    SCRATCH = "scratch"
    THREADS = "threads"
    ASKED = "asked"
    """Its result was no longer wanted."""
    ALLOCATION = "allocation"
    """It asked at once for more memory than the machine has."""


class Run(Struct, frozen=True, kw_only=True):
    """How a process ended and what it used."""

    status: int
    """The exit code, or minus the signal."""
    stopped: Stop | None
    cpu_s: float
    wall_s: float
    memory: int
    stdout: Data
    stderr: str
    """Its end, for people to read."""
    whole_stderr: Data = b""
    """Kept only for a problem's own programs."""

    @property
    def interrupted(self) -> bool:
        """Whether it ended as a kill from outside would end it. Shells and the JVM exit with 128 plus the signal."""
        return not self.stopped and (-self.status in ENDING_SIGNALS or self.status - 128 in ENDING_SIGNALS)

    @property
    def ending(self) -> str:
        """Its status in words."""
        if self.status >= 0:
            return f"exited with code {self.status}"
        return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"
