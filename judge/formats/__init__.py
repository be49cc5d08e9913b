"""One loader per source of problems, each giving a `Problem`. Starts no process.

To add a format, write a module with `load(folder, languages) -> Problem`, and give it a line in FORMATS.
A project's `judge.yaml` and a bare folder need no line: `locate` tries them first and last.
"""

import importlib
import os
from pathlib import Path

from msgspec import Struct

from judge.model.problem import Problem
from judge.model.program import Language


class Format(Struct, frozen=True, kw_only=True):
    """A kind of folder that holds one problem. Its module is loaded only when a folder has one of its marks."""

    module: str
    marks: tuple[str, ...]

    def load(self, folder: Path, languages: tuple[Language, ...]) -> Problem:
        """Raises InputError if the folder cannot be judged as its format means."""
        problem: Problem = importlib.import_module(f"{__name__}.{self.module}").load(folder, languages)
        return problem


FORMATS = (
    Format(module="icpc.package", marks=("problem.yaml", "data/secret")),
    Format(module="unsupported", marks=("problem.xml", "task.yaml", "init.yml", "info.toml")),
)


def format_of(folder: Path) -> Format | None:
    """The first format that has left its mark in this folder."""
    return next((one for one in FORMATS if any(os.path.exists(folder / mark) for mark in one.marks)), None)
