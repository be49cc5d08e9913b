"""`judge export`"""

from pathlib import Path

from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.model.units import counted
from judge.workflows.export import export


def add_arguments(parser: Parser) -> None:
    """PROBLEM"""
    options.add_problem(parser)
    parser.add_path("-o", "--output", metavar="PATH", help="a new folder, or a .zip (default: the problem's name)")
    options.add_running(parser)


def run(session: Session) -> int:
    """Say what was written, and where it differs from the problem."""
    output = session.arguments.output
    written = export(session.client, session.problem(), Path(output) if output else None, session.progress)
    session.say(f"Wrote {written.path}: {counted(written.cases, 'case')}.", *(f"- {note}" for note in written.notes))
    return Status.FINE
