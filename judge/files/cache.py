"""The folder where the judge keeps what it can make again. Nothing is taken from it unchecked."""

import atexit
import contextlib
import functools
import os
from collections.abc import Iterator
from pathlib import Path

from judge.errors import JudgeError
from judge.files import content, paths, storage
from judge.files.content import Data, File

SEAL = ".seal"


def folder() -> Path:
    """The cache. Where none can be written, as in many containers, a temporary one."""
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return _usable(os.environ.get("JUDGE_CACHE") or os.path.join(base, "judge"))


@functools.cache
def _usable(wanted: str) -> Path:
    chosen = Path(os.path.realpath(wanted))
    if not storage.can_write(chosen, mode=0o700):
        chosen = Path(os.path.realpath(os.environ.get("TMPDIR") or "/tmp"), f"judge-{storage.unique_name()}")
        chosen.mkdir(0o700)
        atexit.register(storage.remove_tree, chosen)
    return chosen


def place(kind: str, name: str) -> Path:
    """Where to keep one thing of a kind."""
    parent = folder() / kind
    if not parent.is_dir():
        parent.mkdir(parents=True, exist_ok=True)
    return parent / name


def keep(kind: str, name: str, data: Data) -> File:
    """Store bytes, with the digest that `recall` checks them by."""
    path = place(kind, name)
    storage.write_file(path, data)
    storage.write_file(path.with_name(name + SEAL), content.digest(data).encode())
    kept = File(path)
    kept.known_digest = content.digest(data)
    return kept


def recall(kind: str, name: str) -> File | None:
    """What `keep` stored, unless it is missing or damaged."""
    path = place(kind, name)
    try:
        kept = File(path)
        return kept if content.digest(kept).encode() == path.with_name(name + SEAL).read_bytes() else None
    except OSError:
        return None


def _seal_of(made: Path) -> bytes:
    contents = [
        (name, os.readlink(entry))
        if entry.is_symlink()
        else (name, content.digest(File(entry)), entry.stat().st_mode & 0o700)
        for name, entry in paths.everything_under(made)
        if name != SEAL
    ]
    return content.key(contents).encode()


def is_intact(made: Path) -> bool:
    """Whether `sealing` made this folder, and nothing in it has changed since."""
    try:
        return (made / SEAL).read_bytes() == _seal_of(made)
    except (OSError, JudgeError):
        return False


@contextlib.contextmanager
def sealing(made: Path) -> Iterator[Path]:
    """A folder to fill. It then appears as `made` at one stroke, in place of a damaged one."""
    with storage.new_folder(made) as staging:
        yield staging
        storage.write_file(staging / SEAL, _seal_of(staging))
        if os.path.lexists(made) and not is_intact(made):
            damaged = made.with_name(f".partial-{storage.unique_name()}")
            with contextlib.suppress(FileNotFoundError):  # another judge is mending it too
                made.rename(damaged)
            storage.remove_tree(damaged)
