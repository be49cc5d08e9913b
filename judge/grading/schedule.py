"""Grading many solutions on all of a problem's cases."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.errors import CompileError, JudgeError
from judge.execution.engine import Executor
from judge.execution.worker import Worker
from judge.files import content
from judge.grading import scoring
from judge.grading.case import CaseJob, grade_case, job_for, limits_for
from judge.model import CaseResult, CheckerProgram, Problem, Program, Progress, Result, Verdict, no_progress

if TYPE_CHECKING:
    from judge.grading.record import Record

FAILURES = frozenset(Verdict) - {Verdict.AC, Verdict.SKIP}
BUILD = "build"
"""The case key under which a compile error is recorded."""


class Options(NamedTuple):
    stop_at: frozenset[Verdict] = frozenset()
    """After one of these verdicts, a solution's later cases are skipped."""
    group_stops: bool = True
    """Whether a failure skips the rest of an all-or-nothing group."""
    repeat: int = 1
    confirm_timeouts: bool = True
    record: Record | None = None
    progress: Progress = no_progress


def grade_all(executor: Executor, problem: Problem, programs: Sequence[Program], options: Options) -> list[Result]:
    return _Schedule(executor, problem, programs, options).run()


def bare_result(problem: Problem, program: Program, sandbox: bool, verdict: Verdict, message: str) -> Result:
    result = Result(problem.name, program.name, verdict, 0.0, (), limits_for(problem, program), sandbox)
    return result._replace(message=message, language=program.language.name, path=program.path)


def try_build(worker: Worker, job: tuple[int, Program]) -> CaseResult | None:
    try:
        worker.build(job[1])
    except CompileError as error:
        return CaseResult(BUILD, "", Verdict.CE, message=str(error))
    except (JudgeError, OSError) as error:
        return CaseResult(BUILD, "", Verdict.JE, message=str(error))
    return None


class _Sheet:
    """What is known so far of one solution."""

    def __init__(self, program: Program, cases: int, repeat: int) -> None:
        self.program = program
        self.setting = ""
        self.unbuilt: CaseResult | None = None
        self.rounds: list[list[CaseResult | None]] = [[None] * cases for _ in range(repeat)]
        self.stopped_at = cases
        self.failed_in: dict[str, int] = {}


