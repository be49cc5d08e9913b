"""Taking in inputs that people made, and storing new cases."""

from __future__ import annotations

import itertools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.cases import preparation as generation
from judge.errors import InputError
from judge.execution.engine import Pool
from judge.execution.worker import Worker
from judge.files import content, storage
from judge.files.content import Data
from judge.formats.folder import ANSWER_SUFFIXES
from judge.model import Case, Problem


class Added(NamedTuple):
    source: Path
    stored: str
    new: bool


def read_input(worker: Worker, problem: Problem, path: Path, label: str = "") -> bytes:
    """The plain, valid input that a person's file stands for."""
    label = label or str(path)
    file = content.hand_made(path, label)
    data = content.read(file)
    if problem.reader:
        run = worker.run_own("reader", problem.reader, content.File(path), problem.own_limits, any_exit_code=True)
        if run.status:
            raise InputError(f"{label}: {run.stderr.strip() or 'the reader cannot read it'}")
        data = content.read(run.stdout)
    if reason := generation.objection(worker, problem.validators, data, problem.own_limits):
        raise InputError(f"{label}: is not a valid input: {reason}")
    return data


def case_from(worker: Worker, problem: Problem, path: Path) -> Case:
    data = read_input(worker, problem, path)
    if problem.reference or problem.interactive:
        return Case(path.stem, "", data, generation.answer(worker, problem, data))
    for beside in (path.with_suffix(suffix) for suffix in ANSWER_SUFFIXES):
        if beside.is_file():
            return Case(path.stem, "", data, content.hand_made(beside))
    raise InputError(f"{path}: {problem.name} has no reference to answer it, and no .ans or .out lies beside it")


def add(pool: Pool, problem: Problem, paths: Sequence[Path]) -> list[Added]:
    """Nothing is stored unless every file is good."""
    cases = pool.map(lambda worker, path: case_from(worker, problem, path), paths)
    known = _by_content(problem)
    return [Added(path, *store(problem, "hand", case, known)) for path, case in zip(paths, cases, strict=True)]


def store_found(problem: Problem, given: bytes, answer: Data) -> tuple[str, bool]:
    if problem.scoring:
        raise InputError(f"{problem.name} is an ICPC package; put cases under its data folder yourself")
    return store(problem, "found", Case(content.digest(given)[:8], "found", given, answer))


def _by_content(problem: Problem) -> dict[str, str]:
    return {content.fingerprint(case.input): generation.label(case) for case in problem.cases}


def store(problem: Problem, group: str, case: Case, known: dict[str, str] | None = None) -> tuple[str, bool]:
    """Where the case is kept, and whether it is new. No file is overwritten."""
    known = _by_content(problem) if known is None else known
    if (fingerprint := content.fingerprint(case.input)) in known:
        return known[fingerprint], False
    folder = problem.folder / group
    folder.mkdir(parents=True, exist_ok=True)
    stem = case.name.lstrip(".") or "case"
    with storage.locked(storage.cache_folder()):
        taken = {os.path.splitext(name)[0].lower() for name in os.listdir(folder)}
        names = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
        name = next(name for name in names if name.lower() not in taken)
        storage.replace(folder / f"{name}.ans", case.answer or b"")  # first, so that no input lacks its answer
        storage.replace(folder / f"{name}.in", case.input)
    known[fingerprint] = str(folder / f"{name}.in")
    return known[fingerprint], True
