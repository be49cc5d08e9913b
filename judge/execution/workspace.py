"""A worker's private folders."""

import os
from collections.abc import Sequence

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.files import content, paths, storage
from judge.files.content import Data, File, Spool
from judge.languages.toolchain import Built


class Workspace:
    """They are made when first needed, inside a folder that is removed when the engine ends."""

    def __init__(self, parent: str) -> None:
        self._parent = parent
        self._folders: dict[str, str] = {}

    def new_path(self) -> str:
        """A name that nothing has yet."""
        os.makedirs(self._parent, 0o700, exist_ok=True)
        return os.path.join(self._parent, storage.unique_name())

    def _folder(self, purpose: str) -> str:
        if purpose not in self._folders:
            path = self.new_path()
            os.mkdir(path)
            self._folders[purpose] = path
        return self._folders[purpose]

    @property
    def desk(self) -> str:
        """Where checkers and drawing programs find their files, and write theirs."""
        return self._folder("desk")

    def set_desk(self, **files: Data) -> str:
        """The desk, holding only these files and an empty folder `feedback`."""
        _empty(self.desk, keep="feedback")
        os.makedirs(f"{self.desk}/feedback", exist_ok=True)
        storage.lay(self.desk, files.items())
        return self.desk

    @property
    def solutions_folder(self) -> str:
        """Where a solution works, if it is given files or may write."""
        return self._folder("solution")

    def copy_build(self, built: Built, files: Sequence[tuple[str, Data]], *, at_desk: bool) -> tuple[Built, int]:
        """A fresh copy of a build with these files laid over it, and the bytes that it holds.

        A program that works at the desk gets a folder of its own, and keeps its own files.
        """
        folder = self._folder("checker") if at_desk else self.solutions_folder
        _empty(folder)
        laid: dict[str, Data] = {
            name: File(entry)
            for name, entry in paths.everything_under(built.folder)
            if entry.is_file() and not name.endswith(".pyc")  # bytecode would hide a module that is replaced
        }
        laid = dict(files) | laid if at_desk else laid | dict(files)
        storage.lay(folder, laid.items(), 0o755)
        return replace(built, folder=folder), sum(map(content.size, laid.values()))

    def take_output(self, name: str) -> Data:
        """A file that the solution wrote, once it has ended. A link, or anything else but a file, is no output."""
        path = os.path.join(self.solutions_folder, name)
        if os.path.islink(path) or not os.path.isfile(path) or os.lstat(path).st_nlink > 1:
            return b""
        kept = self.new_path()
        os.rename(path, kept)
        os.chmod(kept, 0o600)
        return Spool(kept)


def _empty(folder: str, keep: str = "") -> None:
    """The folder itself stays, since a launcher's grants are tied to it."""
    for entry in os.scandir(folder):
        if not entry.is_dir(follow_symlinks=False):
            os.unlink(entry.path)
        elif entry.name == keep:
            _empty(entry.path)
        else:
            storage.remove_tree(entry.path)
            if os.path.lexists(entry.path):
                raise JudgeError(f"could not clear {entry.path}")
