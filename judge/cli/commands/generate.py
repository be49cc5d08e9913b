"""`judge generate`"""

from judge.cases.arrangement import duplicates
from judge.cases.preparation import prepare
from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.model.units import counted


def add_arguments(parser: Parser) -> None:
    """[PROBLEM]"""
    options.add_problem(parser, " (default: all)")
    options.add_running(parser)


def run(session: Session) -> int:
    """Say what was made for each problem, and point out duplicates."""
    for problem in session.problems():
        made = prepare(session.client, problem, session.progress)
        work = "all up to date"
        if made.generated or made.answered:
            work = f"{made.generated:,} generated, {made.answered:,} answered"
        session.say(f"{problem.name}: {counted(len(made.ready.cases), 'case')}, {work}")
        session.say(*(f"  {case.name} is a duplicate of {first.name}" for case, first in duplicates(made.ready.cases)))
        session.say(*(f"  {note}" for note in made.ready.problem.notes))
    return Status.FINE
