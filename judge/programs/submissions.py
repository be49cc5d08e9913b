"""Submissions as they arrive (files, folders, zips) turned into programs. None is dropped in silence."""

from __future__ import annotations

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.errors import InputError
from judge.files.content import File
from judge.languages.table import language_of
from judge.model import MIB, Problem, Program
from judge.model.units import size_text
from judge.programs import assembly as programs
from judge.programs.assembly import DOCUMENTS, MAX_BYTES, MAX_FILES, TOO_LARGE, is_litter

if TYPE_CHECKING:
    from judge.files.archives import Archive, Entry

MAX_CLASS_BYTES = 1024 * MIB
NOT_PROGRAMS = DOCUMENTS | {".md", ".txt", ".csv", ".html", ".json", ".yaml", ".yml", ".xml", ".h", ".hpp"}
Files = dict[str, bytes]


class Collection(NamedTuple):
    programs: list[Program]
    notes: list[str]
    """What was left out, and why."""


class Unusable(Exception):
    """Why one submission is no program."""


def one(problem: Problem, path: Path, several: bool = False) -> Program:
    """A file, a folder or a zip that is one program; or one of the problem's solutions, by name."""
    for solution in problem.solutions:
        own = solution.program
        if os.path.realpath(own.path) == os.path.realpath(path) or (not path.exists() and own.name == str(path)):
            return own
    return _Reader(problem, several).from_disk(path)


def collect(problem: Problem, paths: Sequence[Path], several: bool = False, zip_encoding: str = "utf-8") -> Collection:
    """A folder or a zip holds submissions. With `several` problems, each has a part named for each problem."""
    reader = _Reader(problem, several, zip_encoding)
    found: list[Program] = []
    for path in paths:
        if path.is_dir():
            found += reader.class_folder(path)
        elif path.suffix.lower() == ".zip" and path.is_file():
            found += reader.class_archive(path)
        else:
            found.append(one(problem, path, several))
    return Collection(with_distinct_names(found), reader.notes)


def with_distinct_names(found: Iterable[Program]) -> list[Program]:
    distinct = list({program.path: program for program in found}.values())
    uses = Counter(program.name for program in distinct)
    return [program._replace(name=program.path) if uses[program.name] > 1 else program for program in distinct]


