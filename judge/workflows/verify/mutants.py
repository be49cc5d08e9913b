"""Measuring the cases' strength by how many faulty variants of the reference they catch."""

from __future__ import annotations

import itertools
import re
import time
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.cases import intake, making
from judge.errors import CompileError, JudgeError
from judge.execution.engine import Client, Engine
from judge.execution.worker import Worker
from judge.files import content
from judge.grading.attempts import deciding_attempts
from judge.grading.job import job_for
from judge.grading.schedule import shared_runs
from judge.languages import conventions_of
from judge.languages.conventions import Mutant
from judge.model.case import Case
from judge.model.problem import Generator, Problem
from judge.model.program import Program
from judge.model.result import Verdict
from judge.model.run import Invocation
from judge.model.units import counted
from judge.workflows.stress.search import Search, generators_for, seeds
from judge.workflows.stress.shrink import Failure, shrink
from judge.workflows.stress.trial import examine
from judge.workflows.verify.findings import Kind, MutationScore, Survivor, Verification

SHORTEST_LIMIT_S, SLOWDOWN_ALLOWED = 0.1, 10
"""Many mutants loop for ever, so each is stopped once it is far slower than the reference on that case."""
INPUTS_AT_ONCE, SHRINK_SECONDS = 50, 3
HARMLESS_FAULTS = (Kind.WEAK_CASES, Kind.DUPLICATE_CASE, Kind.TIGHT_LIMIT, Kind.LOOSE_LIMIT)
"""With any other, a mutant's fate would say nothing of the cases."""


class _Baseline(Struct, frozen=True, kw_only=True):
    """A case, with what the reference does on it."""

    case: Case
    cpu_s: float
    score: float
    lines: frozenset[tuple[str, int]] | None
    """None if they could not be traced."""
    generator: Generator | None = None
    others: tuple[Case, ...] = ()
    """The cases that share its run, as the tests of a file do."""

    def reaches(self, mutant: Mutant) -> bool:
        return self.lines is None or any((mutant.file, line) in self.lines for line in mutant.statement)


class _Fate(Struct, frozen=True, kw_only=True):
    """A mutant's first failure, and where; AC if it has none."""

    verdict: Verdict
    baseline: _Baseline | None = None

    @property
    def is_wrong(self) -> bool:
        """A mutant that is merely slower is not told apart."""
        return self.baseline is not None and self.verdict is not Verdict.TLE


def check_mutants(engine: Engine, found: Verification, search: Search, *, save: bool) -> None:
    """Add the mutants' score to a finished verification, or a note on why there is none.

    With `save`, the inputs that catch survivors are stored as cases.
    """
    problem, reference = found.problem, found.problem.tools.reference
    variants = conventions_of(reference.language).mutants(reference) if reference else None
    if not reference or variants is None:
        found.pass_over(f"no mutants were made: they need a reference in Python, and {problem.name} has none")
        return
    if not found.ready or any(fault.kind not in HARMLESS_FAULTS for fault in found.faults):
        found.warnings.append("no mutants were made: mend the faults first")
        return
    client = engine.client(keep_builds=False)
    client.work_on([problem])
    lab, mutants = _Lab(client, problem, reference, search, save), list(variants)
    try:
        runs = [[found.ready.cases[index] for index in run] for run in shared_runs(found.ready.cases)]
        baselines = client.map(lambda worker, cases: lab.baseline(worker, *cases), runs)
        baselines.sort(key=lambda baseline: baseline.cpu_s)
        verdicts = [fate.verdict for fate in lab.fates(mutants, baselines, "grading mutants")]
        alive = [mutant for mutant, verdict in zip(mutants, verdicts, strict=True) if verdict is Verdict.AC]
        caught, tried = lab.stress(alive)
    except JudgeError as error:
        found.fault(Kind.PROGRAM_FAILED, f"while trying mutants, {error}")
        return

    survivors = [
        Survivor(
            file=mutant.file,
            line=mutant.line,
            change=mutant.description,
            reached=any(baseline.reaches(mutant) for baseline in baselines),
            caught_by=content.read(caught[mutant].case.input) if mutant in caught else None,
        )
        for mutant in sorted(alive, key=lambda mutant: (mutant.file, mutant.line))
    ]
    saved = _save(problem, caught.values()) if save else []
    found.mutation = MutationScore(
        made=len(mutants), timed_out=verdicts.count(Verdict.TLE), survivors=survivors, inputs_tried=tried, saved=saved
    )
    if caught:
        advice = "they are now under found/" if save else "--save stores them"
        message = f"the inputs shown catch {counted(len(caught), 'mutant')} that the cases do not; {advice}"
        found.fault(Kind.WEAK_CASES, message)


def _save(problem: Problem, catchers: Iterable[_Baseline]) -> list[str]:
    distinct = {content.read(catcher.case.input): catcher for catcher in catchers}
    return [
        intake.store_found(problem, catcher.generator, given, catcher.case.answer).path
        for given, catcher in distinct.items()
        if catcher.generator
    ]


