"""Which modules and headers a source file asks for, read from its text."""

import re
import sys

from judge.model import Program

_IMPORT = re.compile(rb"(?:^|[;:])([ \t]*)(?:from[ \t]+([\w.]+)[ \t]+import\b|import[ \t]+([\w., \t]+))", re.MULTILINE)
_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)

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


def python_modules(source: bytes, top_level_only: bool = False) -> list[str]:
    names = []
    for indent, module, several in _IMPORT.findall(source.removeprefix(b"\xef\xbb\xbf")):
        if not (indent and top_level_only):
            names += [module] if module else [part.split()[0] for part in several.split(b",") if part.strip()]
    return [name.decode() for name in names]


def wanted_files(source: bytes, family: str) -> list[str]:
    """Relative paths, of files or packages, that may be among the program's own."""
    if family == "python":
        tops = dict.fromkeys(name.partition(".")[0] for name in python_modules(source))
        return [name for top in tops if top for name in (f"{top}.py", top)]
    if family == "c":
        return [name.decode(errors="replace") for name in _INCLUDE.findall(source)]
    return []


def shadows_a_module(program: Program) -> bool:
    tops = {name.partition("/")[0].removesuffix(".py") for name, _ in program.files if name.endswith(".py")}
    return not tops.isdisjoint(sys.stdlib_module_names | HEAVY)


def preloads(program: Program) -> list[str]:
    sources = {name: source for name, source in program.files if name == program.entry or name.endswith(".py")}
    wanted = PRELOADABLE.intersection(name for source in sources.values() for name in python_modules(source))
    if sys.platform == "linux":  # Apple's numerical libraries do not survive a fork
        wanted |= HEAVY & _always_imported(program.entry, sources)
    return sorted(wanted)


def _always_imported(entry: str, sources: dict[str, bytes]) -> set[str]:
    found: set[str] = set()
    pending = [entry]
    while pending:
        tops = {name.partition(".")[0] for name in python_modules(sources[pending.pop()], top_level_only=True)}
        pending += [file for top in tops - found if (file := f"{top}.py") in sources]
        found |= tops
    return found
