"""Running a problem's generators on fresh seeds until a solution fails."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.cases import making
from judge.errors import CompileError, InputError, suggestion
from judge.execution.engine import Client, Executor
from judge.execution.soundness import build_fairly
from judge.execution.worker import Worker
from judge.model.problem import Demands, Generator, Problem
from judge.model.program import Program
from judge.model.progress import Progress, no_progress
from judge.model.result import Verdict
from judge.workflows.stress.shrink import Failure, shrink
from judge.workflows.stress.trial import Finding, Trial, examine, try_seed

SHRINK_SECONDS = 20
FINALISTS, FINAL_ROUNDS = 5, 3


class Search(Struct, frozen=True, kw_only=True):
    """What to look for, and for how long."""

    seed: int
    seconds: float = 10.0
    iterations: int | None = None
    groups: Sequence[str] = ()
    slowest: bool = False
    progress: Progress = no_progress


class Outcome(Struct, frozen=True, kw_only=True):
    """How a search ended."""

    tried: int
    seconds: float
    finding: Finding | None = None
    """A failure, shrunk; or else the slowest run, if that was asked for."""
    generator: Generator | None = None
    """The one that made the input."""
    original: Finding | None = None
    """The finding before it was shrunk."""
    caveat: str = ""

    @property
    def failure(self) -> Finding | None:
        """The finding, unless it was accepted."""
        return self.finding if self.finding and self.finding.verdict is not Verdict.AC else None


def generators_for(problem: Problem, groups: Sequence[str] = (), *, large_too: bool = False) -> list[Generator]:
    """Those of these groups; or else all but those with `stress: false`. Raises InputError for an unknown group."""
    generators = problem.tools.generators
    known = [generator.group for generator in generators]
    for group in groups:
        if group not in known:
            raise InputError(f"{problem.name} generates no group {group}; {suggestion(group, known)}")
    if groups:
        return [generator for generator in generators if generator.group in groups]
    return [generator for generator in generators if generator.stress or large_too]


def seeds(generators: Sequence[Generator], seed: int) -> Iterator[tuple[Generator, int]]:
    """The generators in turn. One that is given no seed runs once, unless all are like that."""
    varying = [generator for generator in generators if generator.takes_seed]
    turns = itertools.chain(generators, itertools.cycle(varying or generators))
    return ((generator, making.seed_of(seed, number)) for number, generator in enumerate(turns))


def stress(executor: Executor, problem: Problem, program: Program, search: Search) -> Outcome:
    """Search, and shrink what is found. The outcome of a seed does not depend on how many jobs run at once."""
    generators = generators_for(problem, search.groups, large_too=search.slowest)
    if not generators:
        raise InputError(f"{problem.name} has no generator to stress with; give --generator, or add one to judge.yaml")
    if not making.can_answer(problem):
        raise InputError(f"{problem.name} has no reference to compare with; give --reference")
    try:
        executor.local.do(lambda worker: build_fairly(worker, program))
    except CompileError as error:
        return Outcome(tried=0, seconds=0.0, finding=Finding(verdict=Verdict.CE, message=str(error)))

    problem = replace(problem, drafts=(), solutions=(), demands=Demands())  # a trial may travel
    hunt = _Hunt(problem, program, search)
    executor.each(try_seed, hunt.trials(generators), hunt.note)
    outcome = Outcome(tried=hunt.tried, seconds=time.monotonic() - hunt.started)
    if not hunt.failures:
        return _with_slowest(executor.local, outcome, hunt.slow)
    trial, finding = min(hunt.failures, key=lambda pair: pair[0].number)  # as one worker alone would have found
    outcome = replace(outcome, tried=trial.number + 1, finding=finding, generator=trial.generator)
    if search.slowest:
        return outcome
    failure = Failure(problem=problem, program=program, generator=trial.generator, finding=finding)
    shrunk = shrink(executor.local, failure, max(SHRINK_SECONDS, search.seconds), search.progress)
    return replace(outcome, finding=shrunk.finding, original=finding, caveat=shrunk.caveat)


def finding_to_keep(problem: Problem, outcome: Outcome) -> Finding | None:
    """A stored case counts towards scores, so a shrunk input is kept only if a validator has vouched for it."""
    return outcome.finding if problem.tools.validators else outcome.original or outcome.finding


class _Hunt:
    def __init__(self, problem: Problem, program: Program, search: Search) -> None:
        self.problem, self.program, self.search = problem, program, search
        self.failures: list[tuple[Trial, Finding]] = []
        self.slow: list[tuple[Trial, Finding]] = []
        self.started, self.tried = time.monotonic(), 0

    def trials(self, generators: Sequence[Generator]) -> Iterator[Trial]:
        search = self.search
        deadline = math.inf if search.iterations else self.started + search.seconds
        for number, (generator, seed) in enumerate(itertools.islice(seeds(generators, search.seed), search.iterations)):
            if self.failures or time.monotonic() > deadline:
                return
            trial = Trial(problem=self.problem, program=self.program, generator=generator, seed=seed, number=number)
            to_beat_s = self.slow[-1][1].cpu_s if len(self.slow) == FINALISTS else 0.0
            yield replace(trial, slower_than_s=to_beat_s) if search.slowest else trial

    def note(self, trial: Trial, finding: Finding | None) -> None:
        self.tried += 1
        self.search.progress("trying inputs", self.tried, self.search.iterations)
        if not finding:
            return
        if self.search.slowest and finding.verdict is not Verdict.TLE:
            self.slow = sorted([*self.slow, (trial, finding)], key=lambda pair: -pair[1].cpu_s)[:FINALISTS]
        else:
            self.failures.append((trial, finding))


def _with_slowest(client: Client, outcome: Outcome, finalists: Sequence[tuple[Trial, Finding]]) -> Outcome:
    """They are timed again, alone: the longest of many runs is mostly the unluckiest."""

    def best_time(trial: Trial, first: Finding) -> Finding:
        def again(worker: Worker) -> Finding:
            return examine(worker, trial.problem, trial.program, first.input, slower_than_s=-1) or first

        return min((client.do(again) for _ in range(FINAL_ROUNDS)), key=lambda finding: finding.cpu_s)

    if not finalists:
        return outcome
    timed = [(trial, best_time(trial, finding)) for trial, finding in finalists]
    trial, finding = max(timed, key=lambda pair: pair[1].cpu_s)
    return replace(outcome, finding=finding, generator=trial.generator)
