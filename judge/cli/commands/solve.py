"""`judge solve`"""

import os
import sys
from pathlib import Path

from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.files import content
from judge.reports import text
from judge.workflows.one_case import solve


def add_arguments(parser: Parser) -> None:
    """PROBLEM [FILE] [-- ARGS]"""
    options.add_problem(parser)
    parser.add_path("file", metavar="FILE", help="an input (default: stdin)", nargs="?")
    options.add_output(parser)
    options.add_running(parser)
    parser.set_defaults(passed_on=())


def run(session: Session) -> int:
    """Print the answer as it is, unless to a terminal."""
    name = session.arguments.file or "-"
    session.write_to_output()
    problem = session.problem(name)
    given: Path | bytes = Path(name)
    if name == "-":
        given, name = sys.stdin.buffer.read(), "stdin"
    elif os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name)):  # it can be read only once
        given = Path(name).read_bytes()
    answer = solve(session.client, problem, given, name, tuple(session.arguments.passed_on))
    if session.on_terminal:
        session.write([text.block(content.as_text(content.read(answer)))])
    else:
        session.write_bytes(content.chunks(answer))
    return Status.FINE
