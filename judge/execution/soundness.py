"""Telling a program's failure from its toolchain's, by trying a trivial program in the same language."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import CompileError, JudgeError
from judge.execution import policies
from judge.execution.worker import Worker
from judge.files import content, storage
from judge.languages import conventions_of
from judge.languages.building import UnsureFailure
from judge.languages.toolchain import Built
from judge.model.program import Language, Program
from judge.model.run import OWN_LIMITS, Invocation


class Trouble(Struct, frozen=True, kw_only=True):
    """How the trivial program failed."""

    at_build: bool
    said: str
    names_its_source: bool = False


def build_fairly(worker: Worker, program: Program) -> Built:
    """Build a solution. Raises JudgeError in place of CompileError where the toolchain or the machine is at fault."""
    try:
        return worker.build(program)
    except CompileError as error:
        if not program.defect:
            require_sound(worker, program.language, afresh=isinstance(error, UnsureFailure))
        raise


def require_sound(worker: Worker, language: Language, *, stderr: str = "", afresh: bool = False) -> None:
    """Raise JudgeError unless the language works here. `stderr` is that of a run that has just failed.

    With `afresh`, nothing that is cached or remembered is relied on.
    """
    trouble = _trouble(worker, language, afresh)
    if trouble is None:
        return
    # Strict flags, or a teacher's own driver, may refuse our program and still serve real ones.
    may_be_fussy = trouble.names_its_source if trouble.at_build else trouble.said != stderr
    rows = conventions_of(language).rows
    usual = next((row for row in rows if row.name == language.name), rows[0])
    plain = replace(language, build=usual.build, run=usual.run)
    if may_be_fussy and plain != language and _trouble(worker, plain, afresh) is None:
        return
    what = "toolchain cannot build" if trouble.at_build else "runtime cannot run"
    raise JudgeError(f"the {language.name} {what} even a trivial program:\n{trouble.said}".strip())


def _trouble(worker: Worker, language: Language, afresh: bool) -> Trouble | None:
    if afresh:
        return _try_sample(worker, language, {".unique": storage.unique_name().encode()})
    return worker.setting.builds.once(("trouble", language), lambda: _try_sample(worker, language, {}))


def _try_sample(worker: Worker, language: Language, more_files: Mapping[str, bytes]) -> Trouble | None:
    if not (sample := conventions_of(language).sample):
        return None
    name, source = sample
    program = Program.of({name: source.encode(), **more_files}, name=name, language=language, entry=name)
    try:
        run = worker.run(program, Invocation(), policy=policies.for_solution(OWN_LIMITS))
    except CompileError as error:
        return Trouble(at_build=True, said=str(error), names_its_source=name in str(error))
    if run.status or content.read(run.stdout).strip() != b"1":
        return Trouble(at_build=False, said=run.stderr or content.excerpt(run.stdout))
    return None
