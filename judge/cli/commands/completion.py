"""`judge completion`"""

import shtab

from judge.cli.commands import top_parser
from judge.cli.parser import Parser, Status
from judge.cli.session import Session


def add_arguments(parser: Parser) -> None:
    """SHELL"""
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(session: Session) -> int:
    """Print the script."""
    session.write([shtab.complete(top_parser(with_arguments=True), session.arguments.shell), "\n"])
    return Status.FINE
