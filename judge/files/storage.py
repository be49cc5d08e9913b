"""Writing files and folders so that no half-written one is ever seen."""

import contextlib
import fcntl
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.files import content
from judge.files.content import Data


def unique_name() -> str:
    """A name that no other file has."""
    return os.urandom(8).hex()


def can_write(folder: Path, mode: int = 0o777) -> bool:
    """Make the folder if need be, and say whether files can be put in it."""
    with contextlib.suppress(OSError):
        folder.mkdir(mode, parents=True, exist_ok=True)
    return folder.is_dir() and os.access(folder, os.W_OK)


def remove_tree(folder: str | Path) -> None:
    """Also removes what a program made unreadable or nested very deep, which `shutil.rmtree` cannot."""
    if os.path.exists(folder):
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
            os.waitpid(os.posix_spawnp(command[0], [*command, str(folder)], {}, file_actions=quiet), 0)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write at. What is written there takes the place of `path` at one stroke, or not at all."""
    partial = path.with_name(f".partial-{unique_name()}")
    try:
        yield partial
        os.replace(partial, path)
    except BaseException as error:
        partial.unlink(missing_ok=True)
        if isinstance(error, OSError) and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise


@contextlib.contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A folder to fill, which then appears as `folder` at one stroke, unless another judge has made that first."""
    staging = folder.with_name(f".partial-{unique_name()}")
    staging.mkdir(parents=True)
    try:
        yield staging
        try:
            staging.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
    finally:
        remove_tree(staging)


def write_file(path: Path, data: Data) -> None:
    """Make or replace a file at one stroke."""
    with replacing(path) as partial:
        content.save(data, partial)


def lay(folder: str | Path, files: Iterable[tuple[str, Data]], mode: int = 0o666) -> None:
    """Write new files beneath a folder, making the folders that their names call for."""
    for name, data in files:
        path = os.path.join(folder, name)
        if "/" in name:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        content.save(data, path, mode)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other judges out. The kernel lets go of the lock if this one is killed."""
    with open(folder / ".lock", "ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
