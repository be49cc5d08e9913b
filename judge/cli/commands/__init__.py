"""The commands. A command's module is loaded only when it is chosen.

To add one, write a module with `add_arguments(parser)` and `run(session) -> int`, and give it a line in COMMANDS.
"""

from __future__ import annotations

import argparse
import importlib
from types import ModuleType

from judge.cli.parser import Parser

COMMANDS = {
    "grade": "give a verdict, time and memory per case, and say why a case failed",
    "rank": "rank solutions, or a class's submissions, in a table",
    "generate": "generate, validate and answer cases",
    "add": "validate hand-made inputs, answer them and store them under hand/",
    "solve": "print the reference's answer; arguments after -- go to the reference",
    "show": "draw a case with the reference's answer, or a solution's beside it",
    "stress": "find an input that a solution fails, and shrink it",
    "verify": "test a problem: cases, generators, checker, expectations, limits",
    "export": "write a problem as an ICPC problem package",
    "init": "start a project with a small working problem",
    "doctor": "list the languages and protections of this machine",
    "completion": "print a script for the shell to complete commands with",
}
ABOUT = "Grade, rank and stress-test solutions, confined and under time and memory limits."
EXIT_STATUS = """exit status: 0 fine; 1 a solution was rejected, or stress or verify found something;
2 bad usage or input; 3 the judge or a problem's own program failed; 130 interrupted"""


def load(name: str) -> ModuleType:
    """A command's module."""
    return importlib.import_module(f"{__name__}.{name}")


def top_parser(*, with_arguments: bool = False) -> Parser:
    """The parser that lists the commands. Giving it their arguments loads them all."""
    parser = Parser("judge", ABOUT, epilog=EXIT_STATUS)
    parser.add_flag("--version", "print the version")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", prog="judge")
    for name, job in COMMANDS.items():
        own = choices.add_parser(name, help=job, description=job)
        if with_arguments:
            load(name).add_arguments(own)
    return parser


def parse(name: str, words: list[str]) -> argparse.Namespace:
    """A command's arguments. One that sets a default for `passed_on` gets there the words after `--`."""
    parser = Parser(f"judge {name}", COMMANDS[name])
    load(name).add_arguments(parser)
    arguments = argparse.Namespace(command=name)
    if parser.get_default("passed_on") is not None and "--" in words:
        words, arguments.passed_on = words[: words.index("--")], words[words.index("--") + 1 :]
    return parser.parse_intermixed_args(words, arguments)  # so that options may stand between positional arguments
