"""Measuring the cases' strength by how many faulty variants of the reference they catch."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.cases import intake
from judge.cases import preparation as generation
from judge.errors import CompileError, InputError, JudgeError
from judge.execution.engine import Pool
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.grading.case import attempt, job_for
from judge.model import Case, Generator, Problem, Program, Progress, Verdict
from judge.model.units import counted
from judge.programs import assembly as programs
from judge.workflows.stress.search import Search, generators_for, seeds
from judge.workflows.stress.shrink import shrink
from judge.workflows.stress.trial import examine
from judge.workflows.verify.findings import Mutation, Survivor, Verification
from judge.workflows.verify.mutations import Change, changes

SHORTEST_LIMIT_S, SLOWDOWN_ALLOWED = 0.1, 10
"""Many mutants loop for ever, so each is stopped once it is far slower than the reference on that case."""
BATCH, SHRINK_SECONDS = 50, 3
TRACER = ".line_tracer.py"


class Mutant(NamedTuple):
    file: str
    change: Change


class Probe(NamedTuple):
    """A case, with what the reference does on it."""

    case: Case
    cpu_s: float
    score: float
    lines: frozenset[tuple[str, int]] | None
    """None if they could not be traced."""
    generator: Generator | None = None

    def reaches(self, mutant: Mutant) -> bool:
        return self.lines is None or any((mutant.file, line) in self.lines for line in mutant.change.statement)


def check_mutants(shared: Pool, found: Verification, search: Search, save: bool, progress: Progress) -> None:
    problem = found.problem
    if not problem.reference or problem.reference.language.family != "python":
        raise InputError(f"--mutants needs a reference in Python, and {problem.name} has none")
    with Pool(shared.jobs, shared.sandbox, keep_builds=False) as pool:
        pool.workshop.hide(problem.private)
        lab = _Lab(pool, problem, problem.reference, progress)
        probes = sorted(pool.map(lab.probe, problem.cases), key=lambda probe: probe.cpu_s)
        mutants = [
            Mutant(name, change)
            for name, source in problem.reference.files
            if name.endswith(".py") or name == problem.reference.entry
            for change in changes(source)
        ]
        verdicts = [verdict for verdict, _ in lab.first_failures(mutants, probes, "grading mutants")]
        alive = [mutant for mutant, verdict in zip(mutants, verdicts, strict=True) if verdict is Verdict.AC]
        caught, tried = lab.stress(alive, search)

    survivors = [
        Survivor(m.file, m.change.line, m.change.description, any(p.reaches(m) for p in probes), caught.get(m))
        for m in sorted(alive, key=lambda mutant: (mutant.file, mutant.change.line))
    ]
    proposed = dict.fromkeys(caught.values()) if save else {}
    saved = [intake.store_found(problem, given, _answer(shared, problem, given))[0] for given in proposed]
    found.mutation = Mutation(len(mutants), verdicts.count(Verdict.TLE), survivors, tried, saved)
    if caught:
        advice = "they are now under found/" if save else "--save stores them"
        found.fault(
            "weak-cases", f"the inputs shown catch {counted(len(caught), 'mutant')} that the cases do not; {advice}"
        )


def _answer(pool: Pool, problem: Problem, given: bytes) -> Data:
    return pool.do(lambda worker: generation.answer(worker, problem, given))


class _Lab:
    def __init__(self, pool: Pool, problem: Problem, reference: Program, progress: Progress) -> None:
        self.pool, self.problem, self.reference, self.progress = pool, problem, reference, progress
        tracer = Path(__file__).with_name("line_tracer.py").read_bytes()
        traced = programs.overlaid(reference, {TRACER: tracer}, TRACER)
        self.traced = traced._replace(args=(reference.entry, *reference.args))

    def program(self, mutant: Mutant) -> Program:
        return programs.overlaid(self.reference, {mutant.file: mutant.change.source})

    def within(self, probe: Probe) -> Problem:
        """The problem under the limit for this case. Few distinct limits, since each needs its own launcher."""
        limit_s = SHORTEST_LIMIT_S
        while limit_s < SLOWDOWN_ALLOWED * probe.cpu_s:
            limit_s *= 4
        limit_s = min(limit_s, max(self.problem.limits.time_s, 3 * probe.cpu_s))
        return self.problem._replace(limits=self.problem.limits._replace(time_s=limit_s))

    def probe(self, worker: Worker, case: Case) -> Probe:
        problem = self.problem
        job = job_for(problem, self.reference, case)._replace(
            limits=problem.limits._replace(time_s=problem.own_limits.time_s)
        )
        verdict, judgement, run = attempt(worker, job)
        if verdict is not Verdict.AC:
            raise JudgeError(f"the reference itself gets {verdict} on {case.name}: {judgement.message}")
        trace = worker.run(self.traced, case.input, problem.own_limits)
        lines = None
        if not (trace.status or trace.stopped or problem.interactive) and trace.stdout:
            rows = (row.partition(" ") for row in content.as_text(content.read(trace.stdout)).splitlines())
            lines = frozenset((name, int(line)) for line, _, name in rows if line.isdigit())
        return Probe(case, run.cpu_s, judgement.score, lines)

    def first_failures(
        self, mutants: Sequence[Mutant], probes: Sequence[Probe], activity: str
    ) -> list[tuple[Verdict, Probe | None]]:
        finished = itertools.count(1)

        def first_failure(worker: Worker, mutant: Mutant) -> tuple[Verdict, Probe | None]:
            program = self.program(mutant)
            self.progress(activity, next(finished), len(mutants))
            for probe in probes:
                if probe.reaches(mutant):
                    job = job_for(self.within(probe), program, probe.case)._replace(confirm_timeouts=False)
                    try:
                        verdict, judgement, _ = attempt(worker, job)
                    except CompileError:
                        return Verdict.CE, None
                    if verdict is not Verdict.AC or judgement.score < probe.score:
                        return Verdict.WA if verdict is Verdict.AC else verdict, probe
            return Verdict.AC, None

        return self.pool.map(first_failure, mutants)

    def stress(self, alive: Sequence[Mutant], search: Search) -> tuple[dict[Mutant, bytes], int]:
        """The input that catches each mutant that any does, and how many inputs were tried."""
        caught: dict[Mutant, bytes] = {}
        generators = generators_for(self.problem)
        turns, tried = seeds(generators, search.seed), 0
        deadline = time.monotonic() + search.seconds
        while generators and len(caught) < len(alive) and time.monotonic() < deadline:
            batch = self.pool.map(self._fresh_probe, itertools.islice(turns, BATCH))
            tried += len(batch)
            left = [mutant for mutant in alive if mutant not in caught]
            failures = self.first_failures(left, batch, f"stressing survivors, {tried} inputs")
            # A mutant that is merely slower is not told apart.
            failing = {
                m: probe
                for m, (verdict, probe) in zip(left, failures, strict=True)
                if probe and verdict is not Verdict.TLE
            }
            caught.update(self._fewest_inputs(failing))
        return caught, tried

    def _fresh_probe(self, worker: Worker, turn: tuple[Generator, int]) -> Probe:
        problem, (generator, seed) = self.problem, turn
        given = generation.generate(worker, generator.program, seed, problem.own_limits)
        generation.require_valid(worker, problem, given, generator.program, seed)
        case = Case(f"{generator.group} with seed {seed}", "", given, generation.answer(worker, problem, given))
        return self.probe(worker, case)._replace(generator=generator)

    def _fewest_inputs(self, failing: dict[Mutant, Probe]) -> Iterator[tuple[Mutant, bytes]]:
        while failing:
            mutant, probe = failing.popitem()
            given = self._shrunk(self.program(mutant), probe)
            case = Case("", "", given, _answer(self.pool, self.problem, given))
            others = list(failing)
            also = self.first_failures(others, [probe._replace(case=case, lines=None)], "choosing cases")
            yield mutant, given
            for other, (verdict, _) in zip(others, also, strict=True):
                if verdict not in (Verdict.AC, Verdict.TLE):
                    del failing[other]
                    yield other, given

    def _shrunk(self, program: Program, probe: Probe) -> bytes:
        problem = self.within(probe)
        finding = self.pool.do(lambda worker: examine(worker, problem, program, probe.case.input, confirm=False))
        if not (finding and probe.generator):  # it is accepted, with a lower score
            return content.read(probe.case.input)
        return shrink(self.pool, problem, program, probe.generator, finding, SHRINK_SECONDS).finding.input
