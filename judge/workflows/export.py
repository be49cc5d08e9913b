"""Writing a problem as an ICPC problem package, in a folder or a zip."""

import os
import re
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from judge.cases.preparation import prepare
from judge.errors import InputError
from judge.execution.engine import Client
from judge.files import content, storage
from judge.files.content import Data
from judge.formats.icpc.export import Exporter
from judge.grading.schedule import Plan, grade_all
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.progress import Progress, no_progress
from judge.model.result import Verdict

ZIP64_BYTES = 1 << 30


class Exported(Struct, frozen=True, kw_only=True):
    """What was written."""

    path: Path
    cases: int
    notes: list[str]
    """Where the package differs from the problem."""


def export(client: Client, problem: Problem, path: Path | None, progress: Progress = no_progress) -> Exported:
    """Write a new folder or zip, by default named for the problem. Raises InputError rather than replace one."""
    if problem.scoring.tree:
        raise InputError(f"{problem.name}: is a package already")
    # The format allows only these characters in a package's name.
    path = path or Path(re.sub(r"[^a-z0-9]", "", problem.name.lower()) or "problem")
    if os.path.lexists(path):
        raise InputError(f"{path}: exists already; name a new folder or zip with -o")
    ready = prepare(client, problem, progress).ready

    def passed_by(program: Program) -> set[str]:
        [result] = grade_all(client, ready, [program], Plan())
        return {case.name for case in result.cases if case.verdict is Verdict.AC}

    exporter = Exporter(ready, passed_by)
    write = _write_zip if path.suffix.lower() == ".zip" else _write_folder
    write(exporter.files(), path)
    return Exported(path=path, cases=len(ready.cases), notes=exporter.notes)


def _write_folder(files: Mapping[str, Data], path: Path) -> None:
    with storage.new_folder(path) as folder:
        for name, data in files.items():
            storage.lay(folder, [(name, data)], _mode(name))


def _write_zip(files: Mapping[str, Data], path: Path) -> None:
    with storage.replacing(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(f"{path.stem}/{name}")
            info.external_attr, info.compress_type = (stat.S_IFREG | _mode(name)) << 16, zipfile.ZIP_DEFLATED
            with archive.open(info, "w", force_zip64=content.size(data) > ZIP64_BYTES) as file:
                file.writelines(content.chunks(data))


def _mode(name: str) -> int:
    return 0o755 if name.endswith(("/build", "/run")) else 0o644