class _Schedule:
    def __init__(self, executor: Executor, problem: Problem, programs: Sequence[Program], options: Options) -> None:
        self.executor, self.problem, self.options = executor, problem, options
        self.tree = scoring.tree_of(problem)
        self.cases = scoring.in_order(self.tree, problem.cases)
        self.scopes = dict(scoring.stopping_scopes(self.tree)) if options.group_stops else {}
        self.sheets = [_Sheet(program, len(self.cases), options.repeat) for program in programs]
        self.case_keys: list[str] = []
        self.done = 0
        self.total = len(programs) * len(self.cases) * options.repeat
        self.excerpts = functools.cache(self._excerpts)
        self.sizes = [content.size(case.input) for case in self.cases]

    def run(self) -> list[Result]:
        if self.options.record:
            self._recall(self.options.record)
        self._build()
        for round_number in range(self.options.repeat):  # whole rounds, so that drift touches all alike
            self.executor.each(grade_case, self._jobs(round_number), self._finished)
        return [self._result(sheet) for sheet in self.sheets]

    def _recall(self, record: Record) -> None:
        from judge.grading.record import case_key, recalled, surroundings

        problem = self.problem
        checkers = [problem.checkers_of(case) for case in self.cases]
        self.case_keys = list(map(case_key, self.cases, checkers))
        judges = {c.program.language for some in checkers for c in some if isinstance(c, CheckerProgram)}
        machines = self.executor.everywhere(surroundings, (*{*judges, *(s.program.language for s in self.sheets)},))
        for sheet in self.sheets:
            program = sheet.program
            tools = sorted({keys[language] for keys in machines for language in (program.language, *judges)})
            limits = limits_for(problem, program), problem.own_limits
            sheet.setting = content.key(program.digest, program.args, tools, limits, self.executor.sandbox)
            rows = record.recall(sheet.setting)
            if BUILD in rows:
                sheet.unbuilt = recalled(rows[BUILD], BUILD, "")
            for round_number in range(self.options.repeat if rows else 0):
                for index, case in enumerate(self.cases):
                    if row := rows.get(f"{self.case_keys[index]}/{round_number}"):
                        self._note(sheet, round_number, index, recalled(row, case.name, case.group))

    def _build(self) -> None:
        """Before any case, so that compilers run side by side and disturb no measurement."""
        needed = [
            (index, sheet.program)
            for index, sheet in enumerate(self.sheets)
            if any(self._wanted(sheet, number, at) for number, row in enumerate(sheet.rounds) for at in range(len(row)))
        ]
        built = 0

        def finished(job: tuple[int, Program], failure: CaseResult | None) -> None:
            nonlocal built
            built += 1
            sheet = self.sheets[job[0]]
            sheet.unbuilt = failure
            if failure and self.options.record:
                self.options.record.keep(sheet.setting, BUILD, failure)
            self.options.progress("building", built, len(needed))

        if needed:
            self.options.progress("building", 0, len(needed))
            self.executor.each(try_build, needed, finished)

    def _wanted(self, sheet: _Sheet, round_number: int, index: int) -> bool:
        if sheet.unbuilt or sheet.rounds[round_number][index] or index > sheet.stopped_at:
            return False
        if round_number:  # only accepted runs have times worth repeating
            return (first := sheet.rounds[0][index]) is not None and first.verdict is Verdict.AC
        scope = self.scopes.get(self.cases[index].name)
        return scope is None or index < sheet.failed_in.get(scope, len(self.cases))

    def _jobs(self, round_number: int) -> Iterator[CaseJob]:
        for number, sheet in enumerate(self.sheets):
            for index, case in enumerate(self.cases):
                if self._wanted(sheet, round_number, index):
                    job = job_for(self.problem, sheet.program, case, (number, round_number, index))
                    yield job if self.options.confirm_timeouts else job._replace(confirm_timeouts=False)
                else:
                    self.done += 1

    def _finished(self, job: CaseJob, result: CaseResult) -> None:
        number, round_number, index = job.place
        sheet = self.sheets[number]
        if self.options.record:
            self.options.record.keep(sheet.setting, f"{self.case_keys[index]}/{round_number}", result)
        self._note(sheet, round_number, index, result)
        self.done += 1
        self.options.progress(f"grading {self.problem.name}", self.done, self.total)

    def _note(self, sheet: _Sheet, round_number: int, index: int, result: CaseResult) -> None:
        case = self.cases[index]
        evidence = result.evidence and result.evidence._replace(**self.excerpts(index))
        result = result._replace(evidence=evidence, input_bytes=self.sizes[index], hidden=case.hidden)
        sheet.rounds[round_number][index] = result
        if result.verdict is Verdict.AC or round_number:
            return
        if result.verdict in self.options.stop_at:
            sheet.stopped_at = min(sheet.stopped_at, index)
        if (scope := self.scopes.get(case.name)) is not None:
            sheet.failed_in[scope] = min(index, sheet.failed_in.get(scope, index))

    def _excerpts(self, index: int) -> dict[str, str]:
        case = self.cases[index]
        return {"input": content.excerpt(case.input), "answer": content.excerpt(case.answer or b"")}

    def _skipped(self, index: int) -> CaseResult:
        case = self.cases[index]
        return CaseResult(case.name, case.group, Verdict.SKIP, input_bytes=self.sizes[index], hidden=case.hidden)

    def _result(self, sheet: _Sheet) -> Result:
        problem, program, sandbox = self.problem, sheet.program, self.executor.sandbox
        if sheet.unbuilt:
            return bare_result(problem, program, sandbox, sheet.unbuilt.verdict, sheet.unbuilt.message)
        runs = [[run for run in column if run] for column in zip(*sheet.rounds, strict=True)]
        cases = [
            _median(some) if some and at <= sheet.stopped_at else self._skipped(at) for at, some in enumerate(runs)
        ]
        try:
            by_name = {case.name: case for case in cases}
            tally = scoring.tally(self.tree, by_name, self._ask_grader, self.options.group_stops)
        except JudgeError as error:
            return bare_result(problem, program, sandbox, Verdict.JE, str(error))
        cases = [self._skipped(at) if case.name in tally.skipped else case for at, case in enumerate(cases)]
        spread_s = None
        if self.options.repeat > 1:
            repeated = [some for some in runs if len(some) == self.options.repeat]
            totals = [sum(run.cpu_s for run in one_round) for one_round in zip(*repeated, strict=True)]
            spread_s = max(totals) - min(totals) if totals else None
        return bare_result(problem, program, sandbox, tally.verdict, "")._replace(
            score=tally.score,
            cases=tuple(cases),
            groups=tally.groups,
            points=tally.points,
            spread_s=spread_s,
            weighted=problem.weighted,
        )

    def _ask_grader(self, grader: Program, marks: Sequence[scoring.Mark]) -> scoring.Mark:
        from judge.grading.grader import ask

        return self.executor.local.do(lambda worker: ask(worker, grader, marks, self.problem.own_limits))


def _median(runs: list[CaseResult]) -> CaseResult:
    """A case that failed in any round has failed."""
    if len(runs) == 1:
        return runs[0]
    worst = min(runs, key=lambda run: (run.verdict is Verdict.AC, run.score))
    if worst.verdict is not Verdict.AC:
        return worst
    from statistics import median

    return worst._replace(
        cpu_s=median(run.cpu_s for run in runs),
        wall_s=median(run.wall_s for run in runs),
        memory_mib=max(run.memory_mib for run in runs),
        reused=all(run.reused for run in runs),
    )
