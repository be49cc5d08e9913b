"""Shrinking a failing input to a smaller valid one with the same verdict."""

from __future__ import annotations

import functools
import itertools
import re
import time
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from judge.cases import making
from judge.errors import JudgeError
from judge.execution import policies
from judge.execution.engine import Client
from judge.execution.trusted import run_own
from judge.execution.worker import Worker
from judge.files import content
from judge.model.problem import Generator, Problem
from judge.model.program import Program
from judge.model.progress import Progress, no_progress
from judge.model.result import Cause, Verdict
from judge.model.run import Invocation
from judge.model.units import MIB
from judge.workflows.stress import calls, moves
from judge.workflows.stress.habits import Habits
from judge.workflows.stress.layout import Layout, Lines, infer, lines_of, text_of
from judge.workflows.stress.trial import Finding, examine

EXAMPLES_WITH_VALIDATOR, EXAMPLES_WITHOUT, EXAMPLE_BYTES = 6, 60, 2 * MIB
PATIENCE = 2
"""Rounds that may pass with no shorter input. Numbers that hang together can each be lowered a little for ever."""
LARGE_GAIN = 0.8
"""After a gain to this share of the size, what failed before may work, so a move starts over."""


class Failure(Struct, frozen=True, kw_only=True):
    """A solution, and a generator's input that it fails on."""

    problem: Problem
    program: Program
    generator: Generator
    finding: Finding


class Shrunk(Struct, frozen=True, kw_only=True):
    """The smallest finding, and what a reader should know of how it was reached."""

    finding: Finding
    caveat: str = ""


class _Move(Struct, frozen=True, kw_only=True):
    candidates: Callable[[bytes], Iterator[bytes]]
    resume: Callable[[int], int]
    """Where to go on after a gain at a position: what failed before it would mostly fail again."""


def shrink(client: Client, failure: Failure, seconds: float, progress: Progress = no_progress) -> Shrunk:
    """Shrink for at most about this long. Raises JudgeError if the generator or the problem's shrinker fails."""
    shrinker = _Shrinker(client, failure, time.monotonic() + seconds, progress)
    ways = [_Move(candidates=shrinker.own_candidates, resume=lambda _: 0)] if failure.problem.tools.shrinker else []
    examples = _examples(client, failure)
    ways += _call_moves(failure, examples) if failure.program.manner.role == "calls" else _text_moves(failure, examples)
    caveats = []
    if not ways:
        caveats.append("not shrunk: the input's form is not plain, and no validator can vouch for a smaller one")
    elif not failure.problem.tools.validators and ways[-1].candidates != shrinker.own_candidates:
        caveats.append("with no validator, shrinking kept to the form, ranges and order seen in the generator's inputs")
    shrinker.run(ways)
    if time.monotonic() > shrinker.deadline:
        caveats.append(f"shrinking was stopped after {seconds:g} s")
    return Shrunk(finding=shrinker.best, caveat="; ".join(caveats))


def _text_moves(failure: Failure, examples: list[bytes]) -> list[_Move]:
    lines = [lines_of(example) for example in examples]
    layout = infer(lines)
    if failure.problem.tools.validators:
        counted = [_removing(functools.partial(moves.counted_removals, layout))] if layout else []
        return [*counted, _removing(moves.blind_removals), _lowering(moves.lowered_anywhere)]
    if layout and not re.search(rb"(?m)\t|  |^ ", failure.finding.input):  # such spacing may mean something
        return _habitual_moves(layout, Habits(layout, lines))
    return []


def _call_moves(failure: Failure, examples: list[bytes]) -> list[_Move]:
    facts = None if failure.problem.tools.validators else calls.shared_facts(examples)

    def candidates(data: bytes) -> Iterator[bytes]:
        return (call for call in calls.smaller_calls(data) if facts is None or calls.keeps_to(facts, call))

    return [_Move(candidates=candidates, resume=lambda _: 0)]


def _examples(client: Client, failure: Failure) -> list[bytes]:
    problem, failing = failure.problem, failure.finding.input
    wanted = EXAMPLES_WITH_VALIDATOR if problem.tools.validators else EXAMPLES_WITHOUT
    count = max(2, min(wanted, EXAMPLE_BYTES // (len(failing) + 1)))
    made = client.map(
        lambda worker, seed: making.generate(worker, problem, failure.generator.program, seed),
        [making.seed_of("example", index) for index in range(count)],
    )
    return [content.read(data) for data in (failing, *made)]


def _removing(move: Callable[[Lines], Iterator[Lines]], allowed: Callable[[Lines], bool] = bool) -> _Move:
    """The next piece has moved into the place of the one removed."""

    def candidates(data: bytes) -> Iterator[bytes]:
        return (text_of(lines) for lines in move(lines_of(data)) if allowed(lines))

    return _Move(candidates=candidates, resume=lambda position: position)


def _lowering(move: Callable[[Lines], Iterator[Lines]], allowed: Callable[[Lines], bool] = bool) -> _Move:
    """Going on with ever smaller steps makes a binary search."""
    return replace(_removing(move, allowed), resume=lambda position: position + 1)


def _habitual_moves(layout: Layout, habits: Habits) -> list[_Move]:
    return [
        _removing(functools.partial(moves.counted_removals, layout), habits.kept_by),
        _lowering(functools.partial(moves.lowered_within, layout, habits.lowest), habits.kept_by),
    ]


def _is_same_failure(one: Finding, other: Finding) -> bool:
    if one.verdict is not other.verdict or one.cause is Cause.SLOW:  # a borderline time would not fail every time
        return False
    return one.verdict is not Verdict.RE or _kind_of_crash(one) == _kind_of_crash(other)


def _kind_of_crash(finding: Finding) -> tuple[int, str]:
    """Its status, and the words that start its last line on stderr, such as the name of an exception."""
    last_line = "".join(finding.stderr.strip().splitlines()[-1:])
    return finding.status, re.split(r"[:\d]", last_line)[0]


class _Shrinker:
    def __init__(self, client: Client, failure: Failure, deadline: float, progress: Progress) -> None:
        self.client, self.deadline, self.progress = client, deadline, progress
        self.problem, self.program, self.best = failure.problem, failure.program, failure.finding
        self.rejected = {content.digest(self.best.input)}

    def own_candidates(self, data: bytes) -> Iterator[bytes]:
        program, policy = self.problem.tools.shrinker, policies.for_own(self.problem.own_limits)
        assert program
        run = self.client.do(lambda worker: run_own(worker, "shrinker", program, Invocation(stdin=data), policy=policy))
        return (
            candidate for candidate in re.split(rb"(?m)^---\r?(?:\n|\Z)", content.read(run.stdout)) if candidate.strip()
        )

    def run(self, ways: list[_Move]) -> None:
        patience = PATIENCE
        while patience:
            before = self.best
            for way in ways:
                self._exhaust(way)
            if self.best is before:
                return
            patience = PATIENCE if len(self.best.input) < len(before.input) else patience - 1

    def _exhaust(self, way: _Move) -> None:
        start = 0
        while True:
            larger = self.best.input
            position = self._first_gain(way.candidates(larger), start)
            if position is None:
                return
            start = 0 if len(self.best.input) < LARGE_GAIN * len(larger) else way.resume(position)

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

        self.client.each(self._still_fails, jobs(), done)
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
            if making.objection(worker, problem, Invocation(stdin=data), problem.tools.validators):
                return None
            finding = examine(worker, problem, self.program, data, confirm_timeouts=False)
        except JudgeError:  # what the reference cannot answer is no counterexample
            return None
        return finding if finding and _is_same_failure(finding, self.best) else None
