"""`judge grade --watch`."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import watchfiles

from judge.cli.session import Session
from judge.errors import InputError, JudgeError
from judge.formats.folder import GENERATED
from judge.programs.assembly import is_litter

WAKE_MS = 50


def _folders(tops: list[Path]) -> set[Path]:
    """Editors save by renaming, which only the folder around a file sees."""
    found = {top.parent for top in tops if not top.is_dir()}
    for top in tops:
        for parent, folders, names in os.walk(top):
            folders[:] = [] if "pyvenv.cfg" in names else [f for f in folders if not is_litter(f) and f != GENERATED]
            found.add(Path(parent))
    return {folder for folder in found if folder.is_dir()}


def watch(session: Session, grade: Callable[[Session], int]) -> int:
    """Ends only by interruption."""
    paths = [*session.arguments.solutions, *(path for problem in session.problems() for path in problem.private)]
    tops = [Path(os.path.abspath(path)) for path in paths]
    report = os.path.abspath(session.destination or os.devnull)

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        ours = name == report or path.name == GENERATED or is_litter(path.name)
        return not ours and any(path.is_relative_to(top) for top in tops)

    while True:
        changes = watchfiles.watch(
            *_folders(tops), watch_filter=matters, recursive=False, rust_timeout=WAKE_MS, yield_on_timeout=True
        )
        next(changes)  # it is watching from here on, so an edit made while grading is not missed
        if session.on_terminal:
            sys.stdout.write("\x1b[H\x1b[2J")
            sys.stdout.flush()
        try:
            grade(session)
        except (InputError, JudgeError, OSError) as error:
            session.remark(str(error))
        session.remark("watching for changes; Ctrl-C stops")
        next(filter(None, changes))
