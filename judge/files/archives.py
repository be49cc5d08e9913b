"""Reading zip files that strangers made. No name in one is ever used as a path before it is checked."""

from __future__ import annotations

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

MAX_ENTRIES = 100_000
MAX_DEPTH, MAX_NAME_BYTES, MAX_PATH_BYTES = 32, 255, 1024
MAX_UNPACKED_BYTES = 8 << 30
_READ_SIZE = 1 << 20
_NAMES_ARE_UTF8, _ENCRYPTED = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class BadArchive(Exception):
    """Why a zip, or a file in it, cannot be read."""


def is_safe(name: str) -> bool:
    """Whether a name stays inside the folder that it is unpacked in, and is not too long for it."""
    encoded = os.fsencode(name)
    parts = encoded.split(b"/")
    if len(encoded) > MAX_PATH_BYTES or len(parts) > MAX_DEPTH or b"\0" in encoded:
        return False
    return all(part not in (b"", b"..") and len(part) <= MAX_NAME_BYTES for part in parts)


class Entry(Struct, frozen=True, kw_only=True):
    """A file in a zip. Its name has forward slashes, and may not be safe."""

    name: str
    info: zipfile.ZipInfo

    @property
    def is_link(self) -> bool:
        """Whether it stands for a symbolic link."""
        return stat.S_ISLNK(self.info.external_attr >> 16)


class Archive:
    """An open zip. Its methods raise BadArchive."""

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
                self.entries.append(Entry(name=name, info=info))

    def chunks(self, entry: Entry) -> Iterator[bytes]:
        """An entry's bytes: no more than the size that it declares."""
        if entry.info.flag_bits & _ENCRYPTED:
            raise BadArchive(f"{entry.name} is encrypted")
        # zipfile unpacks these whole, whatever size they declare.
        if entry.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadArchive(f"{entry.name} is not stored or deflated; zip it again with the default settings")
        try:
            with self.zip.open(entry.info) as stream:
                while chunk := stream.read(_READ_SIZE):
                    yield chunk
        except _DAMAGE as error:
            raise BadArchive(f"{entry.name} is damaged ({error})") from None

    def unpack(self, folder: Path) -> None:
        """Write everything into an empty folder. Links are kept if they stay inside it."""
        if sum(entry.info.file_size for entry in self.entries) > MAX_UNPACKED_BYTES:
            raise BadArchive(f"unpacks to more than {MAX_UNPACKED_BYTES >> 30} GiB")
        links: dict[str, str] = {}
        for entry in self.entries:
            if not is_safe(entry.name):
                raise BadArchive(f"the path {entry.name} is too long or leads outside the archive")
            try:
                (folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
                if entry.is_link:
                    links[entry.name] = self._target(entry)
                else:
                    with open(folder / entry.name, "xb") as file:
                        file.writelines(self.chunks(entry))
            except (FileExistsError, NotADirectoryError):
                raise BadArchive(f"holds two things named {entry.name}") from None
        # Last, so that nothing is written through one. Each is made relative to a path known to lie inside.
        for name, target in links.items():
            if os.path.lexists(folder / name):
                raise BadArchive(f"holds two things named {name}")
            (folder / name).symlink_to(os.path.relpath(target, os.path.dirname(name) or "."))

    def _target(self, link: Entry) -> str:
        written = os.fsdecode(next(self.chunks(link), b""))
        target = os.path.normpath(os.path.join(os.path.dirname(link.name), written))
        if not is_safe(target):
            raise BadArchive(f"the link {link.name} leads outside the archive")
        return target

    def close(self) -> None:
        """Let go of the file."""
        self.zip.close()
