"""Checks on a problem's stored answers and its checker."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from judge.cases import making
from judge.cases.preparation import completed
from judge.checkers.panel import check
from judge.errors import Hang, JudgeError
from judge.execution.engine import Client
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data, Form
from judge.model.case import Case
from judge.model.checking import Judgement
from judge.model.problem import Example, Problem, ReadyProblem
from judge.model.units import MIB
from judge.workflows.verify.findings import Fault, Kind, Verification

CASES_DAMAGED = 12


def _changed_values(answer: bytes) -> bytes:
    changed = re.sub(rb"(?<![\d.])\d+", lambda number: b"7%s31" % number[0], answer)
    return changed if changed != answer else re.sub(rb"\S+", rb"z\g<0>q", answer)


class Damage(Struct, frozen=True, kw_only=True):
    """A way to spoil an answer, which a checker should notice."""

    name: str
    spoil: Callable[[bytes], bytes]
    never_right: bool = False
    """Other damage may happen to make another right answer, so it is a fault only if it always passes."""
    needs_valid_answer: bool = True
    """Whether it proves little where the answer is not itself a right output."""
    is_fault: bool = True


DAMAGES = (
    Damage(name="empty output", spoil=lambda _: b"", never_right=True, needs_valid_answer=False),
    Damage(name="cut-off output", spoil=lambda answer: answer.rstrip()[: -len(answer.split()[-1])], never_right=True),
    Damage(name="random bytes", spoil=lambda _: bytes(range(255, -1, -1)), never_right=True, needs_valid_answer=False),
    Damage(name="words for numbers", spoil=lambda answer: re.sub(rb"\S+", b"oops", answer)),
    Damage(name="changed values", spoil=_changed_values),
    Damage(name="huge numbers", spoil=lambda answer: re.sub(rb"\S+", b"9" * 5000, answer, count=3)),
    Damage(name="an extra token", spoil=lambda answer: answer + b"\n7\n", is_fault=False),
)


def check_answers(client: Client, ready: ReadyProblem, found: Verification) -> None:
    """The checker should accept the reference's output, and a hand-made answer should be as good."""
    if ready.problem.tools.reference:
        faults = client.map(lambda worker, case: _fault_in_answer(worker, ready.problem, case), ready.cases)
        found.faults += [fault for fault in faults if fault]


def _fault_in_answer(worker: Worker, problem: Problem, case: Case) -> Fault | None:
    def judged(output: Data, answer: Data) -> Judgement:
        return check(worker, replace(case, answer=answer), output, problem.own_limits)

    is_by_hand = content.form_of(case.answer) is not Form.RAW
    try:
        own = making.answer_to(worker, problem, case.invocation) if is_by_hand else case.answer
    except JudgeError as error:
        return Fault(kind=Kind.PROGRAM_FAILED, message=f"on {case.name}, {error}")
    try:
        best = judged(own, own)
    except Hang:
        raise
    except JudgeError as error:
        return Fault(kind=Kind.CHECKER_CRASHES, message=f"on the reference's output for {case.name}, {error}")
    if not best.accepted:
        return Fault(kind=Kind.CHECKER_REJECTS_REFERENCE, message=f"{case.name}: {best.message}")
    if not is_by_hand:
        return None
    pairs = [(own, case.answer)]
    if case.checking.programs:  # either may be the worse of two valid answers
        pairs.append((case.answer, own))
    try:
        for output, answer in pairs:
            if not (again := judged(output, answer)).accepted or again.score < best.score:
                message = f"{case.name}: its answer is not the reference's: {again.message}"
                return Fault(kind=Kind.ANSWER_DISAGREES, message=message)
    except JudgeError as error:
        return Fault(kind=Kind.ANSWER_DISAGREES, message=f"{case.name}: {error}")
    return None


def check_checker(client: Client, ready: ReadyProblem, found: Verification) -> None:
    """The checker should neither accept a damaged answer nor crash on one."""
    problem, trusts_answers = ready.problem, ready.problem.demands.answers_are_outputs
    small = [case for case in ready.cases if content.size(case.answer) < MIB]
    spread = small[:: max(1, math.ceil(len(small) / CASES_DAMAGED))]
    chosen = [case for case in spread if content.read(case.answer).strip()]

    def passes(worker: Worker, job: tuple[Case, Damage]) -> bool | JudgeError:
        case, damage = job
        try:
            judgement = check(worker, case, damage.spoil(content.read(case.answer)), problem.own_limits)
        except Hang:
            raise
        except JudgeError as error:
            return JudgeError(f"given {damage.name} on {case.name}, {error}")
        return judgement.accepted and judgement.score == 1 and judgement.points != 0

    for damage in DAMAGES:
        outcomes = client.map(passes, [(case, damage) for case in chosen])
        passed = [case.name for case, outcome in zip(chosen, outcomes, strict=True) if outcome is True]
        if crash := next((outcome for outcome in outcomes if isinstance(outcome, JudgeError)), None):
            found.fault(Kind.CHECKER_CRASHES, str(crash))
        elif passed and (len(passed) == len(chosen) or (damage.never_right and trusts_answers)):
            message = f"the checker gives full marks to {damage.name}, as on {passed[0]}"
            if damage.is_fault and (trusts_answers or not damage.needs_valid_answer):
                found.fault(Kind.CHECKER_ACCEPTS_DAMAGE, message)
            else:
                found.warnings.append(message)


def check_examples(client: Client, ready: ReadyProblem, found: Verification) -> None:
    """The checker should do with each of the problem's example outputs what the example says."""
    problem = ready.problem

    def is_accepted(worker: Worker, example: Example) -> bool:
        draft = example.draft
        case = completed(problem, draft, draft.invocation, draft.answer or b"")
        return check(worker, case, example.output or b"", problem.own_limits).accepted

    examples = [example for example in problem.demands.examples if example.output is not None]
    for example, accepted in zip(examples, client.map(is_accepted, examples), strict=True):
        if example.valid and not accepted:
            found.fault(Kind.CHECKER_REJECTS_REFERENCE, f"{example.draft.name} is meant to be accepted")
        elif accepted and not example.valid:
            found.fault(Kind.CHECKER_ACCEPTS_DAMAGE, f"{example.draft.name} is meant to be rejected")
