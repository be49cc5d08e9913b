"""Shrinking a failing input to a smaller valid one with the same verdict."""

from __future__ import annotations

import functools
import itertools
import re
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge.cases import preparation as generation
from judge.errors import JudgeError
from judge.execution.engine import Pool
from judge.execution.worker import Worker
from judge.files import content
from judge.model import MIB, Generator, Problem, Program, Progress, Verdict, no_progress
from judge.workflows.stress import moves
from judge.workflows.stress.habits import Habits
from judge.workflows.stress.layout import Layout, Lines, infer, lines_of, text_of
from judge.workflows.stress.trial import Finding, examine

EXAMPLES_WITH_VALIDATOR, EXAMPLES_WITHOUT, EXAMPLE_BYTES = 6, 60, 2 * MIB
PATIENCE = 2
"""Rounds that may pass with no shorter input. Numbers that hang together can each be lowered a little for ever."""


class Move(NamedTuple):
    candidates: Callable[[bytes], Iterator[bytes]]
    resume: Callable[[int], int]
    """Where to go on after a gain at a position: what failed before it would mostly fail again."""


class Shrunk(NamedTuple):
    finding: Finding
    caveat: str = ""


def shrink(
    pool: Pool,
    problem: Problem,
    program: Program,
    generator: Generator,
    finding: Finding,
    seconds: float,
    progress: Progress = no_progress,
) -> Shrunk:
    shrinker = _Shrinker(pool, problem, program, finding, time.monotonic() + seconds, progress)
    examples = _examples(pool, problem, generator, finding.input)
    layout = infer(examples)
    own = [Move(shrinker.own_candidates, lambda _: 0)] if problem.shrinker else []
    caveat = ""
    if problem.validators:
        counted = [_removing(functools.partial(moves.counted_removals, layout))] if layout else []
        shrinker.run([*own, *counted, _removing(moves.blind_removals), _lowering(moves.lowered_anywhere)])
    elif layout and not re.search(rb"(?m)\t|  |^ ", finding.input):  # such spacing may mean something
        shrinker.run([*own, *_habitual_moves(layout, Habits(layout, examples))])
        caveat = "with no validator, shrinking kept to the form, ranges and order seen in the generator's inputs"
    else:
        shrinker.run(own)
        caveat = (
            "" if own else "not shrunk: the input's form is not plain, and no validator can vouch for a smaller one"
        )
    if time.monotonic() > shrinker.deadline:
        caveat = "; ".join(filter(None, [caveat, f"shrinking was stopped after {seconds:g} s"]))
    return Shrunk(shrinker.best, caveat)


def _examples(pool: Pool, problem: Problem, generator: Generator, failing: bytes) -> list[Lines]:
    wanted = min(
        EXAMPLES_WITH_VALIDATOR if problem.validators else EXAMPLES_WITHOUT,
        EXAMPLE_BYTES // (len(failing) + 1),
    )
    seeds = [generation.seed_of("example", index) for index in range(max(wanted, 2))]
    made = pool.map(
        lambda worker, seed: generation.generate(worker, generator.program, seed, problem.own_limits), seeds
    )
    return [lines_of(content.read(data)) for data in (failing, *made)]


def _removing(move: Callable[[Lines], Iterator[Lines]], allowed: Callable[[Lines], bool] = bool) -> Move:
    """The next piece has moved into the place of the one removed."""
    return Move(lambda data: map(text_of, filter(allowed, move(lines_of(data)))), lambda position: position)


def _lowering(move: Callable[[Lines], Iterator[Lines]], allowed: Callable[[Lines], bool] = bool) -> Move:
    """Going on with ever smaller steps makes a binary search."""
    return _removing(move, allowed)._replace(resume=lambda position: position + 1)


def _habitual_moves(layout: Layout, habits: Habits) -> list[Move]:
    return [
        _removing(functools.partial(moves.counted_removals, layout), habits.kept_by),
        _lowering(functools.partial(moves.lowered_within, layout, habits.lowest), habits.kept_by),
    ]


def _kind_of_crash(finding: Finding) -> tuple[str, str]:
    last_line = "".join(finding.stderr.strip().splitlines()[-1:])
    return (finding.message, re.split(r"[:\d]", last_line)[0]) if finding.verdict is Verdict.RE else ("", "")


class _Shrinker:
    def __init__(
        self,
        pool: Pool,
        problem: Problem,
        program: Program,
        finding: Finding,
        deadline: float,
        progress: Progress,
    ) -> None:
        self.pool, self.problem, self.program, self.deadline, self.progress = (
            pool,
            problem,
            program,
            deadline,
            progress,
        )
        self.best = finding
        self.rejected = {content.digest(finding.input)}

    def own_candidates(self, data: bytes) -> Iterator[bytes]:
        program, limits = self.problem.shrinker, self.problem.own_limits
        assert program
        said = content.read(self.pool.do(lambda worker: worker.run_own("shrinker", program, data, limits)).stdout)
        return filter(bytes.strip, re.split(rb"(?m)^---\r?(?:\n|\Z)", said))

    def run(self, ways: list[Move]) -> None:
        patience = PATIENCE
        while patience:
            before = self.best
            for candidates, resume in ways:
                start = 0
                while (position := self._first_gain(candidates(larger := self.best.input), start)) is not None:
                    start = 0 if len(self.best.input) < 0.8 * len(larger) else resume(position)
            if self.best is before:
                return
            patience = PATIENCE if len(self.best.input) < len(before.input) else patience - 1

    def _first_gain(self, candidates: Iterator[bytes], start: int) -> int | None:
        """Tries several at once, but takes the earliest, so that the result does not depend on timing."""
        gains: dict[int, Finding] = {}
        tried: dict[int, str] = {}

        def jobs() -> Iterator[tuple[int, bytes]]:
            for position, data in itertools.islice(enumerate(candidates), start, None):
                if gains or time.monotonic() > self.deadline:
                    return
                if (name := content.digest(data)) not in self.rejected:
                    tried[position] = name
                    yield position, data

        def done(job: tuple[int, bytes], finding: Finding | None) -> None:
            if finding:
                gains[job[0]] = finding
            self.progress(f"shrinking: {len(self.best.input):,} bytes", len(self.rejected) + len(tried), None)

        self.pool.each(self._still_fails, jobs(), done)
        first = min(gains, default=None)
        self.rejected.update(name for position, name in tried.items() if first is None or position <= first)
        if first is not None:
            self.best = gains[first]
        return first

    def _still_fails(self, worker: Worker, job: tuple[int, bytes]) -> Finding | None:
        problem, data = self.problem, job[1]
        if len(data) > len(self.best.input) + 1:
            return None
        try:
            if generation.objection(worker, problem.validators, data, problem.own_limits):
                return None
            finding = examine(worker, problem, self.program, data, confirm=False)
        except JudgeError:  # what the reference cannot answer is no counterexample
            return None
        if not finding or finding.verdict is not self.best.verdict:
            return None
        if finding.verdict is Verdict.TLE and not finding.message.startswith(("stopped", "still")):
            return None  # a borderline time would not fail every time
        return finding if _kind_of_crash(finding) == _kind_of_crash(self.best) else None
