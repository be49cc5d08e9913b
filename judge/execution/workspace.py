"""A worker's private folders."""

import os
from collections.abc import Sequence

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.files import content, paths, storage
from judge.files.content import Data, File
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

    def copy_build(self, built: Built, files: Sequence[tuple[str, Data]]) -> tuple[Built, int]:
        """A fresh copy of a build with these files laid over it, and the bytes that it holds."""
        folder = self._folder("copy")
        _empty(folder)
        laid: dict[str, Data] = {
            name: File(entry)
            for name, entry in paths.everything_under(built.folder)
            if entry.is_file() and not name.endswith(".pyc")  # bytecode would hide a module that is replaced
        }
        laid.update(files)
        storage.lay(folder, laid.items(), 0o755)
        return replace(built, folder=folder), sum(map(content.size, laid.values()))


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
