"""A package's submissions, and what their folders and submissions.yaml promise of them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from judge.errors import InputError
from judge.formats import yaml_file
from judge.formats.icpc import sources
from judge.formats.icpc.settings import Metadata, typed
from judge.model.problem import Admission, Expectation, Solution, is_selected
from judge.model.program import Language, Program
from judge.model.result import Verdict
from judge.programs.fitting import admitted

Code = Literal["AC", "WA", "TLE", "RTE"]
# The format has no verdict for too much memory or output.
VERDICTS = {
    "AC": {Verdict.AC},
    "WA": {Verdict.WA, Verdict.OLE},
    "TLE": {Verdict.TLE, Verdict.OLE},
    "RTE": {Verdict.RE, Verdict.MLE, Verdict.OLE},
}
LEGACY_FOLDERS = {
    "accepted": "AC",
    "partially_accepted": "AC",
    "wrong_answer": "WA",
    "time_limit_exceeded": "TLE",
    "run_time_error": "RTE",
}
DEFAULT_RULES: dict[str, dict[str, Any]] = {
    "accepted": {"permitted": ["AC"]},
    "rejected": {"required": ["WA", "TLE", "RTE"]},
    "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
    "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
    "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
    "brute_force": {"permitted": ["AC", "TLE", "RTE"], "required": ["TLE", "RTE"]},
}


class Promise(Struct, frozen=True, kw_only=True):
    """An entry of submissions.yaml."""

    language: str = ""
    entrypoint: str = ""
    permitted: list[Code] = []
    required: list[Code] = []
    score: float | tuple[float, float] | None = None
    message: str = ""
    use_for_time_limit: bool | Literal["lower", "upper"] = True

    def expectation(self, cases: str) -> Expectation:
        """The same, of the cases that match a pattern."""
        return Expectation(
            permitted=_verdicts(self.permitted),
            required=_verdicts(self.required),
            cases=cases,
            points=(self.score, self.score) if isinstance(self.score, int | float) else self.score,
            message=self.message,
        )

    @property
    def bounds_limit_from_below(self) -> bool:
        """Whether a derived time limit must leave room for it."""
        never_slow = bool(self.permitted) and "TLE" not in self.permitted
        return self.use_for_time_limit == "lower" or (self.use_for_time_limit is True and never_slow)


class Promised(Struct, frozen=True, kw_only=True):
    """What the `submissions` folder holds."""

    solutions: list[Solution] = []
    time_basis: list[tuple[str, str]] = []
    left_out: list[str] = []


def read(root: Path, metadata: Metadata, admission: Admission, *, legacy: bool) -> Promised:
    """With `legacy`, a folder promises only the overall verdict, as the format's own tools check it."""
    everyones = list(_promises(root / "submissions/submissions.yaml", legacy))
    found = Promised()
    unknown: list[str] = []
    for folder in sources.members(root / "submissions"):
        if legacy and folder.is_dir() and folder.name not in LEGACY_FOLDERS:
            found.left_out.append(f"submissions/{folder.name} promises nothing in the legacy format, so it is left out")
            continue
        for path in sources.members(folder):
            name = f"{folder.name}/{path.name}"
            own = [(cases, promise) for pattern, cases, promise in everyones if is_selected(pattern, name)]
            program = _program(path, name, [promise for _, promise in own], metadata, admission.languages)
            if program.defect or path.suffix == ".disabled":
                unknown.append(name)
                continue
            expectations = [promise.expectation(cases) for cases, promise in own]
            found.time_basis.extend((name, cases) for cases, promise in own if promise.bounds_limit_from_below)
            if legacy:
                overall = _verdicts([LEGACY_FOLDERS[folder.name]])
                expectations.append(Expectation(overall=overall, partial=folder.name == "partially_accepted"))
                if folder.name == "accepted":
                    found.time_basis.append((name, ""))
            found.solutions.append(Solution(program=admitted(program, admission), expectations=tuple(expectations)))
    if unknown:
        found.left_out.append(f"left out, since no known language fits them: {', '.join(unknown)}")
    return found


def _program(
    path: Path, name: str, promises: list[Promise], metadata: Metadata, languages: Sequence[Language]
) -> Program:
    code = next((promise.language for promise in promises if promise.language), None)
    entry = next((promise.entrypoint for promise in promises if promise.entrypoint), path.name if code else "")
    if code:
        languages = [language for language in languages if language.name in sources.our_names(code)][:1]
    return sources.program_of(sources.source_files(path, metadata), languages, name=name, path=path, entry=entry)


def _verdicts(codes: Sequence[str]) -> frozenset[Verdict]:
    return frozenset(verdict for code in codes for verdict in VERDICTS[code])


def pattern_of(glob: str) -> str:
    """The regular expression for one of the format's globs, which has `*` and `{a,b}`."""
    pieces, depth = [], 0
    for part in re.split(r"(\*+|\s*[{,}]\s*)", glob.strip("/")):
        mark = part.strip()
        if mark.startswith("*"):
            pieces.append("[^/]*")
        elif mark == "{" or (depth and mark in ("}", ",")):
            depth += {"{": 1, "}": -1}.get(mark, 0)
            pieces.append({"{": "(?:", "}": ")", ",": "|"}[mark])
        else:
            pieces.append(re.escape(part))
    return "".join(pieces) + ")" * depth


def _promises(file: Path, legacy: bool) -> Iterator[tuple[str, str, Promise]]:
    """A pattern for submissions, one for cases, and what is promised of them."""
    given = yaml_file.read_mapping(file) if file.is_file() else {}
    defaults = {} if legacy else DEFAULT_RULES
    for glob in {**defaults, **given}:
        if not isinstance(own := given.get(glob) or {}, dict):
            raise InputError(f"{file}: {glob}: expected a mapping")
        yield pattern_of(glob), "", typed(defaults.get(glob, {}) | own, Promise, file)
        for cases, inner in own.items():
            if isinstance(inner, dict) and cases != "authors":
                yield pattern_of(glob), pattern_of(cases), typed(inner, Promise, file)
