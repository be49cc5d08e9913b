"""Giving a program the shared code that it imports."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.files import paths
from judge.languages import conventions_of
from judge.languages.conventions import Conventions
from judge.model.program import Program


def with_imports(
    program: Program, folders: Sequence[Path], private: Collection[str] = (), never: Collection[str] = ()
) -> Program:
    """Add what the program imports from these folders, and what that imports in turn.

    A folder gives nothing from the real places in `private` that lie inside it, or that links lead out to.
    No file is added under a name in `never`.
    """
    if not folders or program.defect:
        return program
    conventions, beside = conventions_of(program.language), os.path.dirname(program.entry)
    files = dict(program.files)
    pending = list(files.values())
    asked: set[str] = set()
    added: list[str] = []
    while pending:
        for wanted in sorted(set(conventions.wanted_files(pending.pop())) - asked):
            asked.add(wanted)
            if os.path.isabs(wanted) or ".." in Path(wanted).parts or "\0" in wanted:
                continue
            for name, path in _first_found(conventions, wanted, folders, private).items():
                if name not in never and (name := os.path.join(beside, name)) not in files:
                    files[name] = path.read_bytes()
                    pending.append(files[name])
                    added.append(str(path))
    if not added:
        return program
    return replace(program.overlaid(files), imported_from=(*program.imported_from, *added))


def _first_found(
    conventions: Conventions, wanted: str, folders: Sequence[Path], private: Collection[str]
) -> dict[str, Path]:
    for folder in folders:
        if found := conventions.library_files(folder, wanted):
            real = os.path.realpath(folder)
            withheld = {place for place in private if not paths.is_within(real, place)}
            open_files = [path for path in found if not paths.is_within_any(path, withheld)]
            if open_files:
                return {path.relative_to(folder).as_posix(): path for path in open_files}
    return {}
