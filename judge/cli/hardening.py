"""The commands `stress` and `verify`."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from judge.cases import intake
from judge.cli.main import FINE, FOUND
from judge.cli.session import Session
from judge.errors import InputError
from judge.formats.locate import languages_here
from judge.model import Problem
from judge.model.units import parse_time
from judge.programs import submissions
from judge.sandbox.linux import confinement

REPORTS = ("table", "json")


def _seconds(session: Session) -> float:
    try:
        return parse_time(session.arguments.seconds)
    except ValueError as error:
        raise InputError(f"--seconds: {error}") from None


def _seed(session: Session) -> int:
    given: int | None = session.arguments.seed
    return int.from_bytes(os.urandom(3)) if given is None else given


def stress(session: Session) -> int:
    from judge.reports import stress_report
    from judge.workflows.stress import search

    arguments = session.arguments
    if arguments.problem:
        problem = session.problem()
    elif arguments.generator and arguments.reference:
        problem = session.adopt(Problem("stress", Path(), (), languages_here(), private=(Path(),)))
    else:
        raise InputError("stress needs a PROBLEM and a SOLUTION; or a SOLUTION, --generator and --reference")
    program = submissions.one(problem, Path(arguments.solution))
    seed = _seed(session)
    plan = search.Search(seed, _seconds(session), arguments.iterations, arguments.group, arguments.slowest)
    outcome = search.stress(session.executor, problem, program, plan, session.progress)

    saved = ""
    if arguments.save and outcome.finding and outcome.trial:
        saved, _ = intake.store_found(problem, outcome.finding.input, outcome.finding.answer)
    again = [
        "judge",
        "stress",
        *filter(None, [arguments.problem]),
        arguments.solution,
        *session.repeated_options(),
    ]
    again += [*(f"--group={group}" for group in arguments.group), *["--slowest"] * arguments.slowest]
    command = shlex.join([*again, f"--seed={seed}", f"--iterations={max(1, outcome.tried)}"])
    if session.format(REPORTS) == "json":
        session.write(stress_report.as_json(outcome, seed, command, saved))
    else:
        session.write(stress_report.as_table(outcome, seed, command, saved, session.style().colour))
    return FOUND if outcome.failure else FINE


def verify(session: Session) -> int:
    from judge.reports import verify_report
    from judge.workflows.verify import workflow

    arguments, seconds = session.arguments, _seconds(session)
    if session.pool.sandbox:
        confinement.require()
    verifications = [workflow.verify(session.pool, problem, session.progress) for problem in session.problems()]
    for found in verifications if arguments.mutants else ():
        from judge.workflows.stress.search import Search
        from judge.workflows.verify.mutants import check_mutants

        if any(
            fault.kind not in ("weak-cases", "duplicate-case", "tight-limit", "loose-limit") for fault in found.faults
        ):
            found.warnings.append("no mutants were made: mend the faults first")
        else:
            check_mutants(session.pool, found, Search(_seed(session), seconds), arguments.save, session.progress)
    if session.format(REPORTS) == "json":
        session.write(verify_report.as_json(verifications))
    else:
        session.write(verify_report.as_table(verifications, session.style()))
    return FOUND if any(found.faults for found in verifications) else FINE
