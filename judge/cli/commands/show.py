"""`judge show`"""

import itertools
import os
from pathlib import Path

from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.files import content
from judge.files.content import Data
from judge.model.case import Case
from judge.model.problem import Problem
from judge.model.result import Verdict
from judge.programs import submissions
from judge.reports import text
from judge.workflows import one_case, pictures
from judge.workflows.destination import Destination

SHOWN_BYTES = 10_000


def add_arguments(parser: Parser) -> None:
    """PROBLEM CASE [SOLUTION]"""
    options.add_problem(parser)
    parser.add_path("case", metavar="CASE", help="a case's name, or an input file")
    parser.add_path("solution", metavar="SOLUTION", help="whose output to draw too", nargs="?")
    options.add_output(parser, "text", "svg", "html")
    options.add_judging(parser)


def run(session: Session) -> int:
    """With no drawing program, print the case as it is. On a terminal, a page or an image goes to a new file."""
    arguments = session.arguments
    session.write_to_output()
    problem = session.problem(*filter(None, [arguments.case, arguments.solution]))
    kind = session.format(*(dict(problem.tools.drawers) or ["text"]))
    case = one_case.find_case(session.client, problem, arguments.case, session.progress)
    output = _output(session, problem, case) if arguments.solution else None
    if not problem.tools.drawers:
        sides = {"input": case.input, "answer": case.answer, "output": output}
        session.write(
            text.section(title, content.excerpt(data, SHOWN_BYTES)) for title, data in sides.items() if data is not None
        )
        return Status.FINE
    picture = session.client.do(lambda worker: pictures.draw(worker, problem, kind, case, output))
    if kind != "text" and session.on_terminal:
        session.destination = Destination(path=_free_name(f"{problem.name}-{Path(case.name).name}", kind), kind="show")
        session.remark(f"wrote {session.destination.path}; open it in a browser")
    session.write([text.block(picture.source) if kind == "text" else picture.source])
    return Status.FINE


def _output(session: Session, problem: Problem, case: Case) -> Data | None:
    field = submissions.named(problem, [Path(session.arguments.solution)])
    program = field.submissions[0].program
    attempt = one_case.attempt_on(session.client, problem, program, case)
    why = "" if attempt.verdict is Verdict.AC else f": {attempt.judgement.message}"
    session.remark(*field.notes, f"{program.name}: {attempt.verdict}{why}")
    if problem.tools.drawers and attempt.verdict not in pictures.JUDGED:
        session.remark("the run failed, so its output is not drawn")
        return None
    return attempt.run.stdout


def _free_name(stem: str, suffix: str) -> Path:
    names = itertools.chain([f"{stem}.{suffix}"], (f"{stem}-{copy}.{suffix}" for copy in itertools.count(2)))
    return Path(next(name for name in names if not os.path.lexists(name)))
