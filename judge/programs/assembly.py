"""Gathering a program's files, and working out its language and its entry."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from judge.errors import InputError
from judge.files import content
from judge.languages import imports
from judge.languages.table import EXECUTABLE, SHELL, language_of
from judge.model import MIB, Language, Program

MAX_BYTES, MAX_FILES = 64 * MIB, 2000
ENTRY_NAMES = ("__main__", "main", "solution")
LITTER = frozenset({"__MACOSX", "__pycache__", "node_modules", "CMakeFiles", "Thumbs.db", "desktop.ini"})
DOCUMENTS = frozenset({".pdf", ".doc", ".docx", ".ppt", ".pptx", ".xlsx", ".png", ".jpg", ".jpeg", ".gif", ".mp4"})
VIRTUAL_ENVIRONMENT = ("bin", "scripts", "lib", "lib64", "include", "share")
TOO_LARGE = f"a program may have at most {MAX_FILES:,} files and {MAX_BYTES // MIB} MiB"
_BINARY_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe")
_NO_LANGUAGE = Language("")


def is_litter(name: str) -> bool:
    """What file managers, editors and tools leave behind."""
    return name.startswith((".", "~$")) or name.endswith("~") or name in LITTER


def assemble(name: str, language: Language, entry: str, files: Mapping[str, bytes], path: str = "") -> Program:
    ordered = tuple(sorted(files.items()))
    digest = content.key(entry, tuple((file, content.digest(source)) for file, source in ordered))
    return Program(name, language, entry, ordered, digest, path=path)


def overlaid(program: Program, files: Mapping[str, bytes], entry: str = "") -> Program:
    """The program with these files added or replaced, and perhaps another entry."""
    laid = assemble(program.name, program.language, entry or program.entry, {**dict(program.files), **files})
    return laid._replace(args=program.args, path=program.path)


def defective(name: str, defect: str, path: str = "") -> Program:
    return Program(name, _NO_LANGUAGE, "", (), content.key(defect), path=path, defect=defect)


def from_files(
    name: str, files: Mapping[str, bytes], languages: tuple[Language, ...], path: str = "", entry: str = ""
) -> Program:
    """A program of these files, or a defective one that says why there is none."""
    sources = {file: found for file, source in files.items() if (found := _language(file, source, languages))}
    if entry in files and len(languages) == 1:
        sources[entry] = languages[0]
    if any(language is not EXECUTABLE for language in sources.values()):  # a binary left beside its source
        sources = {file: language for file, language in sources.items() if language is not EXECUTABLE}
    if not sources:
        known = " ".join(language.suffixes[0] for language in languages if language.suffixes)
        return defective(name, f"no source file in a known language ({known}) among: {_some(files)}", path)
    entries = [entry] if entry in sources else _entries(sources)
    if len(entries) != 1:
        advice = "name exactly one of them main, Main, __main__ or solution"
        return defective(name, f"cannot tell which file is the entry: {_some(sources)}; {advice}", path)
    if sources[entries[0]] is EXECUTABLE and not _is_native(files[entries[0]]):
        return defective(name, f"{entries[0]} was built for another kind of machine; hand in its source", path)
    return assemble(name, sources[entries[0]], entries[0], files, path)


def _is_native(binary: bytes) -> bool:
    if not binary.startswith(b"\x7fELF"):
        return sys.platform == "darwin"
    with open(sys.executable, "rb") as own:
        header = own.read(20)
    return (binary[:4], binary[18:20]) == (header[:4], header[18:20])  # e_machine


def _some(names: Iterable[str]) -> str:
    ordered = sorted(names)
    return ", ".join(ordered[:8]) + (", ..." if len(ordered) > 8 else "") or "no files"


def _entries(sources: Mapping[str, Language]) -> list[str]:
    if len(sources) == 1:
        return list(sources)
    named = [file for file in sources if Path(file).stem.lower() in ENTRY_NAMES]
    # Main.java drives Solution.java.
    named = [file for file in named if Path(file).stem.lower() != "solution"] or named
    top = min((file.count("/") for file in named), default=0)
    return [file for file in named if file.count("/") == top]


def _language(name: str, source: bytes, languages: tuple[Language, ...]) -> Language | None:
    if source.startswith(_BINARY_MARKS):
        return None if re.search(r"\.(o|so|dylib)$", name) else EXECUTABLE
    language = language_of(name, languages)
    if source.startswith(b"#!") and (language.family == "python" if language else "." not in Path(name).name):
        first_line = source[:200].partition(b"\n")[0]
        for word, wanted in (
            (b"pypy", "pypy"),
            (b"python", "python"),
            (b"node", "javascript"),
            (b"sh", "shell"),
        ):
            if word in first_line and (not language or wanted == "pypy"):
                return next((other for other in languages if other.name == wanted), language)
    return language


def walk(folder: Path, follow_links: bool) -> Iterator[Path]:
    """A submitted link could point at an answer, so only a problem's own are followed."""
    for parent, folders, names in os.walk(folder, followlinks=follow_links, onerror=_raise):
        not_own = VIRTUAL_ENVIRONMENT if "pyvenv.cfg" in names else ()
        folders[:] = sorted(name for name in folders if not is_litter(name) and name.lower() not in not_own)
        for path in (Path(parent, name) for name in sorted(names) if not is_litter(name)):
            if path.is_file() and (follow_links or not path.is_symlink()):
                yield path


