"""Generating, validating and answering a problem's cases, redoing only what is stale."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.errors import InputError, JudgeError
from judge.execution.engine import Pool
from judge.execution.worker import Worker, failure_of, own_build
from judge.files import content, storage
from judge.files.content import Data, File
from judge.formats import folder
from judge.model import Case, Generator, Limits, Problem, Program, Progress, Validator, no_progress

if TYPE_CHECKING:
    from judge.cases.generated import Store


class InvalidInput(JudgeError):
    """A generator made it."""


class Prepared(NamedTuple):
    problem: Problem
    """With every case present and answered."""
    generated: int = 0
    answered: int = 0


def seed_of(*parts: object) -> int:
    return int(content.key(*parts), 16) % 2**31


def seeded(program: Program, seed: int) -> Program:
    return program._replace(args=tuple(word.replace("{seed}", str(seed)) for word in program.args))


def generate(worker: Worker, generator: Program, seed: int, limits: Limits, seed_random: bool = True) -> Data:
    """Python's `random` is seeded too, for generators that do not do it themselves."""
    try:
        return worker.run_own(
            "generator", seeded(generator, seed), b"", limits, seed=seed if seed_random else None
        ).stdout
    except JudgeError as error:
        raise JudgeError(f"with seed {seed}, {error}") from None


def objection(worker: Worker, validators: Sequence[Validator], data: Data, limits: Limits) -> str | None:
    """Why the input is not valid, if it is not."""
    for program, valid_status in validators:
        with own_build("validator", program):
            run = worker.run(program, data, limits)
        if run.stopped:
            raise failure_of("validator", program, run, limits)
        if run.status != valid_status:
            said = run.stderr.strip() or content.excerpt(run.stdout).strip()
            return said or f"{program.name} exited with code {run.status}"
    return None


def require_valid(worker: Worker, problem: Problem, given: Data, generator: Program, seed: int) -> None:
    if reason := objection(worker, problem.validators, given, problem.own_limits):
        raise JudgeError(f"the generator {generator.name} with seed {seed} made an invalid input: {reason}")


def valid_reading(
    worker: Worker, validators: Sequence[Validator], data: Data, limits: Limits
) -> tuple[Data, str | None]:
    """The first reading of the input that is valid; or else the input, and why it is not."""
    reason = objection(worker, validators, data, limits)
    for other in content.other_readings(data) if reason else ():
        if not objection(worker, validators, other, limits):
            return other, None
    return data, reason


def answer(worker: Worker, problem: Problem, data: Data) -> Data:
    if problem.interactive:
        return b""
    assert problem.reference
    return worker.run_own("reference", problem.reference, data, problem.own_limits).stdout


def label(case: Case) -> str:
    return case.input.path if isinstance(case.input, File) else case.name


def duplicates(cases: Sequence[Case]) -> list[tuple[str, str]]:
    """Each case that repeats an earlier one, with that one."""
    first: dict[object, str] = {}
    names = [(case.name, (content.fingerprint(case.input), case.args)) for case in cases]
    return [(name, first[key]) for name, key in names if first.setdefault(key, name) != name]


def prepare(pool: Pool, problem: Problem, progress: Progress = no_progress) -> Prepared:
    pool.workshop.hide(problem.private)
    sides = (side.path for case in problem.cases for side in (case.input, case.answer) if isinstance(side, File))
    pool.workshop.hide(os.path.realpath(path) for path in sides if os.path.islink(path))
    maker = _Maker(problem)
    cases = list(problem.cases)
    notes = list(problem.notes)
    planned: list[Case | tuple[Generator, int]] = []
    with contextlib.ExitStack() as stack:
        if problem.generators or (not problem.scoring and _has_store(problem)):
            from judge.cases.generated import open_store

            maker.store = store = stack.enter_context(open_store(problem.folder / folder.GENERATED))
            planned += [(generator, index) for generator in problem.generators for index in range(generator.cases)]
            store.keep_only({f"{_name(*plan)}{suffix}" for plan in planned for suffix in (".in", ".ans")})
            cases += store.foreign_cases()
        planned[:0] = cases
        if not planned:
            raise InputError(f"{problem.folder}: has no cases; expected files such as 1.in with 1.ans or 1.out")
        if maker.store or maker.validators or any(case.answer is None for case in cases):

            def complete(worker: Worker, plan: Case | tuple[Generator, int]) -> Case:
                case = maker.hand_made(worker, plan) if isinstance(plan, Case) else maker.generated(worker, *plan)
                maker.finished.append(case.name)
                progress(f"preparing {problem.name}", len(maker.finished), len(planned))
                return case

            cases = pool.map(complete, planned)
        notes += maker.store.notes if maker.store else []
    hidden = [rule for rule in problem.group_rules if rule.hidden]
    cases = [case._replace(hidden=True) if any(rule.covers(case.group) for rule in hidden) else case for case in cases]
    return Prepared(problem._replace(cases=tuple(cases), notes=tuple(notes)), len(maker.made), len(maker.answered))


