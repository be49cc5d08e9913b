"""`judge verify`"""

from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.reports import verify_report
from judge.workflows.stress.search import Search
from judge.workflows.verify.checks import verify
from judge.workflows.verify.mutants import check_mutants


def add_arguments(parser: Parser) -> None:
    """[PROBLEM]"""
    options.add_problem(parser, " (default: all)")
    parser.add_flag("--mutants", "also see whether the cases catch small faults put into the reference")
    options.add_search(parser, seconds=20, of="stress surviving mutants")
    parser.add_flag("--save", "store the cases that catch surviving mutants, under found/")
    options.add_judging(parser)
    options.add_output(parser, "table", "json")


def run(session: Session) -> int:
    """Fine if no fault is found."""
    arguments, as_json = session.arguments, session.format("table", "json") == "json"
    search = Search(
        seed=options.seed_from(arguments), seconds=options.seconds_from(arguments), progress=session.progress
    )
    session.write_to_output()
    verifications = [verify(session.client, problem, session.progress) for problem in session.problems()]
    for found in verifications if arguments.mutants else ():
        check_mutants(session.engine, found, search, save=arguments.save)
    session.write(
        verify_report.as_json(verifications) if as_json else verify_report.as_table(verifications, session.style())
    )
    return Status.FOUND if any(found.faults for found in verifications) else Status.FINE
