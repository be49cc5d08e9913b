"""Shell scripts. They start processes, so only a problem's own programs may be written in them."""

import codecs
import shlex

from msgspec.structs import replace

from judge.languages.conventions import Conventions, Portable
from judge.languages.executable import is_binary
from judge.languages.toolchain import Built
from judge.model.program import Language, Program
from judge.model.run import Limits
from judge.sandbox.interface import Command

SHELL = Language(
    name="shell", family="shell", suffixes=(".sh",), tool="bash", run=("{tool}", "{entry}"), install="install bash"
)


class Shell(Conventions):
    """A script may run any of the system's tools."""

    rows = (SHELL,)
    interpreters = ((b"sh", "shell"),)
    starts_processes = True

    def as_required(self, program: Program, name: str, source: bytes) -> tuple[str, bytes]:
        """With Unix line ends, and no byte-order mark."""
        if is_binary(source):
            return name, source
        return name, source.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")

    def run_command(self, built: Built, limits: Limits) -> Command:
        """It gets what a compiler gets."""
        command = super().run_command(built, limits)
        return replace(command, runtime=(*command.runtime, *built.toolchain.build_tools), forks=True)

    def portable(self, program: Program) -> Portable:
        """By the system's bash."""
        return Portable(run=f'bash "$here"/{shlex.quote(program.entry)}')


CONVENTIONS = Shell()
