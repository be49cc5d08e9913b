"""Checks on a problem's stored answers and its checker."""

from __future__ import annotations

import re
from collections.abc import Callable

from judge.cases import preparation as generation
from judge.checkers.check import check
from judge.errors import JudgeError
from judge.execution.engine import Pool
from judge.execution.worker import Hang, Worker
from judge.files import content
from judge.files.content import Data, Reading
from judge.model import MIB, Case, CheckerProgram, Judgement, Problem
from judge.workflows.verify.findings import Fault, Verification

CASES_DAMAGED = 12


def _changed_values(answer: bytes) -> bytes:
    changed = re.sub(rb"(?<![\d.])\d+", lambda number: b"7%s31" % number[0], answer)
    return changed if changed != answer else re.sub(rb"\S+", rb"z\g<0>q", answer)


DAMAGE: dict[str, Callable[[bytes], bytes]] = {
    "empty output": lambda _: b"",
    "cut-off output": lambda answer: answer.rstrip()[: -len(answer.split()[-1])],
    "random bytes": lambda _: bytes(range(255, -1, -1)),
    "words for numbers": lambda answer: re.sub(rb"\S+", b"oops", answer),
    "changed values": _changed_values,
    "huge numbers": lambda answer: re.sub(rb"\S+", b"9" * 5000, answer, count=3),
    "an extra token": lambda answer: answer + b"\n7\n",
}
NEVER_RIGHT = ("empty output", "cut-off output", "random bytes")
"""Other damage may happen to make another right answer, so it is a fault only if it always passes."""


def _judge(worker: Worker, problem: Problem, case: Case, output: Data, answer: Data) -> Judgement:
    return check(worker, problem.checkers_of(case), problem.own_limits, case.input, output, answer)


def _is_batch(problem: Problem) -> bool:
    return not any(isinstance(c, CheckerProgram) and (c.interactive or c.passes > 1) for c in problem.checkers)


def check_answers(pool: Pool, found: Verification) -> None:
    problem = found.problem
    if not (problem.reference and _is_batch(problem)):
        return

    def fault_of(worker: Worker, case: Case) -> Fault | None:
        stored = case.answer or b""
        by_hand = content.reading_of(stored) is not Reading.RAW
        try:
            own = generation.answer(worker, problem, case.input) if by_hand else stored
        except JudgeError as error:
            return Fault("program-failed", f"on {case.name}, {error}")
        try:
            if not (judgement := _judge(worker, problem, case, own, own)).accepted:
                return Fault("checker-rejects-reference", f"{case.name}: {judgement.message}")
        except Hang:
            raise
        except JudgeError as error:
            return Fault("checker-crashes", f"on the reference's output for {case.name}, {error}")
        try:
            # Both ways round, since either may be the worse of two valid answers.
            for output, answer in ((own, stored), (stored, own)) if by_hand else ():
                again = _judge(worker, problem, case, content.read(output), answer)
                if not again.accepted or again.score < judgement.score:
                    return Fault("answer-disagrees", f"{case.name}: its answer is not the reference's: {again.message}")
                if not isinstance(problem.checkers_of(case)[0], CheckerProgram):
                    break
        except JudgeError as error:
            return Fault("answer-disagrees", f"{case.name}: {error}")
        return None

    found.faults += filter(None, pool.map(fault_of, problem.cases))


def check_checker(pool: Pool, found: Verification) -> None:
    problem = found.problem
    if not _is_batch(problem):
        return
    answered = [(case, case.answer) for case in problem.cases if case.answer and content.size(case.answer) < MIB]
    chosen = [(case, content.read(answer)) for case, answer in answered[:: -(-len(answered) // CASES_DAMAGED) or 1]]
    chosen = [(case, answer) for case, answer in chosen if answer.strip()]

    def passes(worker: Worker, job: tuple[Case, bytes, str]) -> bool | str:
        case, answer, damage = job
        try:
            judgement = _judge(worker, problem, case, DAMAGE[damage](answer), answer)
        except Hang:
            raise
        except JudgeError as error:
            return f"given {damage} on {case.name}, {error}"
        return judgement.accepted and judgement.score == 1 and judgement.points != 0

    for damage in DAMAGE:
        outcomes = pool.map(passes, [(case, answer, damage) for case, answer in chosen])
        passed = [case.name for (case, _), outcome in zip(chosen, outcomes, strict=True) if outcome is True]
        if crash := next((outcome for outcome in outcomes if isinstance(outcome, str)), None):
            found.fault("checker-crashes", crash)
        # A package's .ans need not be a valid output, so damage to it proves less.
        elif passed and (len(passed) == len(chosen) or (damage in NEVER_RIGHT and not problem.scoring)):
            message = f"the checker gives full marks to {damage}, as on {passed[0]}"
            if damage == "an extra token" or (problem.scoring and damage not in ("empty output", "random bytes")):
                found.warnings.append(message)
            else:
                found.fault("checker-accepts-damage", message)


def check_probes(pool: Pool, found: Verification) -> None:
    problem = found.problem
    for case, output, valid in problem.probes if _is_batch(problem) else ():
        if output is not None:
            judgement = pool.do(lambda worker: _judge(worker, problem, case, output, case.answer or b""))  # noqa: B023
            if judgement.accepted != valid:
                kind = "checker-rejects-reference" if valid else "checker-accepts-damage"
                found.fault(kind, f"{case.name} is meant to be {'accepted' if valid else 'rejected'}")
