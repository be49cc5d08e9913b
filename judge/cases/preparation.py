"""Making a problem's cases complete, redoing only what is stale."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.cases import making
from judge.cases.arrangement import arranged
from judge.cases.generated import GENERATED, Store, open_store
from judge.errors import CaseError, InputError, JudgeError
from judge.execution.engine import Client
from judge.execution.worker import Worker
from judge.files import cache, content
from judge.files.content import Data, File
from judge.model.case import Case, Draft
from judge.model.problem import Generator, Problem, ReadyProblem
from judge.model.program import Program
from judge.model.progress import Progress, no_progress
from judge.model.run import Invocation


class InvalidInput(JudgeError):
    """A generator made it."""


class Preparation(Struct, frozen=True, kw_only=True):
    """A problem that is ready, and how much work that took."""

    ready: ReadyProblem
    generated: int
    answered: int


class _Order(Struct, frozen=True, kw_only=True):
    """A case that a generator is to make."""

    generator: Generator
    index: int

    @property
    def stem(self) -> str:
        return f"{self.generator.group}/{self.index + 1:03}"


def generated_name(generator: Generator, index: int) -> str:
    """The name of a generator's case, counted from 0."""
    return f"{GENERATED}/{_Order(generator=generator, index=index).stem}"


def prepare(client: Client, problem: Problem, progress: Progress = no_progress) -> Preparation:
    """Generate, validate and answer the cases. Raises InputError for a bad case, JudgeError for a bad program."""
    if problem.checking.suite:
        from judge.cases.survey import drafts_of_tests  # noqa: PLC0415 (sockets are slow to load)

        tests, notes = drafts_of_tests(client, problem)
        cases = [completed(problem, test, test.invocation, b"") for test in tests]
        ready = arranged(replace(problem, notes=(*problem.notes, *notes)), cases)
        return Preparation(ready=ready, generated=0, answered=0)
    generators, home = problem.tools.generators, problem.home.generated
    orders = [_Order(generator=generator, index=index) for generator in generators for index in range(generator.cases)]
    with contextlib.ExitStack() as stack:
        drafts, store = list(problem.drafts), None
        if home and (generators or home.is_dir()):
            store = stack.enter_context(open_store(home))
            store.keep_only({order.stem + suffix for order in orders for suffix in (".in", ".ans")})
            drafts += store.foreign_cases()
        if not (drafts or orders):
            raise InputError(f"{problem.home.cases}: has no cases; expected files such as 1.in with 1.ans or 1.out")
        maker = _Maker(problem, store, progress, total=len(drafts) + len(orders))
        is_checked = problem.tools.validators or problem.admission.manner.role
        if orders or is_checked or any(draft.answer is None for draft in drafts):
            wanted: list[Draft | _Order] = [*drafts, *orders]
            cases = client.map(maker.complete, wanted)
        else:
            cases = [completed(problem, draft, draft.invocation, draft.answer or b"") for draft in drafts]
    if store:
        problem = replace(problem, notes=(*problem.notes, *store.notes))
    return Preparation(ready=arranged(problem, cases), generated=len(maker.generated), answered=len(maker.answered))


def completed(problem: Problem, draft: Draft, invocation: Invocation, answer: Data) -> Case:
    """The case, with all that it takes from its problem."""
    places = draft.group, os.path.dirname(draft.name)
    is_hidden = any(rule.hidden and any(map(rule.covers, places)) for rule in problem.scoring.rules)
    return Case(
        name=draft.name,
        group=draft.group,
        invocation=invocation,
        answer=answer,
        checking=draft.checking or problem.checking,
        hidden=draft.hidden or is_hidden,
        description=draft.description,
        hint=draft.hint,
        defect=draft.defect,
    )


def _identity(program: Program) -> tuple[object, ...]:
    return program.digest, program.args, program.language.build, program.language.run, program.language.environment


