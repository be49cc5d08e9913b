"""The commands `grade` and `rank`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from judge.cli.main import FINE, FOUND, OUR_FAULT
from judge.cli.parser import FORMATS
from judge.cli.session import Session
from judge.errors import InputError
from judge.files import storage
from judge.grading.schedule import FAILURES, Options
from judge.model import Picture, Verdict
from judge.programs import submissions
from judge.reports.report import Report, for_students, render
from judge.workflows import assessment as ranking
from judge.workflows.assessment import Assessment


def grade(session: Session) -> int:
    if session.arguments.watch:
        from judge.cli.watch import watch

        return watch(session, _grade_once)
    return _grade_once(session)


def _grade_once(session: Session) -> int:
    arguments = session.arguments
    problems, paths = session.problems(), [Path(path) for path in arguments.solutions]
    if session.format(FORMATS) == "gradescope" and len(paths) > 1:
        raise InputError("the gradescope format holds one submission; name only one")
    assessments = []
    for problem in problems:
        programs = submissions.with_distinct_names(submissions.one(problem, path, len(problems) > 1) for path in paths)
        assessments.append(ranking.assess(session.pool, problem, programs, _options(session), arguments.case))
    results = [result for assessment in assessments for result in assessment.results]
    notes = [note for assessment in assessments for note in assessment.problem.notes]
    rerun = [arguments.problem if len(problems) == 1 else "", *session.repeated_options()]
    _publish(session, Report(results, notes=notes, rerun=rerun), assessments)
    if any(result.judge_failed for result in results):
        return OUR_FAULT
    return FINE if all(result.verdict is Verdict.AC for result in results) else FOUND


def rank(session: Session) -> int:
    from judge.grading.record import recording

    arguments = session.arguments
    try:
        b"name".decode(arguments.zip_encoding, "ignore")
    except LookupError as error:
        raise InputError(f"--zip-encoding: {error}") from None
    if arguments.feedback and not storage.can_write(Path(arguments.feedback)):
        raise InputError(f"{arguments.feedback}: is no folder that feedback can be written in")
    problems, paths = session.problems(), [Path(path) for path in arguments.paths]
    with recording(arguments.record and Path(arguments.record), arguments.fresh) as record:
        options = _options(session)._replace(repeat=arguments.repeat, record=record)
        ranked = ranking.rank(session.executor, problems, paths, options, arguments.case, arguments.zip_encoding)
    totals = len(problems) > 1 and bool(paths)
    report = Report(ranked.results, ranked=True, by_group=bool(arguments.by), totals=totals, notes=ranked.notes)
    if arguments.feedback:
        from judge.reports.feedback import feedback_files

        for name, feedback in feedback_files(report).items():
            storage.replace(Path(arguments.feedback, name), feedback.encode())
    if session.format(FORMATS) == "gradescope" and len({result.path for result in report.results}) > 1:
        raise InputError("the gradescope format holds one submission; use judge grade on each")
    _publish(session, report, ranked.assessments)
    return OUR_FAULT if any(result.judge_failed for result in report.results) else FINE


def _options(session: Session) -> Options:
    return Options(FAILURES if session.arguments.fail_fast else frozenset(), progress=session.progress)


def _publish(session: Session, report: Report, assessments: Sequence[Assessment]) -> None:
    format_name, student = session.format(FORMATS), session.arguments.student
    if format_name == "html":
        from judge.workflows import pictures

        drawn: dict[tuple[str, str, str], Picture] = {}
        for problem, results in assessments:
            some, notes = pictures.for_report(session.pool, problem, results, show_hidden=not student)
            drawn |= some
            report = report._replace(pictures=drawn, notes=[*report.notes, *notes])
    if format_name in ("csv", "junit", "gradescope") or session.destination:  # where they might go unseen
        from judge.reports.tables import remarks

        session.remark(*remarks(report))
    session.write(render((for_students(report) if student else report)._replace(style=session.style()), format_name))
