"""What a student may see. Every byte that is meant for one is made from what this module returns."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judge.errors import CaseError, InputError, JudgeError, NoSandbox
from judge.model.result import CaseResult, GroupResult, Report, Result, Verdict

JUDGE_FAILED = "the judge failed; this is not your program's fault"
ASK_THE_TEACHER = "the cause is withheld from students: the teacher can see it in a report that is not for them"
HIDDEN_NOT_MEASURED = "times and memory leave out the hidden cases"


def for_students(report: Report) -> Report:
    """The report less its secrets. It is built up from what may be shown, so that a new field is withheld.

    Of a hidden case, only the verdict, the score and the announced group are left: a program can signal through its
    output, time and memory. Where several students are in the report, none sees anything that another printed or wrote.
    """
    is_shared = len({result.author for result in report.results}) > 1 and any(
        len(results) > 1 for results in report.by_problem().values()
    )
    shown = {(result.problem, case.name) for result in report.results for case in result.cases if not case.hidden}
    has_hidden = any(case.hidden for result in report.results for case in result.cases)
    return Report(
        results=[_result(result, is_shared) for result in report.results],
        notes=[HIDDEN_NOT_MEASURED] if has_hidden else [],
        totals=report.totals,
        ranked=report.ranked,
        pictures={
            (problem, case, solution): picture
            for (problem, case, solution), picture in report.pictures.items()
            if (problem, case) in shown and not (solution and is_shared)
        },
    )


@contextlib.contextmanager
def discreet_errors() -> Iterator[None]:
    """Errors that could name or quote a hidden case lose their message."""
    try:
        yield
    except NoSandbox:
        raise
    except CaseError:
        raise InputError(f"the problem's cases cannot be used as given; {ASK_THE_TEACHER}") from None
    except (JudgeError, OSError):
        raise JudgeError(f"{JUDGE_FAILED}; {ASK_THE_TEACHER}") from None


def _result(result: Result, is_shared: bool) -> Result:
    open_groups = {case.group for case in result.cases if not case.hidden}
    groups = tuple(group for group in result.groups if group.public or group.name in open_groups)
    numbers = itertools.count(1)
    cases = tuple(
        _hidden_case(case, next(numbers), groups) if case.hidden else _open_case(case, is_shared)
        for case in result.cases
    )
    message = "" if is_shared else result.message  # a compiler quotes the source
    return Result(
        problem=result.problem,
        solution=result.solution,
        author=result.author,
        verdict=result.verdict,
        score=result.score,
        points=result.points,
        weighted=result.weighted,
        rank=result.rank,
        limits=result.limits,
        sandbox=result.sandbox,
        language=result.language,
        cases=cases,
        groups=groups,
        message=JUDGE_FAILED if result.verdict is Verdict.JE and result.message else message,
    )


def _hidden_case(case: CaseResult, number: int, groups: Sequence[GroupResult]) -> CaseResult:
    around = [group.name for group in groups if f"{case.group}/".startswith(f"{group.name}/")]
    return CaseResult(
        name=f"hidden case {number}",
        group=max(around, key=len, default=""),
        verdict=case.verdict,
        score=case.score,
        message=JUDGE_FAILED if case.verdict is Verdict.JE else "",
        hidden=True,
        withheld=True,
    )


def _open_case(case: CaseResult, is_shared: bool) -> CaseResult:
    if case.verdict is Verdict.JE:  # the failure of a problem's own program can quote its source, or a hidden case
        return replace(case, message=JUDGE_FAILED)
    return replace(case, message="", evidence=None) if is_shared else case