def _has_store(problem: Problem) -> bool:
    """A project's loader leaves this folder to us; a bare folder's has read it already."""
    inside = any(case.name.startswith(f"{folder.GENERATED}/") for case in problem.cases)
    return not inside and (problem.folder / folder.GENERATED).is_dir()


def _name(generator: Generator, index: int) -> str:
    return f"{generator.group}/{index + 1:03}"


def case_name(generator: Generator, index: int) -> str:
    return f"{folder.GENERATED}/{_name(generator, index)}"


def _identity(program: Program) -> tuple[object, ...]:
    return program.digest, program.args, program.language.build, program.language.run, program.language.environment


class _Maker:
    store: Store | None = None

    def __init__(self, problem: Problem) -> None:
        self.problem, self.validators = problem, problem.validators
        # Lists, since workers append to them at once.
        self.made: list[str] = []
        self.answered: list[str] = []
        self.finished: list[str] = []

    def _answer_key(self, given: Data) -> str:
        reference = self.problem.reference
        return content.key(
            content.digest(given),
            content.reading_of(given),
            reference and _identity(reference),
            self.problem.interactive,
        )

    def _valid_reading(self, worker: Worker, given: Data) -> tuple[Data, str | None]:
        if not self.validators:
            return given, None
        judges = [_identity(validator.program) for validator in self.validators]
        name = content.key(content.digest(given), content.reading_of(given), judges)
        mark = storage.cache_file("valid", name)
        if mark.exists():
            return given, None
        reading, reason = valid_reading(worker, self.validators, given, self.problem.own_limits)
        if reading is given and not reason:
            mark.touch()
        return reading, reason

    def _answer(self, worker: Worker, given: Data, name: str) -> Data:
        self.answered.append(name)
        try:
            return answer(worker, self.problem, given)
        except JudgeError as error:
            raise JudgeError(f"on {name}, {error}") from None

    def hand_made(self, worker: Worker, case: Case) -> Case:
        reading, reason = self._valid_reading(worker, case.input)
        if reason:
            raise InputError(f"{label(case)}: is not a valid input: {reason}")
        case = case._replace(input=reading)
        if case.answer is not None:
            return case
        if not (self.problem.reference or self.problem.interactive):
            raise InputError(f"{label(case)}: has no answer (.ans or .out), and there is no reference to give one")
        # Kept out of the project, where it would later pass for a person's answer.
        kept = storage.cache_file("answers", self._answer_key(case.input))
        if not kept.exists():
            storage.replace(kept, self._answer(worker, case.input, label(case)))
        return case._replace(answer=File(kept))

    def generated(self, worker: Worker, generator: Generator, index: int) -> Case:
        assert self.store
        name, seed = _name(generator, index), seed_of(generator.group, index)
        full_name = case_name(generator, index)
        key = content.key(_identity(generator.program), seed)
        stored = self.store.current(f"{name}.in", key)
        given = stored or generate(worker, generator.program, seed, self.problem.own_limits)
        if reason := self._valid_reading(worker, given)[1]:
            command = " ".join([generator.program.name, *seeded(generator.program, seed).args])
            raise InvalidInput(f"the generator of {full_name} ({command}) made an invalid input: {reason}")
        if not stored:
            self.made.append(name)
            stored = self.store.put(f"{name}.in", key, given)
        key = self._answer_key(stored)
        kept = self.store.current(f"{name}.ans", key)
        kept = kept or self.store.put(f"{name}.ans", key, self._answer(worker, given, full_name))
        return Case(full_name, generator.group, stored, kept)
