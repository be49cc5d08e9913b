"""A Python installation: where its files are, and what is installed in it."""

import ast
import os
import sys
from collections.abc import Sequence

from judge.errors import JudgeError
from judge.files import paths
from judge.languages import toolchain
from judge.languages.python import facts
from judge.languages.toolchain import Toolchain
from judge.model.program import Language


class Interpreter(Toolchain, frozen=True, kw_only=True):
    """A Python toolchain. Its `home` is its prefix."""

    forkable: bool
    """Whether it can be a launcher."""
    library: tuple[str, ...]
    sites: tuple[str, ...]


def find(language: Language) -> Interpreter:
    """Raises JudgeError if the language's tool is missing, or is no Python."""
    tool = toolchain.on_path(language)
    try:
        known = facts.facts() if tool == sys.executable else ast.literal_eval(toolchain.ask(tool, "-E", facts.__file__))
    except (SyntaxError, ValueError):
        raise JudgeError(f"{tool} does not answer as a Python interpreter does") from None
    executable, forkable, prefix, library, sites, others = known
    return Interpreter(
        tool=executable,
        home=prefix,
        runtime=(*toolchain.SYSTEM_RUNTIME, *language.grants, *library, *sites, *others),
        build_tools=(),
        identity=toolchain.identity_of(language, os.path.realpath(executable)),
        forkable=forkable,
        library=tuple(library),
        sites=tuple(sites),
    )


def state_of_site(site: str, packages: Sequence[str]) -> list[tuple[str, str]]:
    """The names in a site folder, which hold versions; with the state of its modules, and of these packages."""
    with os.scandir(site) as listing:
        entries = [entry for entry in listing if entry.name != "__pycache__"]
    return sorted(
        (entry.name, paths.state_of(entry) if entry.name in packages or entry.is_file() else "") for entry in entries
    )
