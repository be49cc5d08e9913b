"""A zip as a tree of nodes. It is read in memory, and nothing of it is written to disk."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator

from judge.errors import InputError
from judge.files import archives
from judge.files.archives import Archive, BadArchive, Entry
from judge.model.units import MIB
from judge.programs.assembly import Unusable
from judge.programs.nodes import Node

MAX_CLASS_BYTES = 1024 * MIB


class Unzipper:
    """Opens the zips of one class, and keeps what they unpack to within bounds."""

    def __init__(self, encoding: str, notes: list[str]) -> None:
        """What is left out is added to `notes`."""
        self.encoding, self.notes = encoding, notes
        self.room = MAX_CLASS_BYTES

    @contextlib.contextmanager
    def opened(self, node: Node) -> Iterator[Node]:
        """The zip's contents as a folder. Raises Unusable if it is no zip."""
        try:
            archive = Archive(node.path or node.read(), self.encoding)
        except BadArchive as error:
            raise Unusable(f"{node.label}: {error}") from None
        with contextlib.closing(archive):
            usable = []
            for entry in archive.entries:
                if not archives.is_safe(entry.name):
                    why = "its path is too long or leads outside the archive"
                    self.notes.append(f"{entry.name} in {node.label} is left out: {why}")
                elif entry.is_link:
                    self.notes.append(f"{entry.name} in {node.label} is left out: it is a link")
                else:
                    usable.append((entry.name, entry))
            yield ZipNode(node.name, node.label, usable, functools.partial(self._read, archive))

    def _read(self, archive: Archive, entry: Entry) -> bytes:
        self.room -= entry.info.file_size
        if self.room < 0:
            raise InputError(f"the zip files unpack to more than {MAX_CLASS_BYTES // MIB:,} MiB; grade them in parts")
        try:
            return b"".join(archive.chunks(entry))
        except BadArchive as error:
            raise Unusable(str(error)) from None


class ZipNode(Node):
    """A file or a folder in a zip."""

    def __init__(self, name: str, label: str, entries: list[tuple[str, Entry]], read: Callable[[Entry], bytes]) -> None:
        """Each entry comes with its name relative to this node, which is empty for the node itself."""
        super().__init__(name, label)
        self._entries, self._read = entries, read

    @property
    def is_folder(self) -> bool:
        """Also if it is an empty zip."""
        return all(name for name, _ in self._entries)

    def children(self) -> list[Node] | None:
        """Litter too."""
        if not self.is_folder:
            return None
        inside: dict[str, list[tuple[str, Entry]]] = {}
        for name, entry in self._entries:
            first, _, rest = name.partition("/")
            inside.setdefault(first, []).append((rest, entry))
        return [ZipNode(name, f"{self.label}/{name}", inside[name], self._read) for name in sorted(inside)]

    def size(self) -> int | None:
        """As the zip declares it."""
        return None if self.is_folder else self._entries[0][1].info.file_size

    def read(self) -> bytes:
        """No more than its `size`."""
        if len(self._entries) > 1:
            raise Unusable(f"the zip file holds two things named {self.name}")
        return self._read(self._entries[0][1])
