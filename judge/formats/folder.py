"""Finding the cases in a folder, in the layouts that other tools leave."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from judge.errors import InputError
from judge.files import content
from judge.languages.table import BUILT_IN
from judge.model import Case, Language, Problem
from judge.programs.assembly import is_litter

GENERATED = "generated"
MAX_ENTRIES = 300_000
INPUT_SUFFIXES = (".in", ".input", ".inp", ".in.txt")
ANSWER_SUFFIXES = (
    ".ans",
    ".out",
    ".a",
    ".sol",
    ".ok",
    ".answer",
    ".output",
    ".expected",
    ".ans.txt",
    ".out.txt",
)
_INPUT_WORD = r"(?<![a-z])in(put)?(s?)(?![a-z])"
_ANSWER_WORDS = (("ans", "answer"), ("out", "output"), ("exp", "expected"))
_LEADING_GROUPS = ("sample", "samples", "hand")


def natural_order(name: str) -> list[str | int]:
    """So that 2 comes before 10."""
    return [int(part) if index % 2 else part.lower() for index, part in enumerate(re.split(r"([0-9]{1,30})", name))]


def _listing(folder: Path, leave_out: Collection[str]) -> list[str]:
    names: list[str] = []
    pending, seen = [""], set()
    while pending:
        prefix = pending.pop()
        if (real := os.path.realpath(folder / prefix)) in seen:  # links can make a loop
            continue
        seen.add(real)
        entries = [entry for entry in os.scandir(folder / prefix) if not is_litter(entry.name)]
        if any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            if (name := prefix + entry.name) in leave_out:
                continue
            if entry.is_dir():
                pending.append(f"{name}/")
            elif entry.is_file() or entry.is_symlink():  # a broken link is reported when it is read
                names.append(name)
        if len(names) + len(seen) > MAX_ENTRIES:
            raise InputError(f"{folder}: holds more than {MAX_ENTRIES:,} files; name the folder that has the cases")
    return names


def _renamed(name: str) -> list[str]:
    """input/input00.txt goes with output/output00.txt, and in/1.in with out/1.out."""
    return [
        re.sub(_INPUT_WORD, lambda match: words[bool(match[1])] + match[2], name)  # noqa: B023
        for words in _ANSWER_WORDS
    ]


def _pairing(name: str, present: Collection[str]) -> tuple[int, str | None] | None:
    """If this lower-case name is an input's: how long its stem is, and its answer's name."""
    if name.endswith(INPUT_SUFFIXES):
        stem = next(name.removesuffix(suffix) for suffix in INPUT_SUFFIXES if name.endswith(suffix))
        for suffix in ANSWER_SUFFIXES:
            if stem + suffix in present:
                return len(stem), stem + suffix
        elsewhere = (other + suffix for other in _renamed(stem) for suffix in ANSWER_SUFFIXES)
        return len(stem), next((answer for answer in elsewhere if answer in present), None)
    if name.endswith(ANSWER_SUFFIXES):
        return None
    if answer := next((name + suffix for suffix in (".a", ".ans", ".out") if name + suffix in present), None):
        return len(name), answer
    stem, suffix = os.path.splitext(name)
    if name.rpartition("/")[2].isdigit() and not re.search(r"(?<![a-z])(out|ans|exp)", name):
        return len(name), next((answer for answer in _renamed(name) if answer != name and answer in present), None)
    if re.search(_INPUT_WORD, name) and (suffix in ("", ".txt", ".dat") or suffix[1:].isdigit()):
        answer = next((answer for answer in _renamed(name) if answer in present), None)
        if answer or re.search(rf"{_INPUT_WORD}[\W_]*\d|\d[\W_]*{_INPUT_WORD}", name):
            return len(name) if suffix[1:].isdigit() else len(stem), answer
    return None


def find_cases(folder: Path, leave_out: Collection[str] = ()) -> tuple[list[Case], list[str]]:
    """The hand-made cases under a folder, and notes on answers that lack an input."""
    spellings: dict[str, list[str]] = {}
    for name in _listing(folder, leave_out):
        spellings.setdefault(name.lower(), []).append(name)
    cases: dict[str, Case] = {}
    answers = set()
    for lower, names in spellings.items():
        if not (pairing := _pairing(lower, spellings)):
            continue
        for name in names:
            stem, answer = name[: len(name) - len(lower) + pairing[0]], None
            if pairing[1]:  # where a.out and A.out both exist, each goes with the input spelled like it
                answer = max(spellings[pairing[1]], key=lambda other: other.startswith(stem))
                answers.add(pairing[1])
            group = re.sub(r"(?i)(^|/)in(put)?s?$", "", os.path.dirname(name))
            stem = name if stem in cases else stem
            given = content.hand_made(f"{folder}/{name}")
            cases[stem] = Case(stem, group, given, content.hand_made(f"{folder}/{answer}") if answer else None)
    stems = {name.lower() for name in cases}
    notes = [
        f"{folder / names[0]} has no input, so it is not a case"
        for lower, names in sorted(spellings.items())
        if lower.endswith((".ans", ".out")) and lower not in answers and lower[:-4] not in stems
        if os.path.basename(lower) != "a.out"
    ]
    return sorted(cases.values(), key=_case_order), notes


def _case_order(case: Case) -> tuple[int, list[str | int], list[str | int]]:
    first = case.group.lower().partition("/")[0]
    place = _LEADING_GROUPS.index(first) if first in _LEADING_GROUPS else len(_LEADING_GROUPS)
    return place, natural_order(case.group), natural_order(case.name)


def is_package(path: Path) -> bool:
    return os.path.exists(path / "problem.yaml") or os.path.isdir(path / "data/secret")


def load(folder: Path, languages: tuple[Language, ...] = BUILT_IN) -> Problem:
    cases, notes = find_cases(folder)
    name = Path(os.path.abspath(folder)).name
    return Problem(name, folder, tuple(cases), languages, private=(folder,), notes=tuple(notes))
