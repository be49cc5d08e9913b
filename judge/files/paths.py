"""Questions about names and places on disk."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from judge.files import content

KNOWN_LITTER = frozenset(
    """
    __MACOSX __pycache__ node_modules CMakeFiles Thumbs.db desktop.ini .DS_Store .git .github .svn .hg .idea .vscode
    .vs .settings .gradle .venv .ipynb_checkpoints .pytest_cache .mypy_cache .ruff_cache .hypothesis .cache
    """.split()
)
VIRTUAL_ENVIRONMENT = ("bin", "scripts", "lib", "lib64", "include", "share")
AnyPath = str | os.PathLike[str]


def is_litter(name: str) -> bool:
    """Whether it is named like what file managers, editors and tools leave behind."""
    return name.startswith((".", "~$")) or name.endswith("~") or name in KNOWN_LITTER


def is_within(path: str, folder: str) -> bool:
    """Whether a real path is that folder, or lies beneath it."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def real_paths(paths: Iterable[AnyPath]) -> frozenset[str]:
    """The paths made absolute, with links followed."""
    return frozenset(map(os.path.realpath, paths))


def is_within_any(path: AnyPath, places: Collection[str]) -> bool:
    """Whether a path leads into one of these real places."""
    real = os.path.realpath(path)
    return real in places or any(parent in places for parent in parents_of(real))


def parents_of(path: str) -> Iterator[str]:
    """The folders above an absolute path, nearest first."""
    while path != (parent := os.path.dirname(path)):
        yield parent
        path = parent


def own_files_under(folder: Path) -> Iterator[Path]:
    """The files of a trusted folder in order, with links followed, less litter and virtual environments."""

    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, followlinks=True, onerror=fail):
        foreign = VIRTUAL_ENVIRONMENT if "pyvenv.cfg" in names else ()
        folders[:] = sorted(name for name in folders if not is_litter(name) and name.lower() not in foreign)
        for name in sorted(names):
            if not is_litter(name) and os.path.isfile(path := Path(parent, name)):
                yield path


def everything_under(folder: AnyPath, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every file and link beneath a folder in order, each with its relative name. No link is followed."""
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from everything_under(entry.path, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry


def state_of(path: AnyPath) -> str:
    """A key that changes when a file does, or any file beneath a folder. Python's bytecode is left out."""
    try:
        if not os.path.isdir(path):
            return content.key(content.stamp_of(os.stat(path)))
        stamps = [
            (name, content.stamp_of(entry.stat(follow_symlinks=False)))
            for name, entry in everything_under(path)
            if not name.endswith(".pyc")
        ]
    except OSError as error:
        return str(error.strerror)
    return content.key(stamps)
