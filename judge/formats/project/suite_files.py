"""The key `tests` of a problem in judge.yaml: its files, and the helpers beside them."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.cases.discovery import FILES_SUFFIX
from judge.files import paths
from judge.formats.case_extras import files_in
from judge.formats.project.place import Place
from judge.formats.project.schema import ProblemConfig, as_list
from judge.model.checking import Suite, TestFile
from judge.model.problem import Admission
from judge.model.program import Manner, Program
from judge.programs.assembly import MAX_BYTES, MAX_FILES, TOO_LARGE
from judge.programs.libraries import with_imports

ENTRY = ".tester.py"
"""An empty file. The harness does the work, so that a syntax error in a test is reported as pytest words it."""


def suite_from(config: ProblemConfig, place: Place, root: Path, rules: Admission, library: Sequence[Path]) -> Suite:
    """The test files and their helpers are one program, in which each has the place that it has in the project."""
    listed = [Path(os.path.abspath(root / name)) for name in as_list(config.tests)]
    for path in listed:
        if not (os.path.isfile(path) and path.suffix == ".py"):
            raise place.error(f"expected Python files of tests, but {os.path.relpath(path)} is none")
    if len({path.stem for path in listed}) < len(listed):
        raise place.error("each file is a group named by its stem, so no two may have the same name")
    top = Path(os.path.commonpath([os.path.abspath(root), *(path.parent for path in listed)]))
    homes = list(dict.fromkeys(path.parent for path in listed))
    above = [
        folder for folder in dict.fromkeys(up for path in listed for up in path.parents) if folder.is_relative_to(top)
    ]
    python = next(language for language in rules.languages if language.name == "python")

    code = [*listed, *(path for folder in above for path in _implied_code(folder, folder in homes, rules.submit))]
    files = {ENTRY: b"", **{path.relative_to(top).as_posix(): path.read_bytes() for path in code}}
    program = Program.of(files, name="tests", language=python, entry=ENTRY, path=str(listed[0]))
    for home in homes:  # what a program imports is laid beside its entry
        entry = os.path.normpath(home.relative_to(top) / listed[0].name)
        program = with_imports(replace(program, entry=entry), [home, top, *library], never=rules.submit)
    program = program.overlaid({}, ENTRY)
    data = [path for folder in above for path in _data_in(folder, program, is_whole=folder in homes and folder != top)]
    data = [path for path in data if path.name not in rules.submit]
    if len(data) > MAX_FILES or sum(path.stat().st_size for path in data) > MAX_BYTES:
        raise place.error(f"there is too much beside the tests: {TOO_LARGE}")
    program = program.overlaid({path.relative_to(top).as_posix(): path.read_bytes() for path in data})
    own_paths = (*program.imported_from, *map(str, [*code, *data]))
    return Suite(
        program=replace(
            program,
            manner=Manner(role="tester", tests=tuple(path.relative_to(top).as_posix() for path in listed)),
            imported_from=own_paths,
        ),
        files=tuple(
            TestFile(path=path.relative_to(top).as_posix(), laid=files_in(str(path.with_suffix(FILES_SUFFIX))))
            for path in listed
        ),
        submit=rules.submit,
        one_process=config.tests_can_be_read_and_faked,
    )


def _implied_code(folder: Path, holds_tests: bool, submit: Collection[str]) -> list[Path]:
    """What pytest loads unasked; and the whole of a package of tests, whose imports may be relative."""
    if holds_tests and os.path.isfile(folder / "__init__.py"):
        return [path for path in sorted(folder.glob("[!.]*.py")) if path.name not in submit]
    return [folder / name for name in ("conftest.py", "__init__.py") if os.path.isfile(folder / name)]


def _data_in(folder: Path, tests: Program, *, is_whole: bool) -> list[Path]:
    """Its files that are not Python: all of them, or only those in a path that the tests spell out."""
    found: list[Path] = []
    for path in folder.iterdir():
        mention = rb"""["'/]%s["'/]""" % re.escape(os.fsencode(path.name))
        is_wanted = is_whole or any(re.search(mention, source) for _, source in tests.files)
        if is_wanted and not paths.is_litter(path.name) and path.suffix != FILES_SUFFIX:
            found += paths.own_files_under(path) if path.is_dir() else [path]
    return [path for path in found if os.path.isfile(path) and path.suffix != ".py"]
