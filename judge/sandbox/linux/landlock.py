"""Working out which files a program may use, as Landlock rules."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from judge.files import paths
from judge.sandbox.interface import Command, Policy
from judge.sandbox.launcher import kernel

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_REG, MAKE_SYM, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 12, 1 << 13, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER | TRUNCATE
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
_RIGHTS_BY_VERSION = {1: 13, 2: 14}
_RIGHTS_THAT_WE_USE = 15
_PACKAGE = os.path.realpath(Path(__file__).parents[2])

Grant = tuple[str, int]
"""A path, and the rights on it and all beneath it."""


@functools.cache
def version() -> int:
    """Landlock's ABI version here; 0 where there is none."""
    return kernel.landlock_version() if sys.platform == "linux" else 0


def known_rights() -> int:
    """The rights that this kernel can withhold."""
    return (1 << _RIGHTS_BY_VERSION.get(version(), _RIGHTS_THAT_WE_USE)) - 1


def grants_for(command: Command, policy: Policy, secrets: frozenset[str]) -> list[Grant]:
    """Reading of the runtime less any secret, reading of its own files, and all use of what is writable."""
    writing = WRITE | MAKE_SYM if policy.trusted else WRITE
    grants = [
        *_runtime_grants(command.runtime, secrets),
        *(_grant(path, READ) for path in command.own),
        *(_grant(path, writing) for path in (os.devnull, *command.writable)),
    ]
    return [(path, rights & known_rights()) for path, rights in grants]


def _grant(path: str, rights: int) -> Grant:
    return path, rights if os.path.isdir(path) else rights & FILE_RIGHTS


@functools.lru_cache(maxsize=64)
def _runtime_grants(runtime: tuple[str, ...], secrets: frozenset[str]) -> list[Grant]:
    present = {path if path == kernel.OWN_PROC else os.path.realpath(path) for path in runtime if os.path.exists(path)}
    # Any installed copy of the judge holds the examples' references and answers. Their names are no secret.
    copies = {_PACKAGE} | paths.real_paths(f"{path}/judge" for path in present if path.endswith("-packages"))
    unlisted = {
        folder for path in secrets if not paths.is_within_any(path, copies) for folder in paths.parents_of(path)
    }
    withheld = secrets | copies
    holders = {folder for path in withheld for folder in paths.parents_of(path)}

    def around(path: str) -> Iterator[Grant]:
        """Landlock cannot exclude a subfolder, so grant everything beside the way down to it."""
        if path in withheld:
            return
        if path not in holders:
            yield _grant(path, READ)
        elif os.access(path, os.R_OK | os.X_OK):
            if path not in unlisted:  # Python lists a folder to import from it
                yield path, READ_DIR
            for entry in os.scandir(path):
                if not entry.is_symlink():
                    yield from around(entry.path)

    return sorted({grant for path in present for grant in around(path)})
