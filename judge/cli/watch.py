"""`judge grade --watch`."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import watchfiles

from judge.cli.session import Session
from judge.errors import InputError, JudgeError
from judge.problems.folder import GENERATED
from judge.programs import is_litter

WAKE_MS = 200


def watch(session: Session, grade: Callable[[Session], int]) -> int:
    """Ends only by interruption."""
    solutions = [Path(os.path.abspath(path)) for path in session.arguments.solutions]
    wanted = [
        *solutions,
        *(Path(os.path.abspath(path)) for problem in session.problems() for path in problem.private),
    ]
    report = os.path.abspath(session.destination or os.devnull)

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        inside = [path.relative_to(top).parts for top in wanted if path.is_relative_to(top)]
        ours = name == report or path.is_dir()
        return not ours and any(not any(is_litter(part) or part == GENERATED for part in parts) for parts in inside)

    # Editors save by renaming, which only the folder around a file sees.
    folders = {path if path.is_dir() else path.parent for path in wanted if path.exists()}
    changes = watchfiles.watch(
        *folders,
        watch_filter=matters,
        rust_timeout=WAKE_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    next(changes)  # it is watching from here on, so an edit made while grading is not missed
    while True:
        if session.on_terminal:
            sys.stdout.write("\x1b[H\x1b[2J")
            sys.stdout.flush()
        try:
            grade(session)
        except (InputError, JudgeError, OSError) as error:
            session.remark(str(error))
        session.remark("watching for changes; Ctrl-C stops")
        next(filter(None, changes))
