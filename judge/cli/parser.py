"""The parts that every command's grammar is made of, and the exit statuses."""

from __future__ import annotations

import argparse
import os
from enum import IntEnum

_ANY_FILE = {"bash": "_shtab_compgen_files", "zsh": "_files", "tcsh": "f"}


class Status(IntEnum):
    """docs/commands.md says when each is given."""

    FINE = 0
    FOUND = 1
    BAD_INPUT = 2
    OUR_FAULT = 3
    INTERRUPTED = 130


def terminal_width() -> int | None:
    """Of stdout, if it is a terminal or COLUMNS says."""
    if os.environ.get("COLUMNS", "").isdigit():
        return int(os.environ["COLUMNS"]) or None
    return (os.get_terminal_size(1).columns or None) if os.isatty(1) else None


def positive(given: str) -> int:
    """The type of an argument that counts something."""
    if not (given.isascii() and given.isdigit() and int(given) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {given!r}")
    return int(given)


def _formatter(prog: str) -> argparse.HelpFormatter:
    return argparse.HelpFormatter(prog, max_help_position=28, width=(terminal_width() or 100) - 2)


class Parser(argparse.ArgumentParser):
    """With help that fits the terminal, and short ways to add the commonest arguments."""

    def __init__(self, prog: str, description: str | None = None, **rest: object) -> None:
        super().__init__(prog, description=description, formatter_class=_formatter, **rest)  # type: ignore[arg-type]

    def add_path(self, *names: str, metavar: str, help: str, nargs: str | None = None) -> None:
        """An argument that shells complete as a file."""
        action = self.add_argument(*names, metavar=metavar, help=help, nargs=nargs)
        action.complete = _ANY_FILE  # type: ignore[attr-defined]

    def add_flag(self, name: str, help: str) -> None:
        """An option that takes no value."""
        self.add_argument(name, action="store_true", help=help)
