"""Writing a problem as an ICPC problem package."""

from __future__ import annotations

import hashlib
import os
import re
import shlex
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from judge.errors import InputError
from judge.execution.engine import Pool
from judge.files import content, storage
from judge.files.content import Data
from judge.grading.schedule import Options, grade_all
from judge.grading.scoring import in_order, tree_of
from judge.languages.imports import HEAVY, python_modules
from judge.model import DEFAULT_OUTPUT, MIB, CheckerProgram, Comparison, Group, Problem, Program, Verdict

FORMAT_VERSION = "2023-07-draft"
"""The name under which problemtools knows the 2025-09 format."""
CHECKER = "output_validator/check"
"""problemtools takes each thing in output_validator for a program."""
ADDRESS_SPACE_FOR_NUMPY = 512 * MIB
FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}
_RUNNERS = {"python": "python3", "javascript": "node", "shell": "bash"}
_COMPILERS = {"c": "cc -O2 -std=gnu17", "cpp": "c++ -O2 -std=gnu++2a"}
_AS_VALIDATOR = "{command} && exit 42\nexit 43"
_TESTLIB_CODES = "case $? in 0|7) exit 42;; 1|2|4|8) exit 43;; esac\nexit 1"
_AS_ICPC_CHECKER = f'cat > "$3/output"\n{{command}} 2> "$3/judgemessage.txt"\n{_TESTLIB_CODES}'
_AS_ICPC_INTERACTOR = f'{{command}} 2> "$3/judgemessage.txt"\n{_TESTLIB_CODES}'
_LINES_CHECKER = b"""import sys


def lines(text):
    return b"\\n".join(line.rstrip(b" \\t\\r") for line in text.split(b"\\n")).rstrip(b"\\n")


with open(sys.argv[2], "rb") as answer:
    sys.exit(42 if lines(sys.stdin.buffer.read()) == lines(answer.read()) else 43)
"""
Entry = tuple[str, Data]


class Package(NamedTuple):
    files: dict[str, Data]
    notes: list[str]
    """Where it differs from the problem."""


def package_of(pool: Pool, problem: Problem) -> Package:
    """`problem` must be prepared."""
    notes: list[str] = []
    pythons = [program for program, _ in problem.solutions if program.language.family == "python"]
    if pythons:
        notes.append("problemtools runs Python under PyPy, unless its languages.yaml names another interpreter")
    exported = problem
    if any(not HEAVY.isdisjoint(python_modules(source)) for program in pythons for _, source in program.files):
        exported = problem._replace(
            limits=problem.limits._replace(memory=problem.limits.memory + ADDRESS_SPACE_FOR_NUMPY)
        )
        notes.append(
            "the memory limit is raised for numpy, since other judges count the address space that it reserves"
        )
    flags, checker = _checker(problem, notes)
    files = [
        ("problem.yaml", _yaml(_metadata(exported))),
        ("statement/problem.en.md", _statement(problem)),
        *_data(problem, flags),
        *checker,
        *_input_validator(problem, notes),
        *_submissions(pool, problem, notes),
    ]
    return Package(dict(files), notes)


