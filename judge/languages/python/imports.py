"""Which modules a program asks for. They are read from its text, since parsing a stranger's source is not safe here."""

import codecs
import re
import sys
from collections.abc import Iterable, Mapping

from judge.model.program import Program

_IMPORT = rb"(?m)(?:^|[;:])([ \t]*)(?:from[ \t]+([\w.]+)[ \t]+import\b|import[ \t]+([\w., \t]+))"
_IMPORT_LINE = rb"(?m)^[ \t]*(?:from|import)[ \t][^#\n]*"

PRELOADABLE = frozenset(
    """
    __future__ abc argparse array ast asyncio base64 bisect calendar cmath collections collections.abc
    concurrent.futures contextlib copy csv dataclasses datetime decimal enum fractions functools graphlib
    hashlib heapq html inspect itertools json logging math numbers operator pathlib pickle pprint queue
    random re resource signal statistics string struct textwrap threading traceback types typing unicodedata
    warnings weakref zlib
    """.split()
)
"""Standard modules whose import does nothing that a script could tell from its own import of them."""
HEAVY = frozenset({"numpy", "highspy"})
"""As harmless, but they slow every fork: preloaded only where the script would always import them."""


def modules_in(source: bytes, top_level_only: bool = False) -> list[str]:
    """The dotted names that a file imports, or imports from."""
    names = []
    for indent, module, several in re.findall(_IMPORT, source.removeprefix(codecs.BOM_UTF8)):
        if not (indent and top_level_only):
            names += [module] if module else [part.split()[0] for part in several.split(b",") if part.strip()]
    return [name.decode() for name in names]


def top_names(modules: Iterable[str]) -> set[str]:
    """The first part of each name. Relative imports have none."""
    return {name.partition(".")[0] for name in modules} - {""}


def names_in(source: bytes) -> set[str]:
    """Every word of its import statements, since any of them may name a module."""
    statements = b" ".join(re.findall(_IMPORT_LINE, source.removeprefix(codecs.BOM_UTF8)))
    return set(re.findall(r"\w+", statements.decode(errors="replace")))


def sources_of(program: Program) -> dict[str, bytes]:
    """Its entry and its modules."""
    return {name: source for name, source in program.files if name == program.entry or name.endswith(".py")}


def _own_names(program: Program) -> set[str]:
    return {name.partition("/")[0].removesuffix(".py") for name, _ in program.files if name.endswith(".py")}


def imported_by(program: Program) -> set[str]:
    """The dotted names that any of its files imports."""
    return {name for source in sources_of(program).values() for name in modules_in(source)}


def foreign(program: Program) -> tuple[str, ...]:
    """The top-level modules that it imports, and that are neither its own nor standard."""
    return tuple(sorted(top_names(imported_by(program)) - _own_names(program) - sys.stdlib_module_names))


def shadows_a_module(program: Program) -> bool:
    """Whether one of its own modules is named like one that a launcher may have loaded."""
    return not _own_names(program).isdisjoint(sys.stdlib_module_names | HEAVY)


def preloads(program: Program) -> list[str]:
    """What a launcher should import before it forks this program."""
    wanted = imported_by(program) & PRELOADABLE
    if sys.platform == "linux":  # Apple's numerical libraries do not survive a fork
        wanted |= HEAVY & _always_imported(program.entry, sources_of(program))
    return sorted(wanted)


def _always_imported(entry: str, sources: Mapping[str, bytes]) -> set[str]:
    found: set[str] = set()
    pending = [entry]
    while pending:
        tops = top_names(modules_in(sources[pending.pop()], top_level_only=True))
        pending += [f"{top}.py" for top in tops - found if f"{top}.py" in sources]
        found |= tops
    return found
