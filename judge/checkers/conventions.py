"""How to call a checker or an interactor, and how to read what it says: one adapter per convention."""

import contextlib
import math
import os
import re

from judge.errors import JudgeError
from judge.execution.worker import failure_of
from judge.files import content
from judge.model import CheckerProgram, Figure, Judgement, Limits, Run

ICPC_ACCEPTED, ICPC_REJECTED = 42, 43
TESTLIB_ACCEPTED, TESTLIB_POINTS, TESTLIB_REJECTED = 0, 7, (1, 2, 4, 8)
NEXT_PASS = "feedback/nextpass.in"


def job_of(checker: CheckerProgram) -> str:
    return "interactor" if checker.interactive else "checker"


def arguments(checker: CheckerProgram, desk: str) -> tuple[str, ...]:
    """They come before the checker's own. A testlib interactor writes `output`, for a checker to read."""
    if checker.protocol == "icpc":
        return f"{desk}/input", f"{desk}/answer", f"{desk}/feedback/"
    return f"{desk}/input", f"{desk}/output", f"{desk}/answer"


def judgement(checker: CheckerProgram, run: Run, desk: str, limits: Limits) -> Judgement:
    verdict = None
    if not run.stopped:
        verdict = _icpc(checker, run, desk) if checker.protocol == "icpc" else _testlib(checker, run)
    if verdict is None:
        error = failure_of(job_of(checker), checker.program, run, limits)
        if checker.protocol == "icpc" and run.status in (0, 1) and not run.stopped and not run.stderr:
            raise JudgeError(f"{error}; under the icpc protocol it must exit with 42 (accepted) or 43 (rejected)")
        raise error
    return verdict._replace(figure=_figure(checker, run)) if run.stdout and verdict.accepted else verdict


def _icpc(checker: CheckerProgram, run: Run, desk: str) -> Judgement | None:
    if run.status not in (ICPC_ACCEPTED, ICPC_REJECTED):
        return None
    written = os.listdir(f"{desk}/feedback")

    def feedback(name: str) -> str:
        return content.excerpt(content.File(f"{desk}/feedback/{name}"), 2000).strip() if name in written else ""

    message = "\n".join(filter(None, [feedback("judgemessage.txt"), feedback("teammessage.txt")]))
    message = message or run.stderr.strip()
    if run.status == ICPC_REJECTED:
        if os.path.basename(NEXT_PASS) in written:
            raise _fault(checker, "asked for another pass, but rejected this one")
        return Judgement(False, message or "rejected by the checker")
    if "score.txt" in written and "score_multiplier.txt" in written:
        raise _fault(checker, "wrote both score.txt and score_multiplier.txt")
    if "score.txt" in written:
        return Judgement(True, message, points=_number(checker, feedback("score.txt")))
    if "score_multiplier.txt" in written:
        return Judgement(True, message, _fraction(checker, feedback("score_multiplier.txt")))
    return Judgement(True, message)


def _testlib(checker: CheckerProgram, run: Run) -> Judgement | None:
    said = run.stderr.strip()
    if partial := re.match(r"partially correct \((\d+)\)", said):  # its exit code collides with the others
        return _scored(_fraction(checker, str(int(partial[1]) / 100)), said) if run.status >= 0 else None
    if run.status == TESTLIB_ACCEPTED:
        return Judgement(True, said)
    if run.status == TESTLIB_POINTS:
        points = re.match(r"points (\S+)", said)
        return _scored(_fraction(checker, points[1] if points else said), said)
    # An interpreter that meets an uncaught exception exits with 1 too.
    crashed = re.search(r"^(Traceback \(most recent call last\)|Exception in thread |Node\.js v\d)", said, re.M)
    if run.status in TESTLIB_REJECTED and not crashed:
        return Judgement(False, said or "rejected by the checker")
    return None


def _scored(score: float, message: str) -> Judgement:
    return Judgement(score > 0, message, score)


def _figure(checker: CheckerProgram, run: Run) -> Figure | None:
    found = re.search(r"^figure +(\S+) +(\S+)(?: +(\S+))?\s*$", content.excerpt(run.stdout, 4096), re.MULTILINE)
    if not found:
        return None
    return Figure(found[1], _number(checker, found[2]), _number(checker, found[3]) if found[3] else None)


def _number(checker: CheckerProgram, text: str) -> float:
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    raise _fault(checker, f"gave {text!r} where a number is needed")


def _fraction(checker: CheckerProgram, text: str) -> float:
    if not 0 <= (score := _number(checker, text)) <= 1:
        raise _fault(checker, f"gave the score {text}, which is not between 0 and 1")
    return score


def _fault(checker: CheckerProgram, what: str) -> JudgeError:
    return JudgeError(f"the {job_of(checker)} {checker.program.name} {what}")
