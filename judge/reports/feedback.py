"""A text file for each student, made from that student's view alone."""

import itertools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from judge.errors import InputError
from judge.files import content, storage
from judge.files.content import File
from judge.model.result import Report, Result
from judge.programs.submissions import FEEDBACK_MARK
from judge.reports import student_view, text
from judge.reports.style import Style
from judge.reports.writers import Writer

NAME_BYTES = 200
_TABLE = Writer(name="table")


def reserve(folder: Path) -> None:
    """Make the folder before grading, marked so that it is not taken for a student's. Raises InputError."""
    if not storage.can_write(folder):
        raise InputError(f"{folder}: is no folder that feedback can be written in")
    if not os.listdir(folder):
        _list_in(folder, {})


def write_feedback(report: Report, folder: Path) -> None:
    """Write the files, replacing only those that an earlier call wrote and nobody has changed since.

    Raises InputError, before it writes any, if another file is in the way.
    """
    texts = {name: b"".join(text.encoded(_text(results))) for name, results in _by_file(report).items()}
    written = _written_in(folder)
    for name, wanted in texts.items():
        if os.path.lexists(path := folder / name):
            found = content.digest(File(path)) if os.path.isfile(path) else ""
            if found not in (*written.get(name, ()), content.digest(wanted)):
                raise InputError(
                    f"{path}: is not feedback as judge left it, so it is kept; move it, or name another folder"
                )
    digests = {name: [content.digest(wanted)] for name, wanted in texts.items()}
    # Both old and new are listed meanwhile, in case the judge is killed half-way.
    _list_in(folder, written | {name: [*written.get(name, ()), *digests[name]] for name in texts})
    for name, wanted in texts.items():
        storage.write_file(folder / name, wanted)
    _list_in(folder, written | digests)


def _text(results: Sequence[Result]) -> Iterator[str]:
    return _TABLE.render(student_view.for_students(Report(results=results)), Style())


def _by_file(report: Report) -> dict[str, list[Result]]:
    has_several = len(report.by_problem()) > 1
    students: dict[str, list[Result]] = {}
    for result in report.results:
        if report.totals:
            student = result.author
        else:
            student = f"{result.problem}-{result.solution}" if has_several else result.solution
        students.setdefault(student, []).append(result)
    files: dict[str, list[Result]] = {}
    taken: set[str] = set()
    for student in sorted(students):  # so that a name does not pass to another student when ranks change
        stem = re.sub(r"[^\w .,()+@-]|^[.-]", "_", student).encode()[:NAME_BYTES].decode(errors="ignore")
        names = itertools.chain([f"{stem}.txt"], (f"{stem} ({copy}).txt" for copy in itertools.count(2)))
        name = next(name for name in names if name.lower() not in taken)  # some file systems ignore case
        taken.add(name.lower())
        files[name] = students[student]
    return files


def _written_in(folder: Path) -> dict[str, list[str]]:
    try:
        return msgspec.json.decode((folder / FEEDBACK_MARK).read_bytes(), type=dict[str, list[str]])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def _list_in(folder: Path, digests: Mapping[str, list[str]]) -> None:
    storage.write_file(folder / FEEDBACK_MARK, msgspec.json.encode(digests))