def write(package: Package, path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path}: exists already; name a new folder or zip with -o")
    if path.suffix.lower() != ".zip":
        with storage.new_folder(path) as folder:
            for name, data in package.files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                content.save(data, folder / name, _mode(name))
        return
    import zipfile

    with storage.replacing(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, data in package.files.items():
            info = zipfile.ZipInfo(f"{path.stem}/{name}")
            info.external_attr, info.compress_type = (0o100000 | _mode(name)) << 16, zipfile.ZIP_DEFLATED
            with archive.open(info, "w", force_zip64=content.size(data) > 1 << 30) as file:
                file.writelines(content.chunks(data))


def _mode(name: str) -> int:
    return 0o755 if name.endswith(("/build", "/run")) else 0o644


def _yaml(mapping: dict[str, object]) -> bytes:
    return yaml.safe_dump(mapping, allow_unicode=True, sort_keys=False).encode()


def _safe(name: str) -> str:
    """The format allows few characters in file names."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "_", name).strip("_.-") or "x"


def _metadata(problem: Problem) -> dict[str, object]:
    lead, limits = problem.checkers[0], problem.limits
    passes = lead.passes if isinstance(lead, CheckerProgram) else 1
    kinds = [
        "scoring" if problem.weighted else "pass-fail",
        *["interactive"] * problem.interactive,
        *["multi-pass"] * (passes > 1),
    ]
    return {
        "problem_format_version": FORMAT_VERSION,
        "name": {"en": problem.name},
        "uuid": str(uuid.UUID(bytes=hashlib.sha256(os.fsencode(problem.folder.absolute())).digest()[:16], version=4)),
        "type": kinds,
        "limits": {
            "time_limit": limits.time_s,
            "time_resolution": 1.0 if limits.time_s % 1 == 0 else limits.time_s,
            "memory": -(-limits.memory // MIB),
            "output": -(-(limits.output or DEFAULT_OUTPUT) // MIB),
            **({"validation_passes": passes} if passes > 1 else {}),
        },
        **({"allow_file_writing": True} if limits.scratch else {}),
    }


def _statement(problem: Problem) -> Data:
    path = problem.folder / "statement.md"
    return content.hand_made(path) if path.is_file() else b"This problem has no statement yet.\n"


def _data(problem: Problem, flags: str) -> Iterator[Entry]:
    tree = tree_of(problem)
    groups = [group for group in tree.members if isinstance(group, Group)]
    cases = {case.name: case for case in in_order(tree, problem.cases)}
    numbers = {name: number for number, name in enumerate(cases, 1)}
    top: dict[str, object] = {"output_validator_flags": flags} if flags else {}
    if problem.weighted:
        top |= {"on_reject": "continue", "grader_flags": "ignore_sample"}
        yield "data/sample/testdata.yaml", _yaml({"accept_score": 0, "grader_flags": "first_error"})
        yield "data/secret/testdata.yaml", _yaml({"grader_flags": "first_error accept_if_any_accepted"})
    if top:
        yield "data/testdata.yaml", _yaml(top)
    for index, group in enumerate(groups, 1):
        folder = "data/sample" if _is_sample(group, problem) else "data/secret"
        if problem.weighted and folder == "data/secret":
            folder += f"/{index:02}-{_safe(group.name)}"
            rule = "first_error min" if group.stop_at_failure else "first_error sum accept_if_any_accepted"
            on_reject = "break" if group.stop_at_failure else "continue"
            yield (
                f"{folder}/testdata.yaml",
                _yaml({"on_reject": on_reject, "accept_score": group.case_points, "grader_flags": rule}),
            )
        for case in (cases[name] for name in group.members if isinstance(name, str)):
            stem = (
                f"{folder}/{numbers[case.name]:0{len(str(len(cases)))}}-{_safe(case.name.removeprefix('generated/'))}"
            )
            yield from ((f"{stem}.in", case.input), (f"{stem}.ans", case.answer or b""))


def _checker(problem: Problem, notes: list[str]) -> tuple[str, list[Entry]]:
    """Flags for the default validator, or the files of our own."""
    checker, *others = problem.checkers
    if others:
        raise InputError(f"{problem.name}: a package cannot have both an interactor and a checker")
    if isinstance(checker, CheckerProgram):
        notes.append("any accepted output gets full marks: a checker's partial scores are not carried over")
        if checker.protocol == "icpc":
            return "", list(_scripted(CHECKER, checker.program, "{command}", '"$1" "$2" "$3"'))
        script = _AS_ICPC_INTERACTOR if checker.interactive else _AS_ICPC_CHECKER
        return "", list(_scripted(CHECKER, checker.program, script, '"$1" "$3/output" "$2"'))
    if checker.unit == "lines":
        return "", [("output_validator/lines.py", _LINES_CHECKER)]
    return " ".join(_flags(checker, notes)), []


def _flags(rule: Comparison, notes: list[str]) -> Iterator[str]:
    yield from ["case_sensitive"] * (not rule.ignore_case) + ["space_change_sensitive"] * (rule.unit == "exact")
    given = {"absolute": rule.absolute, "relative": rule.relative}
    yield from (f"float_{kind}_tolerance {value!r}" for kind, value in given.items() if value is not None)
    if set(given.values()) != {None}:
        notes.append("the package's validator gives integers the tolerance too")


def _input_validator(problem: Problem, notes: list[str]) -> Iterator[Entry]:
    for validator in problem.validators:
        yield from _scripted("input_validators/validate", validator.program, _AS_VALIDATOR)
    if not problem.validators:
        notes.append("the problem has no validator, so the package's accepts any input")
        yield "input_validators/accept_all.py", b"raise SystemExit(42)\n"


def _scripted(folder: str, program: Program, script: str, arguments: str = "") -> Iterator[Entry]:
    """A program under `build` and `run` scripts, which give it its arguments and translate its exit code."""
    language, entry = program.language, f'"$here"/{shlex.quote(program.entry)}'
    build = "true"
    if language.family in _RUNNERS:
        command = f"{_RUNNERS[language.family]} {entry}"
    elif language.name in _COMPILERS:
        sources = [f"./{name}" for name, _ in program.files if name.endswith(language.suffixes)]
        build, command = f"{_COMPILERS[language.name]} -I. -o program {shlex.join(sources)} -lm", '"$here"/program'
    else:
        raise InputError(f"{program.path}: a package's validators cannot be exported from {language.name}")
    command = " ".join(filter(None, [command, arguments, shlex.join(program.args)]))
    yield from ((f"{folder}/{name}", source) for name, source in program.files)
    yield f"{folder}/build", f"#!/bin/sh\n{build}\n".encode()
    yield f"{folder}/run", f'#!/bin/sh\nhere=$(dirname "$0")\n{script.replace("{command}", command)}\n'.encode()


def _is_sample(group: Group, problem: Problem) -> bool:
    counts = problem.interactive or (problem.weighted and group.case_points)
    return group.name in ("sample", "samples") and len(tree_of(problem).members) > 1 and not counts


def _passes_a_group(pool: Pool, problem: Problem, program: Program) -> bool:
    """A package with points calls that accepted."""
    [result] = grade_all(pool, problem, [program], Options())
    passed = {case.name for case in result.cases if case.verdict is Verdict.AC}
    groups = (
        group for group in tree_of(problem).members if isinstance(group, Group) and not _is_sample(group, problem)
    )
    return any((all if group.stop_at_failure else any)(name in passed for name in group.members) for group in groups)


def _submissions(pool: Pool, problem: Problem, notes: list[str]) -> Iterator[Entry]:
    for program, expectations in problem.solutions:
        folders = {FOLDERS.get(verdict) for expected in expectations for verdict in expected.overall}
        if len(folders) != 1 or None in folders or program.args or program.defect:
            notes.append(f"{program.name} is left out: no folder of a package promises just what it does")
            continue
        folder = folders.pop()
        if problem.weighted and folder != "accepted" and _passes_a_group(pool, problem, program):
            folder = "partially_accepted"
        if len(program.files) == 1:
            name = (
                program.entry
                if program.language.family == "java"
                else _safe(Path(program.name).stem) + Path(program.entry).suffix
            )
            yield f"submissions/{folder}/{os.path.basename(name)}", program.files[0][1]
        else:
            entry = f"main{Path(program.entry).suffix}" if program.language.family == "python" else program.entry
            for name, source in program.files:
                renamed = entry if name == program.entry and entry not in dict(program.files) else name
                yield f"submissions/{folder}/{_safe(program.name.replace('.', '_'))}/{renamed}", source
