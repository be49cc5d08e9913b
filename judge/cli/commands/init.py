"""`judge init`"""

import shlex
from pathlib import Path

from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.model.units import counted
from judge.workflows import scaffold


def add_arguments(parser: Parser) -> None:
    """[DIR]"""
    parser.add_path("folder", metavar="DIR", help="default: this folder", nargs="?")
    choices = (*scaffold.STARTERS, *scaffold.FAMILIES)
    parser.add_argument("--example", choices=choices, default="sum", help="a kind of assignment, or a bundled family")


def run(session: Session) -> int:
    """Write the project, and say what to do next."""
    folder, example = Path(session.arguments.folder or "."), session.arguments.example
    files = scaffold.files_for(example)
    scaffold.write_project(folder, files)
    enter = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    session.say(f"Wrote {counted(len(files), 'file')} for {example}. Next: {enter}judge rank")
    return Status.FINE
