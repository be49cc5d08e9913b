"""Running a program as its problem's keys ask. `judge.model.program.Manner` describes the settings."""

from __future__ import annotations

import os
import sys

from .submission import Submission, compiled, without_harness_frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

UNCAUGHT = "[ended by an uncaught exception]"
"""The last line on stderr after one, where the exit code does not tell."""


def _load(name: str) -> Any:
    """A module of the harness. Most runs need few of them, and some are slow to load."""
    return getattr(__import__(f"{__package__}.{name}"), name)


class Harness:
    """Made before the program's process is forked, so that each run finds all that it needs loaded."""

    def __init__(self, settings: dict[str, Any], entry: str) -> None:
        self.settings = settings
        self.setup = compiled(settings["setup"]) if settings["setup"] else None
        self.driver = compiled(settings["driver"]) if settings["driver"] else None
        self.role = _load(settings["role"]).prepare(settings, entry) if settings["role"] else None
        self.prompts = _load("prompts") if settings["ignores_prompts"] else None
        self.tracing = _load("tracing") if settings["is_traced"] else None
        if settings["uses_processes"]:
            _load("sharing").install(settings["processes"])

    def run(self, code: CodeType, names: dict[str, Any]) -> None:
        """`names` is the namespace of `__main__`. An uncaught exception is printed, and becomes exit code 1."""
        submission = Submission(code, names["__file__"], self.setup)
        if self.prompts:
            self.prompts.silence()
        if self.tracing:
            self.tracing.start()
        try:
            if self.role:
                self.role(submission)
            elif self.driver:
                submission.make_importable(quietly=True)
                exec(self.driver, names)
            else:
                submission.run_in(names)
        except SystemExit:
            raise
        except BaseException as error:
            if self.prompts and self.prompts.is_end_of_input(error):
                return
            sys.excepthook(type(error), without_harness_frames(error), error.__traceback__)
            if self.settings["ignores_exit_code"]:
                sys.stderr.flush()
                os.write(2, f"{UNCAUGHT}\n".encode())
            sys.exit(1)
