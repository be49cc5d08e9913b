"""`judge add`"""

from pathlib import Path

from judge.cases import intake
from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session


def add_arguments(parser: Parser) -> None:
    """PROBLEM FILE..."""
    options.add_problem(parser)
    parser.add_path("files", metavar="FILE", help="an input", nargs="+")
    options.add_running(parser)


def run(session: Session) -> int:
    """Say where each file's case is kept."""
    files = [Path(name) for name in session.arguments.files]
    for file, stored in zip(files, intake.add(session.client, session.problem(), files), strict=True):
        session.say(f"{file}: added as {stored.path}" if stored.is_new else f"{file}: is already a case: {stored.path}")
    return Status.FINE