class _Maker:
    """Its methods run on several workers at once."""

    def __init__(self, problem: Problem, store: Store | None, progress: Progress, total: int) -> None:
        self.problem, self.store, self.progress, self.total = problem, store, progress, total
        self.generated: list[str] = []
        self.answered: list[str] = []
        self._finished = itertools.count(1)
        self._keys: dict[str, str] = {}

    def complete(self, worker: Worker, wanted: Draft | _Order) -> Case:
        case = self._hand_made(worker, wanted) if isinstance(wanted, Draft) else self._made_to_order(worker, wanted)
        self.progress(f"preparing {self.problem.name}", next(self._finished), self.total)
        return case

    def _hand_made(self, worker: Worker, draft: Draft) -> Case:
        if self.problem.admission.manner.role == "calls" and (reason := making.flaw_in_call(draft.invocation.stdin)):
            raise CaseError(f"{draft.label}: is not a call: {reason}")
        invocation, reason = making.settled(draft.invocation, lambda form: self._objection(worker, form))
        if reason:
            raise CaseError(f"{draft.label}: is not a valid input: {reason}")
        answer = draft.answer
        if answer is None:
            if not making.can_answer(self.problem):
                raise CaseError(f"{draft.label}: has no answer (.ans or .out), and there is no reference to give one")
            answer = self._cached_answer(worker, invocation, draft.label)
        return completed(self.problem, draft, invocation, answer)

    def _made_to_order(self, worker: Worker, order: _Order) -> Case:
        assert self.store
        generator, name = order.generator, generated_name(order.generator, order.index)
        seed = making.seed_of(generator.group, order.index)
        # A stored input stays good under another toolchain, so that is not in its key.
        key = content.key(_identity(generator.program), seed)
        stored = self.store.current(f"{order.stem}.in", key)
        given = stored or making.generate(worker, self.problem, generator.program, seed)
        if reason := self._objection(worker, Invocation(stdin=given)):
            command = " ".join([generator.program.name, *making.seeded(generator.program, seed).args])
            raise InvalidInput(f"the generator of {name} ({command}) made an invalid input: {reason}")
        if not stored:
            self.generated.append(name)
            stored = self.store.put(f"{order.stem}.in", key, given)

        invocation = Invocation(stdin=stored)
        if self.problem.tools.reference_is_borrowed:
            answer = self._cached_answer(worker, invocation, name)
        else:
            key, file_name = self._answer_key(worker, invocation), f"{order.stem}.ans"
            answer = self.store.current(file_name, key) or self.store.put(
                file_name, key, self._answer(worker, invocation, name)
            )
        draft = Draft(name=name, group=generator.group, invocation=invocation)
        return completed(self.problem, draft, invocation, answer)

    def _objection(self, worker: Worker, invocation: Invocation) -> str | None:
        """An input that was valid once is marked in the cache, and not validated again."""
        validators = self.problem.tools.validators
        if not validators:
            return None
        tools = self._key_of(worker, "validators", [validator.program for validator in validators])
        mark = cache.place("valid", content.key(invocation.key(), tools))
        if mark.exists():
            return None
        reason = making.objection(worker, self.problem, invocation, validators)
        if not reason:
            mark.touch()
        return reason

    def _cached_answer(self, worker: Worker, invocation: Invocation, label: str) -> File:
        """It is kept out of the project, where it would later pass for a person's answer."""
        key = self._answer_key(worker, invocation)
        return cache.recall("answers", key) or cache.keep("answers", key, self._answer(worker, invocation, label))

    def _answer(self, worker: Worker, invocation: Invocation, label: str) -> Data:
        self.answered.append(label)
        try:
            return making.answer_to(worker, self.problem, invocation)
        except JudgeError as error:
            raise JudgeError(f"on {label}, {error}") from None

    def _answer_key(self, worker: Worker, invocation: Invocation) -> str:
        reference = self.problem.tools.reference
        used = [reference] if reference and not self.problem.checking.interactor else []
        return content.key(invocation.key(), self._key_of(worker, "reference", used), self.problem.limits.scratch > 0)

    def _key_of(self, worker: Worker, role: str, programs: Sequence[Program]) -> str:
        """Names the programs, with their toolchains and installed packages."""
        if role not in self._keys:
            installed = [worker.setting.builds.installed_for(one) for one in programs]
            self._keys[role] = content.key([(_identity(one), one.manner) for one in programs], installed)
        return self._keys[role]
