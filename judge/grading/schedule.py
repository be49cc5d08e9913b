"""Grading many solutions on all of a problem's cases: what is built and run, and in which order."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import CompileError, JudgeError
from judge.execution.engine import Executor
from judge.execution.soundness import build_fairly
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.grading import scoring
from judge.grading.attempts import grade_job
from judge.grading.custom_grader import ask_grader
from judge.grading.job import GradingJob, job_for, limits_for
from judge.grading.ledger import BUILD, Ledger
from judge.grading.modes import mode_for
from judge.grading.sheet import Sheet
from judge.model.case import Case
from judge.model.problem import Problem, ReadyProblem
from judge.model.program import Program
from judge.model.progress import Progress, no_progress
from judge.model.result import CaseResult, Result, Verdict

if TYPE_CHECKING:
    from judge.grading.record import Record


class Plan(Struct, frozen=True, kw_only=True):
    """How to go about it."""

    stop_at: frozenset[Verdict] = frozenset()
    """After one of these verdicts, a solution's later cases are skipped."""
    group_stops: bool = True
    """Whether a failure skips the rest of an all-or-nothing group."""
    repeat: int = 1
    confirm_timeouts: bool = True
    record: Record | None = None
    progress: Progress = no_progress


def grade_all(executor: Executor, ready: ReadyProblem, programs: Sequence[Program], plan: Plan) -> list[Result]:
    """A result per program, in their order. It does not depend on how many jobs run at once."""
    return _Schedule(executor, ready, programs, plan).run()


def unrun_result(problem: Problem, program: Program, verdict: Verdict, message: str, *, sandbox: bool) -> Result:
    """The result of a program that met a CE or a JE before any case."""
    credit = None if verdict is Verdict.JE else 0.0
    return Result(
        problem=problem.name,
        solution=program.name,
        verdict=verdict,
        score=credit,
        points=credit,
        weighted=problem.scoring.weighted,
        limits=limits_for(problem, program),
        sandbox=sandbox,
        message=message,
        language=program.language.name,
        path=program.path,
    )


def try_build(worker: Worker, job: tuple[int, Program]) -> CaseResult | None:
    """Build the program of a numbered job. Returns the CE or JE, if there is one."""
    try:
        build_fairly(worker, job[1])
    except CompileError as error:
        return CaseResult(name=BUILD, group="", verdict=Verdict.CE, message=str(error))
    except (JudgeError, OSError) as error:
        return CaseResult(name=BUILD, group="", verdict=Verdict.JE, score=None, message=str(error))
    return None


