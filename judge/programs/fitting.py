"""Fitting a program to its problem: the names that it must have, the files laid over it, and how it is run."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

from msgspec.structs import replace

from judge.errors import some_of
from judge.languages import conventions_of
from judge.languages.conventions import language_of
from judge.model.problem import Admission
from judge.model.program import Language, Program
from judge.model.units import size_text
from judge.programs.assembly import MAIN_NAMES, Unusable, as_sources, stem_of

SETUP_FILE = ".setup.py"
DRIVERS_PROCESSES = 16
"""How many a package's solution may have, if the package's own driver starts any."""
_STARTS_PROCESSES = rb"\b(?:v?fork|popen)\s*\(|\b(?:subprocess|multiprocessing|ProcessBuilder)\b"


def as_submitted(files: Mapping[str, bytes], entry: str, rules: Admission) -> tuple[dict[str, bytes], str]:
    """The files under the names in `submit`, and the entry if that is plain. Raises Unusable if one is missing."""
    if not (rules.submit or rules.drivers):
        return dict(files), entry
    files, entry = as_sources(files, rules.languages, entry)
    sources = {name: language for name in files if (language := language_of(name, rules.languages))}
    families = {language.family or language.name for language in sources.values()}
    wanted = [
        name
        for name in rules.submit
        if not (language := language_of(name, rules.languages)) or (language.family or language.name) in families
    ]
    # One name per language is a choice, as between sum.c and sum.cpp.
    if same := [name for name in wanted if language_of(name, list(sources.values()))]:
        wanted = [name for name in wanted if name in same or not language_of(name, rules.languages)]
    renamed = _rooted(files, wanted)
    for name in wanted:
        if name not in renamed:
            renamed[name] = renamed.pop(_stand_in(name, renamed, wanted, rules))
    # A driver is the entry, so any source file can stand as one until it is laid.
    entries = [name for name in (*wanted, entry, *(sorted(renamed) if rules.drivers else ())) if name in renamed]
    return renamed, next((name for name in entries if language_of(name, rules.languages)), "")


def _rooted(files: Mapping[str, bytes], wanted: list[str]) -> dict[str, bytes]:
    """With the folder that holds the first wanted file laid over the top, so that it finds its neighbours."""
    holders = [name.removesuffix(wanted[0]) for name in files if wanted and f"/{name}".endswith(f"/{wanted[0]}")]
    folder = min(holders, key=len, default="")
    outside = {name: source for name, source in files.items() if not name.startswith(folder)}
    return outside | {name.removeprefix(folder): source for name, source in files.items() if name.startswith(folder)}


def _stand_in(wanted: str, files: Mapping[str, bytes], all_wanted: list[str], rules: Admission) -> str:
    """The file that is plainly meant: `Sum (1).py` for `sum.py`, or else the only source file."""
    spare = [name for name in files if name not in all_wanted]
    stem, suffix = os.path.splitext(os.path.basename(wanted))
    like_it = rf"(?i){re.escape(stem)}(?: ?\(\d+\)|-\d+| copy)?{re.escape(suffix)}"
    found = [name for name in spare if re.fullmatch(like_it, os.path.basename(name))]
    language = language_of(wanted, rules.languages)
    if not found and language and sum(language_of(name, [language]) is not None for name in all_wanted) == 1:
        kin = [name for name in spare if language_of(name, [language])]
        found = [name for name in kin if len(kin) == 1 or not conventions_of(language).is_aside(name, files[name])]
    if len(found) != 1:
        raise Unusable(f"it must hold a file named {wanted}, but has only: {some_of(sorted(files))}")
    return found[0]


def admitted(program: Program, rules: Admission) -> Program:
    """Apply a problem's limits on source, and then fit the program to it."""
    if program.defect:
        return program
    if rules.allowed_languages is not None and program.language.name not in rules.allowed_languages:
        allowed = ", ".join(sorted(rules.allowed_languages))
        return _refused(program, f"this problem does not allow {program.language.name}, only: {allowed}")
    if rules.code_limit and sum(len(source) for _, source in program.files) > rules.code_limit:
        return _refused(program, f"is over the code limit of {size_text(rules.code_limit)}")
    return fitted(program, rules)


def fitted(program: Program, rules: Admission) -> Program:
    """The program with the problem's manner, setup, driver and included files; or a defective one."""
    language, conventions = program.language, conventions_of(program.language)
    if program.defect:
        return program
    if rules.manner.role and not conventions.has_harness:
        return _refused(program, f"this problem needs Python, not {language.name}")
    program = replace(program, manner=rules.manner)
    if rules.setup is not None and conventions.has_harness:
        program = program.overlaid({SETUP_FILE: rules.setup})
        program = replace(program, manner=replace(program.manner, setup=SETUP_FILE), lent=(SETUP_FILE,))
    if rules.drivers:
        if not (driver := _driver_for(language, rules)):
            names = ", ".join(one.language.name for one in rules.drivers)
            return _refused(program, f"this problem has no driver for {language.name}, only for: {names}")
        driven = conventions.with_driver(program, driver)
        return replace(driven, lent=(*program.lent, *dict(driver.files)))
    return _with_included(program, rules)


def _driver_for(language: Language, rules: Admission) -> Program | None:
    """Its own; or else, for PyPy, Python's."""
    own = [driver for driver in rules.drivers if driver.language.name == language.name]
    shared = [driver for driver in rules.drivers if driver.language.family == language.family]
    return next(iter(own or (shared if conventions_of(language).has_harness else [])), None)


def _with_included(program: Program, rules: Admission) -> Program:
    """A package's included files may bring the entry."""
    language, included = program.language, dict(rules.included)
    laid = dict(included.get(language.name) or included.get("default") or ())
    if not laid:
        return program
    sources = [name for name in laid if language_of(name, [language])]
    drivers = [name for name in sources if stem_of(name) in MAIN_NAMES]
    drivers += [name for name in sources if conventions_of(language).defines_main(laid[name])]
    if any(re.search(_STARTS_PROCESSES, laid[name]) for name in sources):
        program = replace(program, manner=replace(program.manner, processes=DRIVERS_PROCESSES))
    return program.overlaid(laid, drivers[0] if drivers else program.entry)


def _refused(program: Program, reason: str) -> Program:
    return Program.defective(reason, name=program.name, path=program.path)
