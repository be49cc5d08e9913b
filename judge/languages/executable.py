"""Ready-built binaries, which are known by their first bytes and not by a suffix."""

import sys

from judge.languages.conventions import Conventions
from judge.model.program import Language

EXECUTABLE = Language(name="executable", family="executable", run=("{entry}",))
_ELF, _MACH_O = b"\x7fELF", b"\xcf\xfa\xed\xfe"
_ELF_MACHINE = slice(18, 20)


class Executable(Conventions):
    """There is nothing to build."""

    rows = (EXECUTABLE,)


def is_binary(source: bytes) -> bool:
    """Whether it is machine code for Linux or macOS."""
    return source.startswith((_ELF, _MACH_O))


def is_native(binary: bytes) -> bool:
    """Whether it is for this kind of machine."""
    if not binary.startswith(_ELF):
        return sys.platform == "darwin"
    with open(sys.executable, "rb") as own:
        header = own.read(_ELF_MACHINE.stop)
    return header.startswith(_ELF) and binary[_ELF_MACHINE] == header[_ELF_MACHINE]


CONVENTIONS = Executable()
