"""Loading a problem's own programs. They are trusted, so their links are followed."""

import itertools
import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError
from judge.files import paths
from judge.languages import FOR_OWN_PROGRAMS
from judge.model.problem import Admission
from judge.model.program import Language, Program
from judge.programs.assembly import MAX_BYTES, MAX_FILES, TOO_LARGE, Unusable, from_files
from judge.programs.fitting import as_submitted, fitted
from judge.programs.libraries import with_imports

_INTERPRETER_NAMES = r"python[\d.]*|bash|sh|node"


def files_of(path: Path) -> dict[str, bytes]:
    """The files of a program that is a file or a folder. Raises InputError if it is missing or too large."""
    if not (os.path.isfile(path) or os.path.isdir(path)):
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        found = {path.name: path}
    else:
        listed = itertools.islice(paths.own_files_under(path), MAX_FILES + 1)
        found = {file.relative_to(path).as_posix(): file for file in listed}
    if len(found) > MAX_FILES or sum(file.stat().st_size for file in found.values()) > MAX_BYTES:
        raise InputError(f"{path}: {TOO_LARGE}")
    return {name: file.read_bytes() for name, file in found.items()}


def load_own(path: Path, languages: Sequence[Language], library: Sequence[Path] = ()) -> Program:
    """The program at a path, with what it imports from beside it and from `library`. It may be defective."""
    name = os.path.basename(os.path.abspath(path))
    program = from_files(files_of(path), (*languages, *FOR_OWN_PROGRAMS), name=name, path=str(path))
    return with_imports(program, [path.parent, *library])


def load_solution(path: Path, rules: Admission, library: Sequence[Path]) -> Program:
    """As `load_own`, for a solution or a reference: its files get the names that a submission's would."""
    name = os.path.basename(os.path.abspath(path))
    try:
        files, entry = as_submitted(files_of(path), "", rules)
    except Unusable as reason:
        return Program.defective(str(reason), name=name, path=str(path))
    program = from_files(files, (*rules.languages, *FOR_OWN_PROGRAMS), name=name, path=str(path), entry=entry)
    lent = [name for driver in rules.drivers for name, _ in driver.files]
    return with_imports(program, [path.parent, *library], never=lent)


def reference_from(command: str | Sequence[str], base: Path, rules: Admission, library: Sequence[Path]) -> Program:
    """As `from_command`, for a reference."""
    path, *args = command_words(command, base)
    program = fitted(load_solution(base / path, rules, library), rules)
    if program.defect:
        raise InputError(f"{base / path}: {program.defect}")
    return replace(program, args=tuple(args))


def command_words(command: str | Sequence[str], base: Path) -> list[str]:
    """A program's path relative to `base`, then its arguments. Raises InputError if there is no path."""
    if not isinstance(command, str):
        given = list(command)
    elif command and os.path.exists(base / command):
        given = [command]
    else:
        try:
            given = shlex.split(command)
        except ValueError as error:
            raise InputError(f"cannot read the command {command!r}: {error}") from None
    if len(given) > 1 and re.fullmatch(_INTERPRETER_NAMES, given[0]):
        del given[0]  # the language table says how to run it
    if not given:
        raise InputError("expected the path of a program, then any arguments")
    return given


def from_command(
    command: str | Sequence[str], base: Path, languages: Sequence[Language], library: Sequence[Path] = ()
) -> Program:
    """The program that a command names, with its arguments. Raises InputError if it is none."""
    path, *args = command_words(command, base)
    program = load_own(base / path, languages, library)
    if program.defect:
        raise InputError(f"{base / path}: {program.defect}")
    return replace(program, args=tuple(args))
