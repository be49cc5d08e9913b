"""Finding the submissions in what a user names: files, folders and zips. None is dropped in silence."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import InputError
from judge.files import paths
from judge.languages.conventions import language_of
from judge.model.problem import Problem
from judge.model.program import Language, Program, Submission
from judge.programs.admission import DOCUMENTS, Admitter
from judge.programs.assembly import ENTRY_NAMES, Unusable, stem_of
from judge.programs.nodes import DiskNode, Node, is_zip

FEEDBACK_MARK = ".judge-feedback.json"
"""Lies in a folder of feedback that the judge wrote."""
WRITING = DOCUMENTS | {".txt", ".rtf", ".odt", ".pages"}
"""A student may hand in one of these by mistake, and must still have a row."""
NEVER_HANDED_IN = frozenset({".md", ".csv", ".xlsx", ".html", ".json", ".yaml", ".yml", ".xml", ".h", ".hpp", ".svg"})
TEACHERS_PAPERS = r"(?i)readme|notes?|roster|grades?|statement|instructions|assignment|rubric|index|manifest|license"


class Field(Struct, frozen=True, kw_only=True):
    """All the submissions to one problem."""

    submissions: list[Submission]
    notes: list[str]
    """What was left out and why, and what a bare name was taken for."""


def named(problem: Problem, given: Sequence[Path], *, several: bool = False, own_by_name: bool = True) -> Field:
    """Each path is one program: a file, a folder or a zip.

    With `own_by_name`, and from inside the problem's project, a name that is no file may be one of its solutions.
    """
    admitter = Admitter(problem, several=several)
    programs = [_one(admitter, path, own_by_name) for path in given]
    return Field(submissions=entered(programs, admitter.languages), notes=admitter.notes)


def collect(
    problem: Problem,
    given: Sequence[Path],
    *,
    several: bool = False,
    own_by_name: bool = True,
    zip_encoding: str = "utf-8",
) -> Field:
    """As `named`, but each file, folder or zip inside a folder or a zip is one program."""
    admitter = Admitter(problem, several=several, zip_encoding=zip_encoding)
    programs: list[Program] = []
    for path in given:
        node = DiskNode(path)
        try:
            if node.is_folder:
                programs += _class_of(admitter, node)
            elif is_zip(node):
                with admitter.unzipper.opened(node) as inside:
                    programs += _class_of(admitter, _unwrapped(inside))
            else:
                programs.append(_one(admitter, path, own_by_name))
        except Unusable as reason:
            raise InputError(str(reason)) from None
    return Field(submissions=entered(programs, admitter.languages), notes=admitter.notes)


def entered(programs: Iterable[Program], languages: Sequence[Language]) -> list[Submission]:
    """Each program once, under a name and an author that no other has. `ann.py` and `ann.cpp` are both by `ann`."""

    def author_of(name: str) -> str:
        stem, suffix = os.path.splitext(name)
        return stem if language_of(name, languages) or suffix.lower() in {".zip", *WRITING} else name

    distinct = list({program.path: program for program in programs}.values())
    names = Counter(program.name for program in distinct)
    distinct = [replace(program, name=program.path) if names[program.name] > 1 else program for program in distinct]
    authors = Counter(author_of(program.name) for program in distinct)
    submissions = []
    for program in distinct:
        author = author_of(program.name)
        submissions.append(Submission(author=author if authors[author] == 1 else program.name, program=program))
    return submissions


def _one(admitter: Admitter, path: Path, own_by_name: bool) -> Program:
    if os.path.isfile(path) or os.path.isdir(path):
        return admitter.program_of(DiskNode(path))
    problem = admitter.problem
    own = next((solution.program for solution in problem.solutions if solution.program.name == str(path)), None)
    is_inside = paths.is_within(os.path.realpath("."), os.path.realpath(problem.home.root))
    if own and own_by_name and is_inside and not os.path.lexists(path):
        admitter.notes.append(f"{path} is the problem's own solution {own.path}")
        return own
    raise InputError(f"{path}: no such file or folder")


def _class_of(admitter: Admitter, folder: Node) -> list[Program]:
    members = [member for member in folder.children() or () if not _is_litter(admitter, member)]
    problem = admitter.problem
    folders = {member.name: member for member in members if member.is_folder}
    if problem.name in folders and (admitter.several or not folders.keys().isdisjoint(problem.admission.siblings)):
        with admitter.for_this_problem_alone():  # a folder per problem, then per student
            return _class_of(admitter, folders[problem.name])
    stems = Counter(member.name.partition(".")[0] for member in members)
    programs = []
    for member in members:
        if _is_no_submission(member, admitter.languages, has_namesake=stems[member.name.partition(".")[0]] > 1):
            admitter.notes.append(f"{member.label} is not a program, so it is not graded")
        else:
            programs.append(admitter.program_of(member))
    return programs


def _is_litter(admitter: Admitter, member: Node) -> bool:
    if not paths.is_litter(member.name):
        return False
    is_hidden_source = member.name.startswith(".") and language_of(member.name, admitter.languages)
    is_known = member.name in paths.KNOWN_LITTER or member.name.startswith("._")
    if not is_known and (member.is_folder or is_hidden_source):
        admitter.notes.append(f"{member.label} is named like a hidden file or a backup, so it is not graded")
    return True


def _is_no_submission(member: Node, languages: Sequence[Language], has_namesake: bool) -> bool:
    if member.is_folder:
        return bool(member.path and os.path.exists(member.path / FEEDBACK_MARK))
    stem, suffix = os.path.splitext(member.name)
    if language_of(member.name, languages):
        return False
    if suffix.lower() in NEVER_HANDED_IN:
        return True
    return suffix.lower() in WRITING and (has_namesake or re.fullmatch(TEACHERS_PAPERS, stem) is not None)


def _unwrapped(folder: Node) -> Node:
    """Less any folders that enclose a whole class. One that holds a `main` file is a student's."""
    while True:
        members = [member for member in folder.children() or () if member.name not in paths.KNOWN_LITTER]
        members = [member for member in members if member.is_folder or not paths.is_litter(member.name)]
        if len(members) != 1 or not members[0].is_folder or paths.is_litter(members[0].name):
            return folder
        inside = members[0].children() or ()
        if any(not member.is_folder and stem_of(member.name) in ENTRY_NAMES for member in inside):
            return folder
        folder = members[0]