class _Reader:
    def __init__(self, problem: Problem, several: bool = False, zip_encoding: str = "utf-8") -> None:
        self.problem, self.several, self.zip_encoding = problem, several, zip_encoding
        self.notes: list[str] = []
        self.room = MAX_CLASS_BYTES

    def class_folder(self, folder: Path) -> Iterator[Program]:
        if self.several and (folder / self.problem.name).is_dir():  # a folder per problem, then per student
            reader = _Reader(self.problem, False, self.zip_encoding)
            yield from reader.class_folder(folder / self.problem.name)
            self.notes += reader.notes
            return
        own = {os.path.realpath(solution.program.path): solution.program for solution in self.problem.solutions}
        for path in sorted(folder.iterdir()):
            if self._is_litter(str(path), path.name) or self._passed_over(str(path), path.is_dir()):
                continue
            if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()) and self._is_private(path):
                yield programs.defective(path.name, "is a link to the problem's own files", str(path))
            elif not (path.is_file() or path.is_dir()):
                yield programs.defective(path.name, "is neither a file nor a folder", str(path))
            else:
                yield own.get(os.path.realpath(path)) or self.from_disk(path)

    def _is_private(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(folder.resolve()) for folder in self.problem.private)

    def _is_litter(self, path: str, *parts: str) -> bool:
        *folders, name = parts
        if any(map(is_litter, folders)):
            return True
        if name.startswith(".") and not name.startswith("._") and language_of(name, self.problem.languages):
            self.notes.append(f"{path} is a hidden file, so it is not graded")
        return is_litter(name)

    def _passed_over(self, path: str, is_folder: bool) -> bool:
        if is_folder or Path(path).suffix.lower() not in NOT_PROGRAMS or language_of(path, self.problem.languages):
            return False
        self.notes.append(f"{path} is not a program, so it is not graded")
        return True

    def from_disk(self, path: Path) -> Program:
        def read() -> Files:
            try:
                files = programs.read_files(path, withhold=self._case_files(path))
            except OSError as error:
                raise Unusable(f"cannot read {error.filename}: {error.strerror}") from None
            if files is None:
                raise Unusable(TOO_LARGE)
            return files

        return self._program(programs.name_of(path), str(path), read)

    def _case_files(self, folder: Path) -> Callable[[Path], bool]:
        """A solution's folder may hold the cases, as in `judge grade tests .`; it must not get them."""
        cases = os.path.realpath(self.problem.folder)
        if not (folder.is_dir() and Path(cases).is_relative_to(folder.resolve())):
            return lambda _: False
        if cases != os.path.realpath(folder):
            return lambda file: file.resolve().is_relative_to(cases)
        sides = (side for case in self.problem.cases for side in (case.input, case.answer))
        paths = {os.path.realpath(side.path) for side in sides if isinstance(side, File)}
        return lambda file: os.path.realpath(file) in paths

    def class_archive(self, path: Path) -> list[Program]:
        from judge.files.archives import Archive, BadArchive

        try:
            archive = Archive(path, self.zip_encoding)
        except BadArchive as error:
            raise InputError(f"{path}: {error}") from None
        with contextlib.closing(archive):
            entries = self._usable(archive, str(path))
            depth = _wrapping_folders([entry.name for entry in entries])
            members: dict[str, list[Entry]] = {}
            for entry in entries:
                inner = entry.name.split("/", depth)[depth]
                members.setdefault(inner.partition("/")[0], []).append(entry._replace(name=inner))
            found = []
            for name, own in sorted(members.items()):
                if not self._passed_over(f"{path}/{name}", is_folder=own[0].name != name):
                    own = [entry._replace(name=entry.name.partition("/")[2] or name) for entry in own]
                    found.append(self._program(name, f"{path}/{name}", lambda: self._unpacked(archive, own)))  # noqa: B023
            return found

    def _usable(self, archive: Archive, path: str) -> list[Entry]:
        entries = []
        for entry in archive.entries:
            if not entry.is_safe or entry.is_link:
                why = "it is a link" if entry.is_safe else "its path is too long or leads outside the archive"
                self.notes.append(f"{entry.name} in {path} is left out: {why}")
            elif not self._is_litter(f"{path}/{entry.name}", *entry.name.split("/")):
                entries.append(entry)
        return entries

    def _unpacked(self, archive: Archive, entries: list[Entry]) -> Files:
        from judge.files.archives import BadArchive

        entries = [entry for entry in entries if Path(entry.name).suffix.lower() not in DOCUMENTS]
        size = sum(entry.info.file_size for entry in entries)
        if size > MAX_BYTES or len(entries) > MAX_FILES:
            raise Unusable(TOO_LARGE)
        self.room -= size
        if self.room < 0:
            raise InputError(f"the zip files unpack to more than {MAX_CLASS_BYTES // MIB:,} MiB; grade them in parts")
        names = {entry.name for entry in entries}
        if len(names) < len(entries) or any(str(parent) in names for name in names for parent in Path(name).parents):
            raise Unusable("the zip file holds two things of one name")
        try:
            return {entry.name: archive.read(entry) for entry in entries}
        except BadArchive as error:
            raise Unusable(str(error)) from None

    def _opened(self, files: Files, path: str) -> Files:
        """A student's own zip stands for its contents, if there is no source beside it. One level only."""
        zips = [name for name in files if name.lower().endswith(".zip")]
        if len(zips) != 1 or any(language_of(name, self.problem.languages) for name in files):
            return files
        from judge.files.archives import Archive, BadArchive

        try:
            archive = Archive(files[zips[0]], self.zip_encoding)
        except BadArchive as error:
            raise Unusable(f"{zips[0]} {error}") from None
        return self._unpacked(archive, self._usable(archive, path))

    def _program(self, name: str, path: str, read: Callable[[], Files]) -> Program:
        problem = self.problem
        try:
            files, entry = self._part_for_problem(_unwrapped(self._opened(read(), path)))
        except Unusable as reason:
            return programs.defective(name, str(reason), path)
        program = programs.from_files(name, files, problem.languages, path, entry)
        return under_package_rules(programs.with_library(program, problem.library), problem)

    def _part_for_problem(self, files: Files) -> tuple[Files, str]:
        """Of a folder that answers several problems, the files for this one, and its entry if that is plain."""
        wanted = self.problem.name.lower()
        inside = {name.partition("/")[2]: data for name, data in files.items() if name.lower().startswith(f"{wanted}/")}
        sources = [name for name in files if "/" not in name and language_of(name, self.problem.languages)]
        stems = [Path(name).stem.lower() for name in sources]
        has_entry = any(stem in programs.ENTRY_NAMES for stem in stems) and not self.several
        if stems.count(wanted) == 1 and not has_entry:
            others = {name.lower() for name in self.problem.siblings}
            files = {
                name: data for name, data in files.items() if Path(name.partition("/")[0]).stem.lower() not in others
            }
            return files, sources[stems.index(wanted)]
        if inside and not has_entry:
            return inside, ""
        if self.several:
            raise Unusable(f"nothing was handed in for this problem: expected one file or folder named {wanted}")
        return files, ""


def under_package_rules(program: Program, problem: Problem) -> Program:
    """Apply an ICPC package's limits on source, and lay its `include` files, which may bring the entry."""
    language = program.language
    if program.defect:
        return program
    if problem.allowed_languages is not None and language.name not in problem.allowed_languages:
        return programs.defective(program.name, f"this problem does not allow {language.name}", program.path)
    if problem.code_limit and sum(len(source) for _, source in program.files) > problem.code_limit:
        return programs.defective(
            program.name, f"is over the code limit of {size_text(problem.code_limit)}", program.path
        )
    included = dict(problem.included)
    if not (laid := included.get(language.name) or included.get("default")):
        return program
    drivers = (name for name, _ in laid if Path(name).stem.lower() in programs.ENTRY_NAMES[:2])
    entry = next((name for name in drivers if language_of(name, (language,))), program.entry)
    return programs.overlaid(program, dict(laid), entry)


def _unwrapped(files: Files) -> Files:
    while len(tops := {name.partition("/")[0] for name in files}) == 1 and tops.isdisjoint(files):
        files = {name.partition("/")[2]: data for name, data in files.items()}
    return files


def _wrapping_folders(names: list[str]) -> int:
    """How many folders enclose a whole class. One that holds a `main` file is a student's."""
    depth = 0
    while names and all("/" in name for name in names) and len({name.partition("/")[0] for name in names}) == 1:
        names = [name.partition("/")[2] for name in names]
        if any("/" not in name and Path(name).stem.lower() in programs.ENTRY_NAMES for name in names):
            break
        depth += 1
    return depth
