"""`judge stress`"""

import shlex
from pathlib import Path

from msgspec.structs import replace

from judge.cases.intake import require_room, store_found
from judge.cli import options
from judge.cli.parser import Parser, Status, positive
from judge.cli.session import Session
from judge.errors import InputError
from judge.execution.cluster import executor_for
from judge.formats.locate import languages_here
from judge.model.problem import Admission, Home, Problem
from judge.programs import submissions
from judge.reports.stress_report import StressReport
from judge.workflows.stress import search


def add_arguments(parser: Parser) -> None:
    """[PROBLEM] SOLUTION"""
    options.add_problem(parser, "; leave it out with --generator and --reference")
    parser.add_path("solution", metavar="SOLUTION", help="the program to break")
    options.add_search(parser, seconds=10, of="search")
    parser.add_argument("--iterations", type=positive, metavar="N", help="try this many inputs, however long it takes")
    parser.add_argument("--group", action="append", default=[], metavar="NAME", help="use only this group's generator")
    parser.add_path("--generator", metavar="PROGRAM", help="a command with {seed} in it, or a file given the seed")
    parser.add_path("--validator", metavar="PROGRAM", help="exits 0 on a valid input")
    parser.add_flag("--slowest", "look for the input that takes longest")
    parser.add_flag("--save", "store what is found as a case of its generator's group, under found/")
    options.add_judging(parser)
    options.add_output(parser, "table", "json")
    options.add_cluster(parser)


def run(session: Session) -> int:
    """Fine if no failure is found."""
    arguments, as_json = session.arguments, session.format("table", "json") == "json"
    session.write_to_output()
    problem = _problem(session)
    if arguments.save:
        require_room(problem)
    field = submissions.named(problem, [Path(arguments.solution)])
    session.remark(*field.notes)
    plan = search.Search(
        seed=options.seed_from(arguments),
        seconds=options.seconds_from(arguments),
        iterations=arguments.iterations,
        groups=arguments.group,
        slowest=arguments.slowest,
        progress=session.progress,
    )
    with executor_for(session.client, arguments.cluster) as executor:
        outcome = search.stress(executor, problem, field.submissions[0].program, plan)
    kept = search.finding_to_keep(problem, outcome) if arguments.save else None
    report = StressReport(outcome=outcome, seed=plan.seed, command=_command(session, plan, outcome))
    if kept and outcome.generator:
        saved = store_found(problem, outcome.generator, kept.input, kept.answer).path
        report = replace(report, saved=saved, saved_original=kept != outcome.finding)
    session.write(report.as_json() if as_json else report.as_table(session.style()))
    return Status.FOUND if outcome.failure else Status.FINE


def _problem(session: Session) -> Problem:
    arguments = session.arguments
    if arguments.problem:
        return session.problem(arguments.solution)
    if not (arguments.generator and arguments.reference):
        raise InputError("stress needs a PROBLEM and a SOLUTION; or a SOLUTION, --generator and --reference")
    here = Problem(name="stress", home=Home(root=Path(), cases=Path()), admission=Admission(languages=languages_here()))
    return session.adopt([here], arguments.solution)[0]


def _command(session: Session, plan: search.Search, outcome: search.Outcome) -> str:
    arguments = session.arguments
    words = ["judge", "stress", *filter(None, [arguments.problem]), arguments.solution, *session.repeated_options()]
    words += [f"--group={group}" for group in plan.groups]
    if plan.slowest:
        words.append("--slowest")
    return shlex.join([*words, f"--seed={plan.seed}", f"--iterations={max(1, outcome.tried)}"])
