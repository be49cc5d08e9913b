"""What students hand in, seen as a tree. A folder and a zip of it look the same."""

from __future__ import annotations

import contextlib
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from judge.programs.assembly import Unusable


class Node(ABC):
    """A file or a folder. Its methods raise Unusable if it cannot be read."""

    def __init__(self, name: str, label: str) -> None:
        self.name = name
        self.label = label
        """Its path, for messages."""

    @abstractmethod
    def children(self) -> list[Node] | None:
        """What it holds, in order; None unless it is a folder."""

    @abstractmethod
    def size(self) -> int | None:
        """Its length in bytes; None unless it is a plain file."""

    @abstractmethod
    def read(self) -> bytes:
        """Its bytes."""

    @property
    def is_folder(self) -> bool:
        """Whether it has children."""
        return False

    @property
    def path(self) -> Path | None:
        """Where it lies on disk, unless it is in a zip."""
        return None

    @property
    def is_link(self) -> bool:
        """Whether it is a symbolic link, which the other methods follow."""
        return False


class DiskNode(Node):
    """Something in the file system."""

    def __init__(self, path: Path) -> None:
        super().__init__(os.path.basename(os.path.abspath(path)), str(path))
        self._path = path

    @property
    def is_folder(self) -> bool:
        """Also if it is a link to one."""
        return os.path.isdir(self._path)

    @property
    def path(self) -> Path:
        """As it was given."""
        return self._path

    @property
    def is_link(self) -> bool:
        """Even a broken one."""
        return os.path.islink(self._path)

    def children(self) -> list[Node] | None:
        """Litter too."""
        if not self.is_folder:
            return None
        with self._reading():
            return [DiskNode(self._path / name) for name in sorted(os.listdir(self._path))]

    def size(self) -> int | None:
        """None for a pipe or a device too."""
        with self._reading():
            return os.path.getsize(self._path) if os.path.isfile(self._path) else None

    def read(self) -> bytes:
        """All at once."""
        with self._reading():
            return self._path.read_bytes()

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except PermissionError as error:
            raise Unusable(f"cannot read {error.filename}: {error.strerror}") from None


def is_zip(node: Node) -> bool:
    """Whether it is a file named as a zip."""
    return node.name.lower().endswith(".zip") and node.size() is not None
