"""The keys of a problem in judge.yaml that say what kind of assignment it is. docs/assignments.md describes them."""

from __future__ import annotations

import datetime
import importlib.util
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.formats.project.place import Place
from judge.formats.project.schema import ProblemConfig, as_list
from judge.languages import conventions_of
from judge.languages.conventions import language_of
from judge.languages.python import imports
from judge.model.problem import Admission
from judge.model.program import Language, Manner, Program
from judge.programs.libraries import with_imports
from judge.programs.own import command_words, files_of

_CONFLICTS = {
    "tests": ("input", "driver", "input_file", "output_file", "checker", "interactor", "generate", "validator"),
    "input": ("driver", "input_file", "output_file", "interactor"),
    "interactor": ("input_file", "output_file"),
}


def admission_from(config: ProblemConfig, place: Place, root: Path, plain: Admission) -> Admission:
    """`plain`, with all that these keys add. `place` is the problem's, and paths are relative to `root`."""
    manner = _manner(config, place)
    known = [language.name for language in plain.languages]
    allowed = [(place / "languages").choice(_usual(name), known, "language") for name in as_list(config.languages)]
    submit = _submit(config, place, root)
    return replace(
        plain,
        manner=manner,
        submit=submit,
        setup=_read(root / config.setup, place / "setup") if config.setup else None,
        drivers=tuple(_drivers(config, place, root, plain, submit)),
        allowed_languages=frozenset(allowed) or None,
    )


def due_from(config: ProblemConfig, place: Place) -> datetime.datetime | None:
    """A date alone means the end of that day. With no offset, it is this machine's time."""
    if config.due is None:
        return None
    text = f"{config.due} 23:59:59" if re.fullmatch(r"\d{4}-\d\d-\d\d", config.due) else config.due
    try:
        return datetime.datetime.fromisoformat(re.sub(r" (?=[-+]\d\d:?\d\d$|Z$)", "", text)).astimezone()
    except (ValueError, OverflowError):
        raise (place / "due").error(f"expected a time such as 2027-03-01 23:59, got {config.due!r}") from None


def _usual(name: str) -> str:
    return {"c++": "cpp", "c#": "csharp", "python3": "python"}.get(
        name.lower(), name.lower() if name.istitle() else name
    )


def _manner(config: ProblemConfig, place: Place) -> Manner:
    def is_set(key: str) -> bool:
        return getattr(config, key) not in (None, "", [], {}, "stdin")

    for key, others in _CONFLICTS.items():
        for other in filter(is_set, others if is_set(key) else ()):
            raise (place / other).error(f"does not go with `{key}`")
    for key in ("input_file", "output_file"):
        if (name := getattr(config, key)) and ("/" in name or name.startswith(".")):
            raise (place / key).error("expected the name of a file in the solution's folder, such as data.txt")
    if config.tests_can_be_read_and_faked and not config.tests:
        raise (place / "tests_can_be_read_and_faked").error("goes only with `tests`")
    is_call = (place / "input").choice(config.input, ("stdin", "call"), "kind of input") == "call"
    return Manner(
        role="subject" if config.tests else "calls" if is_call else "",
        input_file=config.input_file,
        output_file=config.output_file,
        processes=config.processes,
        ignores_prompts=(place / "prompts").choice(config.prompts, ("output", "ignore"), "choice") == "ignore",
        ignores_exit_code=(place / "exit_code").choice(config.exit_code, ("zero", "ignore"), "choice") == "ignore",
    )


def _read(path: Path, place: Place) -> bytes:
    if not os.path.isfile(path):
        raise place.error(f"there is no file {path}")
    return path.read_bytes()


def _submit(config: ProblemConfig, place: Place, root: Path) -> tuple[str, ...]:
    """The names that are given; and for Python, if none is, that of the one module which is imported but missing."""
    names = [name if "." in name else f"{name}.py" for name in as_list(config.submit)]
    for name in names:
        if os.path.isabs(name) or any(part.startswith(".") or not part for part in name.split("/")):
            raise (place / "submit").error(f"expected a file's name, such as stack.py; got {name!r}")
    key = "tests" if config.tests else "driver"
    given = as_list(config.tests) or [as_list(files)[0] for files in config.driver.values() if files]
    importers = [root / name for name in given if name.endswith(".py")]
    if not importers or any(name.endswith(".py") for name in names):
        return tuple(names)
    sources = [_read(path, place / key) for path in importers]
    imported = imports.top_names(name for source in sources for name in imports.modules_in(source))
    reference = Path(command_words(config.reference, root)[0]).stem if config.reference else ""
    missing = [reference] if reference in imported else _unprovided(imported, importers)
    if len(missing) != 1:
        raise (place / key).error("cannot tell which module the student writes; name its file, as in submit: stack.py")
    return (*names, f"{missing[0]}.py")


def _unprovided(modules: Iterable[str], importers: Sequence[Path]) -> list[str]:
    def is_beside(name: str) -> bool:
        return any(os.path.exists(path.with_name(name + suffix)) for path in importers for suffix in (".py", ""))

    foreign = set(modules) - sys.stdlib_module_names
    return [name for name in foreign if not is_beside(name) and importlib.util.find_spec(name) is None]


def _drivers(
    config: ProblemConfig, place: Place, root: Path, plain: Admission, submit: Sequence[str]
) -> Iterator[Program]:
    """Each is its first file, with any others that are listed and those that they import from beside them."""
    by_name = {language.name: language for language in plain.languages}
    for name, given in config.driver.items():
        own_place = place / "driver" / name
        language = by_name[own_place.choice(_usual(name), by_name, "language")]
        listed = [root / path for path in as_list(given)]
        if not listed:
            raise own_place.error("expected a file")
        with own_place.blamed():
            files = {name: source for path in listed for name, source in files_of(path).items()}
        entry = _entry_of(files, language, own_place)
        driver = Program.of(files, name=entry, language=language, entry=entry, path=str(listed[0]))
        # The model solution may lie beside the driver under the very name that it imports.
        driver = with_imports(driver, [listed[0].parent, *plain.library], never=submit)
        yield replace(driver, imported_from=(*driver.imported_from, *map(str, listed[1:])))


def _entry_of(files: dict[str, bytes], language: Language, place: Place) -> str:
    conventions = conventions_of(language)
    kin = [replace(language, suffixes=row.suffixes) for row in conventions.rows] or [language]
    sources = [name for name in files if language_of(name, [language, *kin])]
    mains = [name for name in sources if conventions.defines_main(files[name])]
    if not sources:
        raise place.error(f"expected a {language.name} file that holds the entry point")
    return (mains or sources)[0]
