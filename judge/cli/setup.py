"""The commands `init`, `export`, `doctor` and `completion`."""

from __future__ import annotations

import re
import shlex
from pathlib import Path

from judge.cases import preparation as generation
from judge.cli import parser
from judge.cli.main import FINE
from judge.cli.session import Session
from judge.errors import InputError
from judge.execution.engine import Pool
from judge.files import storage
from judge.formats.locate import languages_here
from judge.model.units import counted
from judge.sandbox.linux import confinement


def init(session: Session) -> int:
    from judge.workflows import scaffold

    folder, example = Path(session.arguments.folder or "."), session.arguments.example
    files = scaffold.files_for(example)
    scaffold.write(folder, files)
    enter = f"cd {shlex.quote(str(folder))} && " * (folder != Path())
    session.say(f"Wrote {counted(len(files), 'file')} for {example or 'sum'}. Next: {enter}judge rank")
    return FINE


def export(session: Session) -> int:
    from judge.workflows import export as exporter

    problem = session.problem()
    if problem.scoring:
        raise InputError(f"{session.arguments.problem}: is a package already")
    # The format allows only these characters in a package's name.
    path = Path(session.destination or re.sub(r"[^a-z0-9]", "", problem.name.lower()) or "problem")
    problem = generation.prepare(session.pool, problem, session.progress).problem
    package = exporter.package_of(session.pool, problem)
    exporter.write(package, path)
    session.destination = None
    session.say(f"Wrote {path}: {counted(len(problem.cases), 'case')}.", *(f"- {note}" for note in package.notes))
    return FINE


def doctor(session: Session) -> int:
    from tabulate import tabulate

    from judge.workflows.doctor import try_language, try_protections

    obstacle = "--no-sandbox was given" if session.arguments.no_sandbox else confinement.obstacle()
    with Pool(session.arguments.jobs, not obstacle, session.roots) as pool:
        languages = pool.map(try_language, languages_here())
        protections = pool.do(try_protections)
    rows = [(row.language.name, " ".join(row.language.suffixes), row.state, row.detail) for row in languages]
    in_force = f"on: Landlock (ABI {confinement.landlock_version()}), seccomp, no capabilities, a clean environment"
    session.say(
        tabulate(rows, ["Language", "Files", "State", "Tool"]),
        "",
        f"Sandbox {f'off: {obstacle}. Grading needs --no-sandbox' if obstacle else in_force}.",
        "A solution that tries to:",
        *(f"  {attempt:<24}{outcome}" for attempt, outcome in protections.items()),
        "Limits on CPU time, wall-clock time, memory, output and threads hold either way.",
        "",
        f"Jobs: {pool.jobs}. Cache: {storage.cache_folder()}",
    )
    return FINE


def completion(session: Session) -> int:
    import shtab

    session.write([shtab.complete(parser.build(), session.arguments.shell), "\n"])
    return FINE
