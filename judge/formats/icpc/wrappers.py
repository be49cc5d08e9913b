"""A problem's checker and validator, in the form that a package needs."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from pathlib import Path

from judge.checkers import tolerance
from judge.checkers.protocols import protocol_of
from judge.errors import InputError
from judge.files.content import Data
from judge.languages import conventions_of
from judge.languages.conventions import Portable
from judge.languages.python import PYTHON
from judge.model.checking import CheckerProgram, Checking, Comparison
from judge.model.problem import Problem
from judge.model.program import Program

CHECKER_FOLDER = "output_validator/check"
"""problemtools takes each thing in output_validator for a program."""
_LINES = """import sys


def lines(text):
    return b"\\n".join(line.rstrip(b" \\t\\r") for line in text.split(b"\\n")).rstrip(b"\\n")


with open(sys.argv[2], "rb") as answer:
    sys.exit(42 if lines(sys.stdin.buffer.read()) == lines(answer.read()) else 43)
"""
_NUMBERS = """import sys

from tolerance import is_close

ABSOLUTE, RELATIVE, IGNORE_CASE = {absolute!r}, {relative!r}, {ignore_case!r}


def tokens(text):
    return (text.lower() if IGNORE_CASE else text).split()


with open(sys.argv[2], "rb") as answer:
    got, wanted = tokens(sys.stdin.buffer.read()), tokens(answer.read())
close = all(a == b or is_close(a, b, ABSOLUTE, RELATIVE) for a, b in zip(got, wanted))
sys.exit(42 if close and len(got) == len(wanted) else 43)
"""
_SHARE_AS_POINTS = """if [ $status = 42 ] && [ ! -e "$3/score.txt" ]; then
    share=$(cat "$3/score_multiplier.txt" 2>/dev/null || echo 1)
    awk -v share="$share" -v worth="${4:-0}" 'BEGIN { printf "%.12g\\n", share * worth }' > "$3/score.txt"
fi
rm -f "$3/score_multiplier.txt\""""
_WITHOUT_SCORES = 'rm -f "$3/score.txt" "$3/score_multiplier.txt"'

PackageFile = tuple[str, Data]


def default_flags(checking: Checking) -> str | None:
    """The flags with which the format's default validator judges as the problem does; None if there are none."""
    if checking.interactor or not isinstance(rule := checking.checkers[0], Comparison):
        return None
    if rule.unit == "lines" or rule.has_tolerance:
        return None
    flags = [] if rule.ignore_case else ["case_sensitive"]
    return " ".join([*flags, "space_change_sensitive"] if rule.unit == "exact" else flags)


def output_validator(problem: Problem) -> Iterator[PackageFile]:
    """In a problem with points, it takes a case's worth as its one flag, and writes the points that were earned."""
    checking = problem.checking
    if checking.interactor and checking.checkers:
        raise InputError(f"{problem.name}: a package cannot have both an interactor and a checker")
    checker = checking.interactor or checking.checkers[0]
    if isinstance(checker, Comparison):
        checker = CheckerProgram(program=_as_program(checker), protocol="icpc")
    portable, args = _portable(checker.program), shlex.join(checker.program.args)
    script = protocol_of(checker).as_icpc(portable.run, args, interactive=checking.interactor is not None)
    if script is None:
        raise InputError(f"{checker.program.path}: a checker under the {checker.protocol} protocol cannot be exported")
    scores = _SHARE_AS_POINTS if problem.scoring.weighted else _WITHOUT_SCORES
    return _scripted(CHECKER_FOLDER, checker.program, f"{script}\n{scores}\nexit $status")


def input_validator(validator: Program) -> Iterator[PackageFile]:
    """With its exit code translated."""
    command = f"{_portable(validator).run} {shlex.join(validator.args)}"
    return _scripted("input_validators/validate", validator, f"{command} && exit 42\nexit 43")


def _as_program(rule: Comparison) -> Program:
    if rule.unit == "lines":
        files = {"check.py": _LINES.encode()}
    else:
        settings = {"absolute": rule.absolute or 0.0, "relative": rule.relative or 0.0, "ignore_case": rule.ignore_case}
        files = {
            "check.py": _NUMBERS.format_map(settings).encode(),
            "tolerance.py": Path(tolerance.__file__).read_bytes(),
        }
    return Program.of(files, name="check.py", language=PYTHON, entry="check.py")


def _portable(program: Program) -> Portable:
    if portable := conventions_of(program.language).portable(program):
        return portable
    raise InputError(f"{program.path}: a package's validators cannot be exported from {program.language.name}")


def _scripted(folder: str, program: Program, script: str) -> Iterator[PackageFile]:
    yield from ((f"{folder}/{name}", source) for name, source in program.files)
    yield f"{folder}/build", f"#!/bin/sh\n{_portable(program).build}\n".encode()
    yield f"{folder}/run", f'#!/bin/sh\nhere=$(dirname "$0")\n{script}\n'.encode()
