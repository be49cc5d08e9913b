"""Packing jobs for another machine. Files and programs are named by content, so that each travels once."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from judge.files import content, storage
from judge.files.content import File
from judge.model import Program

SMALL = 2048
"""A smaller file goes with its job: a name for it would cost more than its bytes."""
Parcels = dict[str, Callable[[], bytes]]


class Packer:
    def __init__(self) -> None:
        self.small_files: dict[str, bytes] = {}

    def pack(self, value: object) -> tuple[bytes, Parcels]:
        """The message, and the means to read each parcel that it refers to."""
        parcels: Parcels = {}
        small_files = self.small_files

        class Pickler(pickle.Pickler):
            def persistent_id(self, part: object) -> object:
                if isinstance(part, Program) and part.files:
                    parcels[part.digest] = lambda: pickle.dumps(part.files)
                    return "program", part.digest, part._replace(files=())
                if not isinstance(part, File):
                    return None
                name = content.digest(part)
                if name not in small_files and content.size(part) <= SMALL:
                    small_files[name] = Path(part.path).read_bytes()
                if name not in small_files:
                    parcels[name] = Path(part.path).read_bytes
                return "file", name, (small_files.get(name), part.reading)

        message = io.BytesIO()
        Pickler(message).dump(value)
        return message.getvalue(), parcels


def unpack(message: bytes, parcels: Mapping[str, bytes], folder: Path) -> Any:
    """Files are put in `folder`."""
    sources: dict[str, Any] = {}

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, reference: tuple[str, str, Any]) -> object:
            kind, name, rest = reference
            if kind == "program":
                if name not in sources:
                    sources[name] = pickle.loads(parcels[name])
                return rest._replace(files=sources[name])
            inline, reading = rest
            if not (folder / name).exists():
                storage.replace(folder / name, parcels[name] if inline is None else inline)
            return File(folder / name, reading)

    return Unpickler(io.BytesIO(message)).load()
