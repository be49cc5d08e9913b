"""A package's programs: validators, graders, included files and submissions."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.files import paths
from judge.formats.icpc.settings import Metadata
from judge.languages import FOR_OWN_PROGRAMS
from judge.languages.conventions import language_of
from judge.languages.shell import SHELL
from judge.model.program import Files, Language, Program
from judge.programs import own
from judge.programs.assembly import from_files
from judge.programs.libraries import with_imports

LANGUAGE_CODES = {
    "python3": ("python", "pypy"),
    "python3numpy": ("python",),
    "cppgmp": ("cpp",),
    "cgmp": ("c",),
    "javaalgs4": ("java",),
}
"""Where the format's name for a language is not ours."""
_SCRIPTED = replace(SHELL, name="build script", run=("{tool}", "-c", '"$0" "$@"', "{entry}"))


def our_names(code: str) -> tuple[str, ...]:
    """The languages that one of the format's codes stands for."""
    return LANGUAGE_CODES.get(code, (code,))


def members(folder: Path) -> list[Path]:
    """What a folder holds, in order, less what the format ignores. Empty if it is no folder."""
    listed = sorted(folder.iterdir()) if os.path.isdir(folder) else []
    return [path for path in listed if not (paths.is_litter(path.name) or path.name.startswith("-"))]


def source_files(path: Path, metadata: Metadata) -> dict[str, bytes]:
    """The files of a program, with constants filled in."""
    return {name: metadata.with_constants(source) for name, source in own.files_of(path).items()}


def tool(path: Path, metadata: Metadata, languages: Sequence[Language]) -> Program:
    """A validator or grader. Defective if its language is not one of ours."""
    files = source_files(path, metadata)
    if path.is_dir() and files.keys() & {"build", "run"}:
        language = replace(_SCRIPTED, build=("{tool}", "-c", "./build") if "build" in files else ())
        return Program.of(files, name=path.name, language=language, entry="run", path=str(path))
    return with_imports(program_of(files, (*languages, *FOR_OWN_PROGRAMS), name=path.name, path=path), [path.parent])


def program_of(
    files: dict[str, bytes], languages: Sequence[Language], *, name: str, path: Path, entry: str = ""
) -> Program:
    """As `from_files`, but where the entry is unclear, the format's own tools take the first source file."""
    program = from_files(files, languages, name=name, path=str(path), entry=entry)
    sources = sorted(file for file in files if language_of(file, languages))
    if program.defect and len({language_of(file, languages) for file in sources}) == 1:
        program = from_files(files, languages, name=name, path=str(path), entry=sources[0])
    if not program.defect and re.match(rb"#![^\n]*python2", files[program.entry]):
        return Program.defective("Python 2 is not supported", name=name, path=str(path))
    return program


def included(root: Path, metadata: Metadata) -> tuple[tuple[str, Files], ...]:
    """The `include` folder, by our names for languages."""
    return tuple(
        (name, tuple(source_files(folder, metadata).items()))
        for folder in members(root / "include")
        if folder.is_dir()
        for name in our_names(folder.name)
    )
