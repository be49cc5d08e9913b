"""Formats that are known only well enough to be refused. As bare folders they would lose their checkers and limits."""

import os
from pathlib import Path

from judge.errors import InputError
from judge.model.problem import Problem
from judge.model.program import Language

NAMES = {
    "problem.xml": "a Polygon package",
    "task.yaml": "a CMS task",
    "init.yml": "a DMOJ problem",
    "info.toml": "a Library Checker problem",
}


def load(folder: Path, languages: tuple[Language, ...]) -> Problem:
    """Always raises InputError."""
    mark = next(mark for mark in NAMES if os.path.exists(folder / mark))
    raise InputError(
        f"{folder}: is {NAMES[mark]} (it has {mark}), which is not supported. To use its cases,"
        " name a folder that holds only them, and give the checker and limits as options"
    )
