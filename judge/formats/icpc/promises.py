"""A package's submissions, and what their folders and submissions.yaml promise of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from judge.errors import InputError
from judge.formats import yaml_file
from judge.formats.icpc import sources
from judge.formats.icpc.settings import Metadata, typed
from judge.model import Expectation, Problem, Solution, Verdict
from judge.programs.submissions import under_package_rules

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


class Rule(Struct):
    language: str = ""
    entrypoint: str = ""
    permitted: list[Code] = []
    required: list[Code] = []
    score: float | tuple[float, float] | None = None
    message: str = ""
    use_for_time_limit: bool | Literal["lower", "upper"] = True

    def expectation(self, cases: str) -> Expectation:
        points = (self.score, self.score) if isinstance(self.score, int | float) else self.score
        return Expectation(
            frozenset(),
            _verdicts(self.permitted),
            _verdicts(self.required),
            cases,
            points,
            message=self.message,
        )

    @property
    def bounds_limit_from_below(self) -> bool:
        never_slow = bool(self.permitted) and "TLE" not in self.permitted
        return self.use_for_time_limit == "lower" or (self.use_for_time_limit is True and never_slow)


class Submissions(NamedTuple):
    solutions: list[Solution]
    time_basis: list[tuple[str, str]]
    notes: list[str]


def _verdicts(codes: list[Code] | list[str]) -> frozenset[Verdict]:
    return frozenset(verdict for code in codes for verdict in VERDICTS[code])


def pattern_of(glob: str) -> str:
    """Matches, from the start, a path that the glob names or that lies under one."""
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
    return "".join(pieces) + ")" * depth + "(/|$)"


def _rules(file: Path, legacy: bool) -> Iterator[tuple[str, str, Rule]]:
    """A pattern for submissions, one for cases, and the rule."""
    given = yaml_file.read_mapping(file) if file.is_file() else {}
    defaults = {} if legacy else DEFAULT_RULES
    for glob in {**defaults, **given}:
        if not isinstance(own := given.get(glob) or {}, dict):
            raise InputError(f"{file}: {glob}: expected a mapping")
        yield pattern_of(glob), "", typed(defaults.get(glob, {}) | own, Rule, file)
        for cases, inner in own.items():
            if isinstance(inner, dict) and cases != "authors":
                yield pattern_of(glob), pattern_of(cases), typed(inner, Rule, file)


def read(root: Path, metadata: Metadata, problem: Problem, legacy: bool) -> Submissions:
    rules = list(_rules(root / "submissions/submissions.yaml", legacy))
    found = Submissions([], [], [])
    left_out: list[str] = []
    for folder in sources.members(root / "submissions"):
        if legacy and folder.is_dir() and folder.name not in LEGACY_FOLDERS:
            found.notes.append(f"submissions/{folder.name} promises nothing in the legacy format, so it is left out")
            continue
        for path in sources.members(folder):
            name = f"{folder.name}/{path.name}"
            own = [(cases, rule) for pattern, cases, rule in rules if re.match(pattern, name)]
            code = next((rule.language for _, rule in own if rule.language), None)
            languages = tuple(one for one in problem.languages if not code or one.name in sources.our_names(code))
            entry = next((rule.entrypoint for _, rule in own if rule.entrypoint), path.name if code else "")
            program = sources.submission(
                path, name, sources.files_of(path, metadata), languages[: 1 if code else None], entry
            )
            if program.defect or path.suffix == ".disabled":
                left_out.append(name)
                continue
            expectations = [rule.expectation(cases) for cases, rule in own]
            found.time_basis.extend((name, cases) for cases, rule in own if rule.bounds_limit_from_below)
            if legacy:  # only the overall verdict, as the format's own tools check it
                overall = _verdicts([LEGACY_FOLDERS[folder.name]])
                expectations.append(Expectation(overall, partial=folder.name == "partially_accepted"))
                found.time_basis.extend([(name, "")] * (folder.name == "accepted"))
            found.solutions.append(Solution(under_package_rules(program, problem), tuple(expectations)))
    if left_out:
        found.notes.append(f"left out, since no known language fits them: {', '.join(left_out)}")
    return found
