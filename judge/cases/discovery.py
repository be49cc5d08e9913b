"""Finding the hand-made cases in a folder, in the layouts that other tools leave."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec import Struct

from judge.cases import pairing
from judge.errors import CaseError, InputError, some_of
from judge.files import content, paths
from judge.files.content import File
from judge.model.case import Draft
from judge.model.run import Invocation

MAX_ENTRIES = 300_000
FILES_SUFFIX = ".files"
"""That of a folder beside a case, whose files are laid where its solution works."""
LEADING_GROUPS = ("sample", "samples", "hand")


class Discovery(Struct, frozen=True, kw_only=True):
    """What a folder holds."""

    drafts: list[Draft]
    notes: list[str]
    """What looks like a case, but is none."""


def find_cases(folder: Path, leave_out: Collection[str] = ()) -> Discovery:
    """The cases under a folder, in order. Raises CaseError if one cannot be read, or has two answers."""
    names, passed_over = _listing(folder, leave_out)
    spellings: dict[str, list[str]] = {}
    for name in sorted(names):
        spellings.setdefault(name.lower(), []).append(name)
    pairs, strays = pairing.pairs_among(spellings)
    drafts: dict[str, Draft] = {}
    for pair in pairs:
        for name in spellings[pair.input]:
            stem = name[: len(name) - len(pair.input) + pair.stem_length]
            # Where a.out and A.out both exist, each goes with the input that is spelt like it.
            answers = [max(spellings[one], key=lambda other: other.startswith(stem)) for one in pair.answers]
            case_name = name if stem in drafts else stem
            drafts[case_name] = Draft(
                name=case_name,
                group=re.sub(r"(?i)(^|/)in(put)?s?$", "", os.path.dirname(name)),
                invocation=Invocation(stdin=content.hand_made(f"{folder}/{name}")),
                answer=answer_among([f"{folder}/{answer}" for answer in answers], f"{folder}/{name}"),
            )
    notes = []
    if strays:
        unpaired = some_of(spellings[name][0] for name in strays)
        notes.append(f"in {folder}, these pair with no other file, so they are not cases: {unpaired}")
    if passed_over:
        notes.append(
            f"in {folder}, these are named like hidden files or backups, and are left out: {some_of(passed_over)}"
        )
    return Discovery(drafts=sorted(drafts.values(), key=case_order), notes=notes)


def answer_among(candidates: Sequence[str], given: str) -> File | None:
    """The answer to the input at `given`. Raises CaseError if the candidates differ."""
    files = [content.hand_made(path) for path in candidates]
    if len(files) > 1 and len(set(map(content.fingerprint, files))) > 1:
        raise CaseError(f"{given}: has answers that differ: {some_of(candidates)}; remove all but one")
    return files[0] if files else None


def natural_order(name: str) -> list[str | int]:
    """A sort key by which 2 comes before 10."""
    return [int(part) if index % 2 else part.lower() for index, part in enumerate(re.split(r"([0-9]{1,30})", name))]


def case_order(draft: Draft) -> tuple[int, list[str | int], list[str | int]]:
    """A sort key: samples and hand-made cases first, then by group and name."""
    first = draft.group.lower().partition("/")[0]
    place = LEADING_GROUPS.index(first) if first in LEADING_GROUPS else len(LEADING_GROUPS)
    return place, natural_order(draft.group), natural_order(draft.name)


def _listing(folder: Path, leave_out: Collection[str]) -> tuple[list[str], list[str]]:
    """The files beneath a folder; and what is skipped for its name, though it may hold a case."""
    names: list[str] = []
    passed_over: list[str] = []
    pending: list[tuple[str, frozenset[str]]] = [("", frozenset())]
    visited = 0
    while pending:
        prefix, above = pending.pop()
        if (real := os.path.realpath(folder / prefix)) in above:  # links can make a loop
            continue
        with os.scandir(folder / prefix) as listing:
            entries = [entry for entry in listing if prefix + entry.name not in leave_out]
        visited += len(entries) + 1
        if visited > MAX_ENTRIES:
            raise InputError(f"{folder}: holds more than {MAX_ENTRIES:,} files; name the folder that has the cases")
        if any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            name, is_folder = prefix + entry.name, os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
            if paths.is_litter(entry.name):
                is_known = entry.name in paths.KNOWN_LITTER or entry.name.startswith(("._", ".partial-"))
                if not is_known and (is_folder or name.lower().endswith(pairing.INPUT_SUFFIXES)):
                    passed_over.append(name)
            elif is_folder and entry.name.endswith(FILES_SUFFIX):
                continue
            elif is_folder:
                pending.append((f"{name}/", above | {real}))
            elif entry.is_symlink() or entry.is_file():  # a broken link is reported when it is read
                names.append(name)
    return names, sorted(passed_over)
