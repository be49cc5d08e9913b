"""Running a problem's generators on fresh seeds until a solution fails."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.cases import preparation as generation
from judge.errors import CompileError, InputError, suggestion
from judge.execution.engine import Executor
from judge.model import Generator, Problem, Program, Progress, Verdict, no_progress
from judge.workflows.stress.trial import Finding, Trial, examine, try_seed

SHRINK_SECONDS = 20
FINALISTS, FINAL_ROUNDS = 5, 3


class Search(NamedTuple):
    seed: int
    seconds: float = 10.0
    iterations: int | None = None
    groups: Sequence[str] = ()
    slowest: bool = False


class Outcome(NamedTuple):
    tried: int
    seconds: float
    finding: Finding | None = None
    """A failure, shrunk; or else the slowest run, if that was asked for."""
    trial: Trial | None = None
    original: Finding | None = None
    caveat: str = ""

    @property
    def failure(self) -> Finding | None:
        return self.finding if self.finding and self.finding.verdict is not Verdict.AC else None


def generators_for(problem: Problem, groups: Sequence[str] = (), large_too: bool = False) -> list[Generator]:
    known = [generator.group for generator in problem.generators]
    for group in groups:
        if group not in known:
            raise InputError(f"{problem.name} generates no group {group}; {suggestion(group, known)}")
    if groups:
        return [generator for generator in problem.generators if generator.group in groups]
    return [generator for generator in problem.generators if generator.stress or large_too]


def seeds(generators: Sequence[Generator], seed: int) -> Iterator[tuple[Generator, int]]:
    """The generators in turn. One that is given no seed runs once, unless all are like that."""
    seeded = [generator for generator in generators if any("{seed}" in word for word in generator.program.args)]
    turns = itertools.chain(generators, itertools.cycle(seeded or generators))
    return ((generator, generation.seed_of(seed, number)) for number, generator in enumerate(turns))


def stress(
    executor: Executor, problem: Problem, program: Program, search: Search, progress: Progress = no_progress
) -> Outcome:
    generators = generators_for(problem, search.groups, search.slowest)
    if not generators:
        raise InputError(f"{problem.name} has no generator to stress with; give --generator, or add one to judge.yaml")
    if not (problem.reference or problem.interactive):
        raise InputError(f"{problem.name} has no reference to compare with; give --reference")
    try:
        executor.local.do(lambda worker: worker.build(program))
    except CompileError as error:
        return Outcome(0, 0.0, Finding(Verdict.CE, str(error), b"", b"", b"", "", 0.0))

    problem = problem._replace(cases=(), solutions=(), drawers=())  # a trial may travel
    failures: list[tuple[Trial, Finding]] = []
    slow: list[tuple[Trial, Finding]] = []
    started, tried = time.monotonic(), 0
    deadline = math.inf if search.iterations else started + search.seconds

    def trials() -> Iterator[Trial]:
        for number, (generator, seed) in enumerate(itertools.islice(seeds(generators, search.seed), search.iterations)):
            if failures or time.monotonic() > deadline:
                return
            to_beat_s = slow[-1][1].cpu_s if len(slow) == FINALISTS else 0.0
            yield Trial(problem, program, generator, seed, number, to_beat_s if search.slowest else None)

    def done(trial: Trial, finding: Finding | None) -> None:
        nonlocal tried
        tried += 1
        progress("trying inputs", tried, search.iterations)
        if finding and (finding.verdict is Verdict.AC or (search.slowest and finding.verdict is not Verdict.TLE)):
            slow[:] = sorted([*slow, (trial, finding)], key=lambda pair: -pair[1].cpu_s)[:FINALISTS]
        elif finding:
            failures.append((trial, finding))

    executor.each(try_seed, trials(), done)
    seconds = time.monotonic() - started
    if not failures:
        return Outcome(tried, seconds, *(_slowest(executor, slow) if slow else (None, None)))
    trial, finding = min(failures, key=lambda pair: pair[0].number)  # as one worker alone would have found
    if search.slowest:
        return Outcome(trial.number + 1, seconds, finding, trial)
    from judge.workflows.stress.shrink import shrink

    budget_s = max(SHRINK_SECONDS, search.seconds)
    shrunk, caveat = shrink(executor.local, problem, program, trial.generator, finding, budget_s, progress)
    return Outcome(trial.number + 1, seconds, shrunk, trial, finding, caveat)


def _slowest(executor: Executor, finalists: Sequence[tuple[Trial, Finding]]) -> tuple[Finding, Trial]:
    """Timed again, alone: the longest of many runs is mostly the unluckiest."""

    def best_time(trial: Trial, first: Finding) -> Finding:
        def once() -> Finding:
            return (
                executor.local.do(lambda worker: examine(worker, trial.problem, trial.program, first.input, -1))
                or first
            )

        return min((once() for _ in range(FINAL_ROUNDS)), key=lambda finding: finding.cpu_s)

    return max(((best_time(*pair), pair[0]) for pair in finalists), key=lambda pair: pair[0].cpu_s)
