"""Shrinking a failing input to a smaller valid one with the same verdict."""

from __future__ import annotations

import functools
import itertools
import re
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge import content, generation
from judge.errors import JudgeError
from judge.model import MIB, Generator, Problem, Program, Progress, Verdict, no_progress
from judge.stress import moves
from judge.stress.habits import Habits
from judge.stress.layout import Layout, Lines, infer, lines_of, text_of
from judge.stress.trial import Finding, examine
from judge.workers.pool import Pool
from judge.workers.worker import Worker

EXAMPLES_WITH_VALIDATOR, EXAMPLES_WITHOUT, EXAMPLE_BYTES = 6, 60, 2 * MIB
Move = Callable[[bytes], Iterator[bytes]]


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
    own: list[Move] = [shrinker.own_candidates] if problem.shrinker else []
    caveat = ""
    if problem.validators:
        counted = [_on_lines(functools.partial(moves.counted_removals, layout))] if layout else []
        shrinker.run([*own, *counted, _on_lines(moves.blind_removals), _on_lines(moves.lowered_anywhere)])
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


def _on_lines(move: Callable[[Lines], Iterator[Lines]], allowed: Callable[[Lines], bool] = bool) -> Move:
    return lambda data: (text_of(lines) for lines in move(lines_of(data)) if allowed(lines))


def _habitual_moves(layout: Layout, habits: Habits) -> list[Move]:
    return [
        _on_lines(functools.partial(moves.counted_removals, layout), habits.kept_by),
        _on_lines(functools.partial(moves.lowered_within, layout, habits.lowest), habits.kept_by),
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
        said = content.read(self.pool.do(lambda worker: worker.output_of("shrinker", program, data, limits)))
        return filter(bytes.strip, re.split(rb"(?m)^---\r?(?:\n|\Z)", said))

    def run(self, ways: list[Move]) -> None:
        """Until a whole round gains nothing."""
        before = None
        while before is not self.best:
            before = self.best
            for move in ways:
                # After a gain, go on from about the same place: what failed before it would mostly fail again.
                position: int | None = 0
                while position is not None and time.monotonic() < self.deadline:
                    position = self._first_gain(move(self.best.input), 0 if move == self.own_candidates else position)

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
        if first is None:
            return None
        halved = len(gains[first].input) < 0.8 * len(self.best.input)
        self.best = gains[first]
        return 0 if halved else first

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
