"""Where the judge keeps things, and how it writes them so that no half-written file is trusted."""

import atexit
import contextlib
import fcntl
import functools
import os
from collections.abc import Iterator
from pathlib import Path

from judge.files import content
from judge.files.content import Data


def unique_name() -> str:
    return os.urandom(8).hex()


def temporary_path() -> Path:
    """A name that nothing has yet, in the system's temporary folder."""
    return Path(os.path.realpath(os.environ.get("TMPDIR") or "/tmp"), f"judge-{unique_name()}")


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return _usable(os.environ.get("JUDGE_CACHE") or os.path.join(base, "judge"))


@functools.cache
def _usable(wanted: str) -> Path:
    folder = Path(os.path.realpath(wanted))
    if not can_write(folder, mode=0o700):  # no home, as in many containers
        folder = temporary_path()
        folder.mkdir(0o700)
        atexit.register(remove_tree, folder)
    return folder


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


def replace(path: Path, data: Data) -> None:
    with replacing(path) as partial:
        content.save(data, partial)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other judges out. The kernel lets go of the lock if this one is killed."""
    with open(folder / ".lock", "ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def cache_file(kind: str, name: str) -> Path:
    folder = cache_folder() / kind
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
    return folder / name


@functools.cache
def code_digest() -> str:
    """Names this judge's own source, which results depend on too."""
    package = Path(__file__).parents[1]
    names = sorted(path for path in package.rglob("*.py") if path.relative_to(package).parts[0] != "examples")
    return content.hash_of(path.read_bytes() for path in names)
