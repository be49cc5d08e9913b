"""`judge grade --watch`."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import watchfiles

from judge.cases.generated import GENERATED
from judge.cli.session import Session
from judge.errors import InputError, JudgeError
from judge.files import paths
from judge.formats.locate import find_problems

WAKE_MS = 50


def watch(session: Session, grade: Callable[[Session], int]) -> int:
    """Grade now and after every change. Ends only by interruption."""
    arguments = session.arguments
    problems = [session.overrides.applied_to(problem) for problem in find_problems(arguments.problem)]
    places = [*arguments.solutions]
    for problem in problems:
        places += [problem.home.root, *problem.own_paths(), *problem.admission.library]
    tops = [Path(os.path.abspath(place)) for place in places]
    report = os.path.abspath(arguments.output or os.devnull)

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        is_ours = name == report or path.name == GENERATED or paths.is_litter(path.name)
        return not is_ours and any(path.is_relative_to(top) for top in tops)

    while True:
        changes = watchfiles.watch(
            *_folders(tops), watch_filter=matters, recursive=False, rust_timeout=WAKE_MS, yield_on_timeout=True
        )
        next(changes)  # it is watching from here on, so an edit made while grading is not missed
        if sys.stdout.isatty() and not arguments.output:
            sys.stdout.write("\x1b[H\x1b[2J")
            sys.stdout.flush()
        try:
            grade(session)
        except (InputError, JudgeError, OSError) as error:
            session.remark(str(error))
        session.remark("watching for changes; Ctrl-C stops")
        next(filter(None, changes))


def _folders(tops: list[Path]) -> set[Path]:
    """Editors save by renaming, which only the folder around a file sees."""
    found = {top.parent for top in tops if not top.is_dir()}
    for top in tops:
        for parent, folders, names in os.walk(top):
            wanted = [name for name in folders if not paths.is_litter(name) and name != GENERATED]
            folders[:] = [] if "pyvenv.cfg" in names else wanted
            found.add(Path(parent))
    return {folder for folder in found if folder.is_dir() and folder.name != GENERATED}