class _Schedule:
    def __init__(self, executor: Executor, ready: ReadyProblem, programs: Sequence[Program], plan: Plan) -> None:
        self.executor, self.ready, self.programs, self.plan = executor, ready, programs, plan
        self.problem, self.cases = ready.problem, ready.cases
        scope_of = dict(scoring.stopping_scopes(ready.tree)) if plan.group_stops else {}
        scopes = [scope_of.get(case.name) for case in self.cases]
        self.sheets = [Sheet(len(self.cases), plan.repeat, plan.stop_at, scopes) for _ in programs]
        self.ledger = Ledger(plan.record, executor, ready, programs) if plan.record else None
        self.runs = shared_runs(self.cases)
        self.excerpts: dict[int, tuple[str, str]] = {}
        self.done = 0

    def run(self) -> list[Result]:
        self._recall()
        self._build()
        for round_number in range(self.plan.repeat):  # whole rounds, so that drift touches all alike
            self.executor.each(grade_job, self._jobs(round_number), self._finished)
        return list(map(self._result, self.programs, self.sheets))

    def _recall(self) -> None:
        if not self.ledger:
            return
        for number, sheet in enumerate(self.sheets):
            sheet.unbuilt, results = self.ledger.recall(number, self.plan.repeat)
            for round_number, index, result in results:
                sheet.note(round_number, index, self._completed(index, result))

    def _build(self) -> None:
        """Before any case, so that compilers run side by side and disturb no measurement."""
        needed = [(number, self.programs[number]) for number, sheet in enumerate(self.sheets) if sheet.wants_any()]
        built = itertools.count(1)

        def finished(job: tuple[int, Program], failure: CaseResult | None) -> None:
            self.sheets[job[0]].unbuilt = failure
            if failure and self.ledger:
                self.ledger.keep_build_failure(job[0], failure)
            self.plan.progress("building", next(built), len(needed))

        if needed:
            self.plan.progress("building", 0, len(needed))
            self.executor.each(try_build, needed, finished)

    def _jobs(self, round_number: int) -> Iterator[GradingJob]:
        for number, (program, sheet) in enumerate(zip(self.programs, self.sheets, strict=True)):
            for run in self.runs:
                # Cases that share a run may depend on each other, so it is made whole or not at all.
                wanted = run if any(sheet.wants(round_number, index) for index in run) else []
                self.done += len(run) - len(wanted)
                if wanted:
                    cases = (self.cases[index] for index in wanted)
                    job = job_for(self.problem, program, *cases, confirm_timeouts=self.plan.confirm_timeouts)
                    yield replace(job, lessons=sheet.lessons, place=(number, round_number, *wanted))

    def _finished(self, job: GradingJob, results: list[CaseResult]) -> None:
        number, round_number, *indexes = job.place
        for index, result in zip(indexes, results, strict=True):
            if self.ledger:
                self.ledger.keep(number, round_number, index, result)
            self.sheets[number].lessons.learn(result)
            self.sheets[number].note(round_number, index, self._completed(index, result))
        self.done += len(results)
        total = len(self.programs) * len(self.cases) * self.plan.repeat
        self.plan.progress(f"grading {self.problem.name}", self.done, total)

    def _completed(self, index: int, result: CaseResult) -> CaseResult:
        """With what is the same for every solution, and so is neither sent from a worker nor recorded."""
        case, evidence = self.cases[index], result.evidence
        if evidence:
            if index not in self.excerpts:
                self.excerpts[index] = _excerpt(case.input), _excerpt(case.answer)
            given, answer = self.excerpts[index]
            evidence = replace(evidence, input=given, answer=answer, is_of_a_test=case.checking.suite is not None)
        if case.hint and evidence:
            result = replace(result, message=f"{result.message}\nHint: {case.hint}".strip())
        return replace(
            result,
            evidence=evidence,
            description=case.description,
            input_bytes=0 if case.checking.suite else content.size(case.input),
            hidden=case.hidden,
        )

    def _skipped(self, index: int) -> CaseResult:
        case = self.cases[index]
        return self._completed(index, CaseResult(name=case.name, group=case.group, verdict=Verdict.SKIP))

    def _result(self, program: Program, sheet: Sheet) -> Result:
        bare = functools.partial(
            unrun_result, self.problem, program, sandbox=self.executor.local.engine.sandbox.confines
        )
        if sheet.unbuilt:
            return bare(sheet.unbuilt.verdict, sheet.unbuilt.message)
        cases = [result or self._skipped(index) for index, result in enumerate(sheet.results())]
        try:
            by_name = {case.name: case for case in cases}
            tally = scoring.tally(self.ready.tree, by_name, self._ask_grader, stops=self.plan.group_stops)
        except JudgeError as error:
            return bare(Verdict.JE, str(error))
        return replace(
            bare(tally.verdict, ""),
            score=tally.score,
            points=tally.points,
            cases=tuple(self._skipped(at) if case.name in tally.skipped else case for at, case in enumerate(cases)),
            groups=tally.groups,
            spread_s=sheet.spread_s(),
        )

    def _ask_grader(self, grader: Program, marks: Sequence[scoring.Mark]) -> scoring.Mark:
        return self.executor.local.do(lambda worker: ask_grader(worker, grader, marks, self.problem.own_limits))


def shared_runs(cases: Sequence[Case]) -> list[list[int]]:
    """The places of the cases, gathered by the run that they share."""
    runs: list[list[int]] = []
    for index, case in enumerate(cases):
        if runs and mode_for(case).shares_a_run(cases[index - 1], case):
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs


def _excerpt(data: Data) -> str:
    try:
        return content.excerpt(data)
    except (JudgeError, OSError):
        return "[the file has changed since]"
