"""What every command needs from its arguments: problems, workers, progress and somewhere to write."""

from __future__ import annotations

import argparse
import contextlib
import functools
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from judge.cli.parser import terminal_width
from judge.cli.progress import Bar
from judge.errors import InputError
from judge.execution.engine import Executor, Pool
from judge.files import storage
from judge.formats.locate import find_problem, find_problems
from judge.formats.overrides import Overrides
from judge.model import Problem
from judge.reports import text
from judge.reports.report import Style
from judge.sandbox.roots import Roots

_BY_SUFFIX = {
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".xml": "junit",
    ".html": "html",
    ".svg": "svg",
}


class Session(contextlib.ExitStack):
    def __init__(self, arguments: argparse.Namespace, roots: Roots) -> None:
        super().__init__()
        self.arguments, self.roots = arguments, roots
        self.overrides = Overrides(*(getattr(arguments, name, None) for name in Overrides._fields))
        self.progress = Bar()
        self.callback(self.progress.clear)
        self.destination: str | None = getattr(arguments, "output", None)
        if self.destination and arguments.command != "export":
            _check_writable(self.destination)

    @functools.cached_property
    def pool(self) -> Pool:
        return self.enter_context(Pool(self.arguments.jobs, not self.arguments.no_sandbox, self.roots))

    @functools.cached_property
    def executor(self) -> Executor:
        if not getattr(self.arguments, "cluster", None):
            return self.pool
        from judge.execution.cluster.connection import connect

        return self.enter_context(connect(self.arguments.cluster, self.pool))

    def problems(self) -> list[Problem]:
        return [self.adopt(problem) for problem in find_problems(self.arguments.problem)]

    def problem(self) -> Problem:
        return self.adopt(find_problem(self.arguments.problem))

    def adopt(self, problem: Problem) -> Problem:
        self.pool.workshop.hide(problem.private)
        return self.overrides.applied_to(problem)

    def repeated_options(self) -> list[str]:
        """Those that a command must repeat to get the same verdict."""
        given = [(name, value) for name, value in self.overrides._asdict().items() if value is not None]
        options = [word for name, value in given for word in (f"--{name.replace('_', '-')}", value)]
        return options + ["--no-sandbox"] * self.arguments.no_sandbox

    def format(self, known: Iterable[str]) -> str:
        """The one asked for, or the one that the output's name suggests, or the first known."""
        names = list(known)
        suggested = _BY_SUFFIX.get(Path(self.destination or "").suffix.lower(), "")
        return str(self.arguments.format or (suggested if suggested in names else names[0]))

    @property
    def on_terminal(self) -> bool:
        return not self.destination and sys.stdout.isatty()

    def style(self) -> Style:
        colour = self.on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return Style(colour, None if self.destination else terminal_width())

    def write(self, pieces: Iterable[str]) -> None:
        self.write_bytes(piece.encode(errors="backslashreplace") for piece in pieces)

    def write_bytes(self, chunks: Iterable[bytes]) -> None:
        self.progress.clear()
        if not self.destination:
            try:
                sys.stdout.buffer.writelines(chunks)
                sys.stdout.buffer.flush()
            except BrokenPipeError:  # as under `| head`; the exit status still tells the verdict
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        elif _is_stream(self.destination):
            with open(self.destination, "ab") as stream:
                stream.writelines(chunks)
        else:
            with (
                storage.replacing(Path(os.path.realpath(self.destination))) as partial,
                open(partial, "wb") as file,
            ):
                file.writelines(chunks)

    def say(self, *lines: str) -> None:
        self.write(f"{text.block(line)}\n" for line in lines)

    def remark(self, *notes: str) -> None:
        self.progress.clear()
        for note in notes:
            print(f"judge: {text.block(note)}", file=sys.stderr)


def _is_stream(path: str) -> bool:
    """A pipe or a device, which a rename would replace."""
    return path.startswith(("/dev/std", "/dev/fd/")) or (os.path.exists(path) and not os.path.isfile(path))


def _check_writable(path: str) -> None:
    """Before the work, which may be long."""
    folder = os.path.dirname(path) or "."
    if os.path.isdir(path):
        raise InputError(f"{path}: is a folder")
    if not os.path.isdir(folder):
        raise InputError(f"{path}: there is no folder {folder}")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise InputError(f"{path}: cannot be written")
