"""A package's programs: validators, graders, included files and submissions."""

from __future__ import annotations

import re
from pathlib import Path

from judge.errors import InputError
from judge.formats.icpc.settings import Metadata
from judge.languages.table import SHELL, language_of
from judge.model import Files, Language, Program
from judge.programs import assembly as programs

LANGUAGE_CODES = {
    "python3": ("python", "pypy"),
    "python3numpy": ("python",),
    "cppgmp": ("cpp",),
    "cgmp": ("c",),
    "javaalgs4": ("java",),
}
"""Where the format's name for a language is not ours."""
_SCRIPTED = SHELL._replace(name="build script", run=("{tool}", "-c", '"$0" "$@"', "{entry}"))


def our_names(code: str) -> tuple[str, ...]:
    return LANGUAGE_CODES.get(code, (code,))


def members(folder: Path) -> list[Path]:
    listed = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in listed if not (programs.is_litter(path.name) or path.name.startswith("-"))]


def files_of(path: Path, metadata: Metadata) -> dict[str, bytes]:
    files = programs.read_files(path, follow_links=True)
    if files is None:
        raise InputError(f"{path}: {programs.TOO_LARGE}")
    return {name: metadata.with_constants(source) for name, source in files.items()}


def tool(path: Path, metadata: Metadata, languages: tuple[Language, ...]) -> Program:
    """A validator or grader. Defective if its language is not one of ours."""
    files = files_of(path, metadata)
    if path.is_dir() and files.keys() & {"build", "run"}:
        language = _SCRIPTED._replace(build=("{tool}", "-c", "./build") if "build" in files else ())
        return programs.assemble(path.name, language, "run", files, str(path))
    return programs.with_library(submission(path, path.name, files, (*languages, SHELL)), [path.parent])


def submission(
    path: Path, name: str, files: dict[str, bytes], languages: tuple[Language, ...], entry: str = ""
) -> Program:
    program = programs.from_files(name, files, languages, str(path), entry)
    sources = sorted(file for file in files if language_of(file, languages))
    if program.defect and len({language_of(file, languages) for file in sources}) == 1:
        # The format names no entry here, so take the file that defines a main, or else the first.
        entry = next((file for file in sources if re.search(rb"\bmain\s*\(", files[file])), sources[0])
        program = programs.from_files(name, files, languages, str(path), entry)
    if program.language.family == "python" and b"python2" in files[program.entry].partition(b"\n")[0]:
        return programs.defective(name, "Python 2 is not supported", str(path))
    return program


def included(root: Path, metadata: Metadata) -> tuple[tuple[str, Files], ...]:
    return tuple(
        (name, tuple(files_of(folder, metadata).items()))
        for folder in members(root / "include")
        if folder.is_dir()
        for name in our_names(folder.name)
    )
