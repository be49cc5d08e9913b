"""Packing jobs for another machine. Files and programs are named by content, so that each travels once."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from judge.files import content, storage
from judge.files.content import File
from judge.model.program import Program

SMALL = 2048
"""A smaller file goes with its job: a name for it would cost more than its bytes."""
Parcels = dict[str, Callable[[], bytes]]


class _Packer(pickle.Pickler):
    def __init__(self, message: io.BytesIO) -> None:
        super().__init__(message)
        self.parcels: Parcels = {}

    def persistent_id(self, part: object) -> object:
        if isinstance(part, Program) and part.files:
            self.parcels[part.digest] = lambda: pickle.dumps(part.files)
            return "program", part.digest, replace(part, files=())
        if not isinstance(part, File):
            return None

        def stored() -> bytes:
            return b"".join(content.stored_chunks(part))

        if content.size(part) <= SMALL:
            return "file", content.digest(part), (stored(), part.form)
        self.parcels[content.digest(part)] = stored
        return "file", content.digest(part), (None, part.form)


def pack(value: object) -> tuple[bytes, Parcels]:
    """The message, and the means to read each parcel that it refers to."""
    message = io.BytesIO()
    packer = _Packer(message)
    packer.dump(value)
    return message.getvalue(), packer.parcels


class _Unpacker(pickle.Unpickler):
    def __init__(self, message: bytes, parcels: Mapping[str, bytes], folder: Path) -> None:
        super().__init__(io.BytesIO(message))
        self.parcels, self.folder = parcels, folder
        self.sources: dict[str, Any] = {}

    def persistent_load(self, reference: tuple[str, str, Any]) -> object:
        kind, name, rest = reference
        if kind == "program":
            if name not in self.sources:
                self.sources[name] = pickle.loads(self.parcels[name])
            return replace(rest, files=self.sources[name])
        inline, form = rest
        if not (self.folder / name).exists():
            storage.write_file(self.folder / name, self.parcels[name] if inline is None else inline)
        file = File(self.folder / name, form)
        file.known_digest = name
        return file


def unpack(message: bytes, parcels: Mapping[str, bytes], folder: Path) -> Any:
    """What `pack` was given. Its files are put in `folder`."""
    return _Unpacker(message, parcels, folder).load()
