"""One run of a command: its arguments, its engine, and where it writes."""

from __future__ import annotations

import argparse
import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.cli.bar import Bar
from judge.cli.parser import terminal_width
from judge.execution.engine import Client, Engine
from judge.files.paths import AnyPath
from judge.formats.locate import find_problem, find_problems
from judge.model.problem import Problem
from judge.model.result import Report
from judge.reports import text
from judge.reports.delivery import Delivery
from judge.reports.remarks import remarks_on
from judge.reports.style import Style
from judge.reports.writers import format_for
from judge.sandbox.spawner import Spawner
from judge.workflows.destination import Destination
from judge.workflows.request import Request


class Session(contextlib.ExitStack):
    """Leaving it ends the engine and clears the progress bar."""

    def __init__(self, arguments: argparse.Namespace, spawner: Spawner) -> None:
        super().__init__()
        self.arguments, self.spawner = arguments, spawner
        self.overrides = Request.asked_by(vars(arguments)).overrides
        self.progress = Bar()
        self.callback(self.progress.clear)
        self.destination: Destination | None = None
        """Where `write` goes in place of stdout."""

    @functools.cached_property
    def engine(self) -> Engine:
        """As `-j` and `--no-sandbox` ask."""
        engine = Engine(self.arguments.jobs, sandbox=not self.arguments.no_sandbox, spawner=self.spawner)
        return self.enter_context(engine)

    @functools.cached_property
    def client(self) -> Client:
        """The command's use of the engine."""
        return self.engine.client()

    def problems(self, *inputs: AnyPath) -> list[Problem]:
        """Those that PROBLEM names; see `adopt`."""
        return self.adopt(find_problems(self.arguments.problem), *inputs)

    def problem(self, *inputs: AnyPath) -> Problem:
        """The one that PROBLEM names; see `adopt`."""
        return self.adopt([find_problem(self.arguments.problem)], *inputs)[0]

    def adopt(self, problems: Sequence[Problem], *inputs: AnyPath) -> list[Problem]:
        """The problems as the options change them. `inputs` are the other files that the command reads."""
        problems = [self.overrides.applied_to(problem) for problem in problems]
        if self.destination:
            self.destination.check(problems, inputs)
        self.client.work_on(problems, inputs)
        return problems

    def write_to_output(self) -> None:
        """Send what is written to the file of `-o`, if there is one. Call it before the problems are loaded."""
        if self.arguments.output:
            self.destination = Destination(path=Path(self.arguments.output), kind=self.arguments.command)

    def format(self, *known: str) -> str:
        """The one of these that `--format` or the name of the output calls for."""
        return format_for(self.arguments.format, self.arguments.output, known)

    def repeated_options(self) -> list[str]:
        """Those that a command must repeat to get the same verdict."""
        options = self.overrides.as_options()
        return [*options, "--no-sandbox"] if self.arguments.no_sandbox else options

    @property
    def on_terminal(self) -> bool:
        """Whether `write` goes to one."""
        return not self.destination and sys.stdout.isatty()

    def style(self) -> Style:
        """What suits the place that `write` goes to."""
        colour = self.on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return Style(colour=colour, width=None if self.destination else terminal_width())

    def write(self, pieces: Iterable[str]) -> None:
        """The command's output. It must be safe to show already."""
        self.write_bytes(text.encoded(pieces))

    def write_bytes(self, chunks: Iterable[bytes]) -> None:
        """The command's output, as it is."""
        self.progress.clear()
        if self.destination:
            self.destination.write(chunks)
            return
        try:
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        except BrokenPipeError:  # as under `| head`; the exit status still tells the verdict
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def say(self, *lines: str) -> None:
        """Write lines that may hold anyone's text."""
        self.write(f"{text.block(line)}\n" for line in lines)

    def remark(self, *notes: str) -> None:
        """Print notes on stderr."""
        self.progress.clear()
        for note in notes:
            print(f"judge: {text.block(note)}", file=sys.stderr)

    def publish(self, workflow: Callable[[Request], Report], style: Style) -> Report:
        """Run `grade` or `rank` as the options ask, and show or write its report."""
        options = vars(self.arguments)
        delivery = Delivery.asked_by(options)
        view = delivery.carry_out(workflow, replace(Request.asked_by(options), progress=self.progress))
        if delivery.output or not delivery.writer.shows_remarks:  # where they might go unseen
            self.remark(*remarks_on(view))
        if not delivery.output:
            self.write(delivery.text_of(view, style))
        return view