class _Lab:
    def __init__(self, client: Client, problem: Problem, reference: Program, search: Search, save: bool) -> None:
        # A stored case counts towards scores, so it is shrunk only if a validator can vouch for the result.
        self.may_shrink = bool(problem.tools.validators) or not save
        self.client, self.problem, self.reference, self.search = client, problem, reference, search
        has_partner = problem.checking.interactor or problem.checking.suite
        self.tracer = None if has_partner else conventions_of(reference.language).line_tracer(reference)

    def baseline(self, worker: Worker, case: Case, *others: Case) -> _Baseline:
        generous = self.problem.with_time_limit(self.problem.own_limits.time_s)
        attempts = deciding_attempts(worker, job_for(generous, self.reference, case, *others))
        for one, attempt in zip((case, *others), attempts, strict=True):
            if attempt.verdict is not Verdict.AC:
                raise JudgeError(
                    f"the reference itself gets {attempt.verdict} on {one.name}: {attempt.judgement.message}"
                )
        cpu_s = max(attempt.run.cpu_s for attempt in attempts)
        lines = self._lines(worker, case)
        return _Baseline(case=case, others=others, cpu_s=cpu_s, score=attempts[0].judgement.score, lines=lines)

    def _lines(self, worker: Worker, case: Case) -> frozenset[tuple[str, int]] | None:
        if not self.tracer:
            return None
        trace = worker.run(self.tracer, case.invocation, policy=making.reference_policy(self.problem))
        rows = re.findall(r"(?m)^ran (\d+) (.+)$", content.as_text(content.read(trace.whole_stderr)))
        if trace.status or trace.stopped or not rows:
            return None
        return frozenset((name, int(line)) for line, name in rows)

    def _within(self, baseline: _Baseline) -> Problem:
        """The problem under the limit for this case. Few distinct limits, since each needs its own launcher."""
        limit_s = SHORTEST_LIMIT_S
        while limit_s < SLOWDOWN_ALLOWED * baseline.cpu_s:
            limit_s *= 4
        return self.problem.with_time_limit(min(limit_s, max(self.problem.limits.time_s, 3 * baseline.cpu_s)))

    def _program(self, mutant: Mutant) -> Program:
        return self.reference.overlaid({mutant.file: mutant.source})

    def fates(self, mutants: Sequence[Mutant], baselines: Sequence[_Baseline], activity: str) -> list[_Fate]:
        started = itertools.count(1)

        def fate_of(worker: Worker, mutant: Mutant) -> _Fate:
            self.search.progress(activity, next(started), len(mutants))
            program = self._program(mutant)
            for baseline in (baseline for baseline in baselines if baseline.reaches(mutant)):
                job = job_for(self._within(baseline), program, baseline.case, *baseline.others, confirm_timeouts=False)
                try:
                    attempts = deciding_attempts(worker, replace(job, fail_fast=True))
                except CompileError:
                    return _Fate(verdict=Verdict.CE)
                attempt = next((one for one in attempts if one.verdict is not Verdict.AC), attempts[0])
                if attempt.verdict is not Verdict.AC:
                    return _Fate(verdict=attempt.verdict, baseline=baseline)
                if attempt.judgement.score < baseline.score:
                    return _Fate(verdict=Verdict.WA, baseline=baseline)
            return _Fate(verdict=Verdict.AC)

        return self.client.map(fate_of, mutants)

    def stress(self, alive: Sequence[Mutant]) -> tuple[dict[Mutant, _Baseline], int]:
        """The case that catches each mutant that any does, and how many inputs were tried."""
        caught: dict[Mutant, _Baseline] = {}
        generators = generators_for(self.problem)
        turns, tried = seeds(generators, self.search.seed), 0
        deadline = time.monotonic() + self.search.seconds
        while generators and len(caught) < len(alive) and time.monotonic() < deadline:
            baselines = self.client.map(self._fresh_baseline, itertools.islice(turns, INPUTS_AT_ONCE))
            tried += len(baselines)
            left = [mutant for mutant in alive if mutant not in caught]
            fates = self.fates(left, baselines, f"stressing survivors, {tried} inputs")
            failing = {
                one: fate.baseline for one, fate in zip(left, fates, strict=True) if fate.baseline and fate.is_wrong
            }
            caught.update(self._fewest_cases(failing))
        return caught, tried

    def _fresh_baseline(self, worker: Worker, turn: tuple[Generator, int]) -> _Baseline:
        problem, (generator, seed) = self.problem, turn
        given = making.generate(worker, problem, generator.program, seed)
        making.require_valid(worker, problem, given, generator.program, seed)
        case = making.case_on(worker, problem, given, f"{generator.group} with seed {seed}")
        return replace(self.baseline(worker, case), generator=generator)

    def _fewest_cases(self, failing: dict[Mutant, _Baseline]) -> Iterator[tuple[Mutant, _Baseline]]:
        while failing:
            mutant, baseline = failing.popitem()
            small = self._shrunk(self._program(mutant), baseline)
            yield mutant, small
            others = list(failing)
            for other, fate in zip(others, self.fates(others, [small], "choosing cases"), strict=True):
                if fate.is_wrong:
                    del failing[other]
                    yield other, small

    def _shrunk(self, program: Program, baseline: _Baseline) -> _Baseline:
        problem, given = self._within(baseline), baseline.case.input
        if not self.may_shrink:
            return baseline
        finding = self.client.do(lambda worker: examine(worker, problem, program, given, confirm_timeouts=False))
        if not (finding and baseline.generator):  # it is accepted, with a lower score
            return baseline
        failure = Failure(problem=problem, program=program, generator=baseline.generator, finding=finding)
        small = shrink(self.client, failure, SHRINK_SECONDS).finding
        case = replace(baseline.case, invocation=Invocation(stdin=small.input), answer=small.answer)
        return replace(baseline, case=case, lines=None)