def _raise(error: OSError) -> None:
    raise error


def read_files(
    path: Path, follow_links: bool = False, withhold: Callable[[Path], bool] = lambda _: False
) -> dict[str, bytes] | None:
    """The files of a program that is a file or a folder; None if it is too large."""
    files: dict[str, bytes] = {}
    room = MAX_BYTES
    is_folder = path.is_dir()
    for file in walk(path, follow_links) if is_folder else [path]:
        if is_folder and (file.suffix.lower() in DOCUMENTS or withhold(file)):
            continue
        room -= file.stat().st_size
        if room < 0 or len(files) == MAX_FILES:
            return None
        files[file.relative_to(path).as_posix() if is_folder else file.name] = file.read_bytes()
    return files


def name_of(path: Path) -> str:
    if not (path.is_file() or path.is_dir()):
        raise InputError(f"{path}: no such file or folder")
    return Path(os.path.abspath(path)).name


def load_own(path: Path, languages: tuple[Language, ...], library: Sequence[Path] = (), entry: str = "") -> Program:
    """One of a problem's own programs, which may also import what lies beside it."""
    name = name_of(path)
    files = read_files(path, follow_links=True)
    if files is None:
        return defective(name, TOO_LARGE, str(path))
    return with_library(from_files(name, files, (*languages, SHELL), str(path), entry), [path.parent, *library])


def with_library(program: Program, folders: Sequence[Path]) -> Program:
    """Add what the program imports from these folders, and what that imports in turn."""
    if not folders or program.defect:
        return program
    files, family = dict(program.files), program.language.family
    pending = list(files.values())
    asked: set[str] = set()
    beside = os.path.dirname(program.entry)
    while pending:
        for wanted in set(imports.wanted_files(pending.pop(), family)) - asked:
            asked.add(wanted)
            if os.path.join(beside, wanted) in files or os.path.isabs(wanted) or ".." in Path(wanted).parts:
                continue
            for name, path in _find(wanted, folders, family).items():
                if (name := os.path.join(beside, name)) not in files:
                    files[name] = path.read_bytes()
                    pending.append(files[name])
    if len(files) == len(program.files):
        return program
    return overlaid(program, files)


def _find(wanted: str, folders: Sequence[Path], family: str) -> dict[str, Path]:
    for folder in folders:
        path = folder / wanted
        if os.path.isfile(path) and (family != "python" or wanted.endswith(".py")):
            return {wanted: path}
        if family == "python" and os.path.isfile(path / "__init__.py"):
            return {file.relative_to(folder).as_posix(): file for file in walk(path, follow_links=True)}
    return {}


def from_command(
    command: str | Sequence[str], base: Path, languages: tuple[Language, ...], library: Sequence[Path] = ()
) -> Program:
    """One of a problem's own programs, given as a path and arguments."""
    import shlex

    if not isinstance(command, str):
        words = list(command)
    elif os.path.exists(base / command):
        words = [command]
    else:
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"cannot read the command {command!r}: {error}") from None
    if len(words) > 1 and re.fullmatch(r"python[\d.]*|bash|sh|node", words[0]):
        del words[0]  # the language table says how to run it
    if not words:
        raise InputError("expected the path of a program, then any arguments")
    program = load_own(base / words[0], languages, library)
    if program.defect:
        raise InputError(f"{base / words[0]}: {program.defect}")
    return program._replace(args=tuple(words[1:]))
