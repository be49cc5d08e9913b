"""Reading zip files that strangers made. No name in one is ever used as a path before it is checked."""

from __future__ import annotations

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.model import MIB

MAX_ENTRIES = 100_000
MAX_DEPTH, MAX_NAME_BYTES, MAX_PATH_BYTES = 32, 255, 1024
_NAMES_ARE_UTF8 = 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class BadArchive(Exception):
    pass


class Entry(NamedTuple):
    name: str
    info: zipfile.ZipInfo

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.info.external_attr >> 16)

    @property
    def is_safe(self) -> bool:
        parts = os.fsencode(self.name).split(b"/")
        short = len(parts) <= MAX_DEPTH and max(map(len, parts)) <= MAX_NAME_BYTES
        return (
            short and len(os.fsencode(self.name)) <= MAX_PATH_BYTES and all(part not in (b"", b"..") for part in parts)
        )


class Archive:
    def __init__(self, source: Path | bytes, encoding: str = "utf-8") -> None:
        """`encoding` is that of names which the archive does not mark as UTF-8."""
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
        except _DAMAGE as error:
            raise BadArchive(f"is not a readable zip file ({error})") from None
        if len(self.zip.infolist()) > MAX_ENTRIES:
            raise BadArchive(f"holds more than {MAX_ENTRIES:,} files")
        self.entries = []
        for info in self.zip.infolist():
            name = info.filename
            if not info.flag_bits & _NAMES_ARE_UTF8 and name == info.orig_filename:
                name = name.encode("cp437").decode(encoding, "surrogateescape")
            name = "/".join(part for part in name.replace("\\", "/").split("/") if part != ".")
            if name and not name.endswith("/"):
                self.entries.append(Entry(name, info))

    def chunks(self, entry: Entry) -> Iterator[bytes]:
        """No more than the size that the entry declares."""
        if entry.info.flag_bits & 1:
            raise BadArchive(f"{entry.name} is encrypted")
        # zipfile unpacks these whole, whatever size they declare.
        if entry.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadArchive(f"{entry.name} is not stored or deflated; zip it again with the default settings")
        try:
            with self.zip.open(entry.info) as stream:
                while chunk := stream.read(MIB):
                    yield chunk
        except _DAMAGE as error:
            raise BadArchive(f"{entry.name} is damaged ({error})") from None

    def read(self, entry: Entry) -> bytes:
        return b"".join(self.chunks(entry))

    def close(self) -> None:
        self.zip.close()
