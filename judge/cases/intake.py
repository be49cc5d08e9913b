"""Taking in inputs that people made, and storing new cases."""

from __future__ import annotations

import itertools
import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from judge.cases import making, pairing
from judge.cases.discovery import answer_among
from judge.errors import InputError
from judge.execution import policies
from judge.execution.engine import Client
from judge.execution.trusted import run_own
from judge.execution.worker import Worker
from judge.files import cache, content, storage
from judge.files.content import Data, File
from judge.model.case import Case
from judge.model.problem import Generator, Problem
from judge.model.run import Invocation

HAND, FOUND = "hand", "found"


class Stored(Struct, frozen=True, kw_only=True):
    """Where a case's input is kept, and whether it was not there before."""

    path: str
    is_new: bool


def read_input(worker: Worker, problem: Problem, path: Path, label: str = "") -> bytes:
    """The plain, valid input that a person's file stands for. Raises InputError if there is none."""
    label = label or str(path)
    given: Data = content.hand_made(path, label)
    if reader := problem.tools.reader:
        policy = policies.for_own(problem.own_limits)
        run = run_own(worker, "reader", reader, Invocation(stdin=File(path)), policy=policy, any_exit_code=True)
        if run.status:
            raise InputError(f"{label}: {run.stderr.strip() or 'the reader cannot read it'}")
        given = run.stdout
    invocation, reason = making.settled(
        Invocation(stdin=given), lambda form: making.objection(worker, problem, form, problem.tools.validators)
    )
    if reason:
        raise InputError(f"{label}: is not a valid input: {reason}")
    return content.read(invocation.stdin)


def case_from(worker: Worker, problem: Problem, path: Path) -> Case:
    """The case of a person's file, answered by the reference, or else by a file beside it."""
    given = read_input(worker, problem, path)
    if making.can_answer(problem):
        return making.case_on(worker, problem, given, path.stem)
    for suffixes in (pairing.SURE_SUFFIXES, pairing.OUTPUT_SUFFIXES):
        beside = [str(path.with_suffix(suffix)) for suffix in suffixes if path.with_suffix(suffix).is_file()]
        if answer := answer_among(beside, str(path)):
            invocation = Invocation(stdin=given)
            return Case(name=path.stem, group="", invocation=invocation, answer=answer, checking=problem.checking)
    raise InputError(f"{path}: {problem.name} has no reference to answer it, and no .ans or .out lies beside it")


def require_room(problem: Problem) -> None:
    """Raise InputError unless the problem's format lets the judge store cases."""
    if not problem.home.takes_new_cases:
        raise InputError(f"{problem.name} is a package; put cases under {problem.home.cases} yourself")


def add(client: Client, problem: Problem, files: Sequence[Path]) -> list[Stored]:
    """Store a case per file under `hand`. Nothing is stored unless every file is good."""
    require_room(problem)
    cases = client.map(lambda worker, path: case_from(worker, problem, path), files)
    known = _by_content(problem)
    return [_store(problem.home.cases / HAND, case.name, case.input, case.answer, known) for case in cases]


def store_found(problem: Problem, generator: Generator, given: bytes, answer: Data) -> Stored:
    """Store a case that a search found. It joins the group of its generator, if that is one of the problem's."""
    require_room(problem)
    folder = problem.home.cases / FOUND
    if generator.cases_are_kept:
        folder /= generator.group
    return _store(folder, content.digest(given)[:8], given, answer, _by_content(problem))


def _by_content(problem: Problem) -> dict[str, str]:
    return {content.fingerprint(draft.invocation.stdin): draft.label for draft in problem.drafts}


def _store(folder: Path, name: str, given: Data, answer: Data, known: dict[str, str]) -> Stored:
    """No file is overwritten."""
    if (fingerprint := content.fingerprint(given)) in known:
        return Stored(path=known[fingerprint], is_new=False)
    folder.mkdir(parents=True, exist_ok=True)
    stem = name.lstrip(".").removeprefix("~$") or "case"
    with storage.locked(cache.folder()):
        taken = {os.path.splitext(other)[0].lower() for other in os.listdir(folder)}
        candidates = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        name = next(candidate for candidate in candidates if candidate.lower() not in taken)
        for suffix, data in ((".ans", answer), (".in", given)):  # in this order, so that no input lacks its answer
            storage.write_file(folder / (name + suffix), content.as_hand_made(content.read(data)))
    known[fingerprint] = str(folder / f"{name}.in")
    return Stored(path=known[fingerprint], is_new=True)
