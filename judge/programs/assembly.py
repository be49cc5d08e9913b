"""Working out a program's language and its entry from its files."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.errors import some_of
from judge.files import content
from judge.languages import conventions_of
from judge.languages.conventions import language_of
from judge.languages.executable import EXECUTABLE, is_binary, is_native
from judge.model.program import Language, Program
from judge.model.units import MIB

MAX_BYTES, MAX_FILES = 64 * MIB, 2000
TOO_LARGE = f"a program may have at most {MAX_FILES:,} files and {MAX_BYTES // MIB} MiB"
MAIN_NAMES = ("__main__", "main")
ENTRY_NAMES = (*MAIN_NAMES, "solution")
SHEBANG_BYTES = 200


class Unusable(Exception):
    """Why some files are no program."""


def from_files(
    files: Mapping[str, bytes], languages: Sequence[Language], *, name: str, path: str = "", entry: str = ""
) -> Program:
    """A program of these files, or a defective one that says why there is none. `entry` is used if it is source."""
    try:
        files, entry = as_sources(files, languages, entry)
        sources = _sources(files, languages, entry)
        entry = entry if entry in sources else _entry(files, sources)
        _check_readable(files, sources, entry)
    except Unusable as reason:
        return Program.defective(str(reason), name=name, path=path)
    return Program.of(files, name=name, language=sources[entry], entry=entry, path=path)


def as_sources(files: Mapping[str, bytes], languages: Sequence[Language], entry: str) -> tuple[dict[str, bytes], str]:
    """The files and the entry, with each notebook as a source file, unless one has that name. Raises Unusable."""
    converted = {}
    for name, source in files.items():
        language = language_of(name, languages)
        try:
            new_name, new_source = conventions_of(language).as_source(name, source) if language else (name, source)
        except ValueError as error:
            if any(language_of(other, languages) for other in files if other != name):
                continue
            raise Unusable(f"{name} is not a notebook that Jupyter saved: {error}") from None
        if new_name == name or new_name not in files:
            converted[new_name] = new_source
        entry = new_name if name == entry else entry
    return converted, entry


def stem_of(name: str) -> str:
    """A file's name in lower case, less its folder and suffix."""
    return Path(name).stem.lower()


def _sources(files: Mapping[str, bytes], languages: Sequence[Language], entry: str) -> dict[str, Language]:
    found = {name: language for name, source in files.items() if (language := _language(name, source, languages))}
    if entry in files and len(languages) == 1:
        found[entry] = languages[0]
    # A binary is often left beside its source.
    found = {name: language for name, language in found.items() if language is not EXECUTABLE} or found
    if not found:
        known = " ".join(language.suffixes[0] for language in languages if language.suffixes)
        raise Unusable(f"no source file in a known language ({known}) among: {some_of(sorted(files)) or 'no files'}")
    return found


def _language(name: str, source: bytes, languages: Sequence[Language]) -> Language | None:
    """By its suffix. A `#!` line decides where there is none, and may choose among a family's languages."""
    if is_binary(source):
        return None if name.endswith((".o", ".so", ".dylib")) else EXECUTABLE
    by_suffix = language_of(name, languages)
    if not source.startswith(b"#!") or (not by_suffix and "." in os.path.basename(name)):
        return by_suffix
    first_line = source[:SHEBANG_BYTES].partition(b"\n")[0]
    for language in languages:
        conventions = conventions_of(language)
        named = next((row for word, row in conventions.interpreters if word in first_line), None)
        if named == language.name:
            # Most scripts name the usual interpreter out of habit, which must not undo a choice of another.
            is_unusual = by_suffix and language.family == by_suffix.family and named != conventions.rows[0].name
            if not by_suffix or is_unusual:
                return language
    return by_suffix


def _entry(files: Mapping[str, bytes], sources: Mapping[str, Language]) -> str:
    """Narrow the source files down step by step. A step that would leave none is passed over."""
    conventions = {name: conventions_of(language) for name, language in sources.items()}

    def is_part(names: list[str]) -> list[str]:
        return [name for name in names if not conventions[name].is_aside(name, files[name])]

    def can_start(names: list[str]) -> list[str]:
        return [
            name for name in names if not conventions[name].main_pattern or conventions[name].defines_main(files[name])
        ]

    def is_likely(names: list[str]) -> list[str]:
        families = {conventions[name] for name in names}
        own = ((family, {name: files[name] for name in names if conventions[name] is family}) for family in families)
        return [name for family, some in own for name in family.likely_entries(some)]

    candidates = sorted(sources)
    for step in (is_part, can_start, _named_as_entry, is_likely):
        if len(candidates) > 1:
            candidates = step(candidates) or candidates
    if len(candidates) > 1:
        advice = "name exactly one of them main, Main, __main__ or solution"
        raise Unusable(f"cannot tell which file is the entry: {some_of(sorted(candidates))}; {advice}")
    return candidates[0]


def _named_as_entry(names: list[str]) -> list[str]:
    """Main.java drives Solution.java, and one nearer the top drives one further down."""
    named = [name for name in names if stem_of(name) in MAIN_NAMES]
    named = named or [name for name in names if stem_of(name) in ENTRY_NAMES]
    top = min((name.count("/") for name in named), default=0)
    return [name for name in named if name.count("/") == top]


def _check_readable(files: Mapping[str, bytes], sources: Mapping[str, Language], entry: str) -> None:
    if sources[entry] is EXECUTABLE and not is_native(files[entry]):
        raise Unusable(f"{entry} was built for another kind of machine; hand in its source")
    conventions = conventions_of(sources[entry])
    wanted = {word for name in sources for word in conventions.wanted_files(files[name])}
    for name, source in files.items():
        is_used = name == entry or not wanted.isdisjoint({os.path.basename(name), Path(name).stem})
        is_compiled = conventions.main_pattern and sources.get(name) == sources[entry]
        if source.startswith(content.UTF_16_MARKS) and (is_used or is_compiled):
            raise Unusable(f"{name} is saved as UTF-16; save it as UTF-8")
