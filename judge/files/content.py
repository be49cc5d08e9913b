"""Bytes that may be too large to hold: inputs, answers and outputs, read in chunks."""

from __future__ import annotations

import codecs
import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain

from judge.errors import CaseError, JudgeError
from judge.files import lines

CHUNK = 1 << 16
HELD_BYTES = 1 << 13
"""A file up to this size is read once and kept in memory."""
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Form(StrEnum):
    """How a file's bytes are taken. A file with a NUL byte near its start is binary, and always taken raw."""

    RAW = "raw"
    HAND_MADE = "hand-made"
    """Less a byte-order mark, and with CRLF as LF."""
    TIDIED = "tidied"
    """Also with no blanks at line ends, and with one last newline."""


Stamp = tuple[int, int, int, int]


def stamp_of(status: os.stat_result) -> Stamp:
    """Changes whenever a file does. No program can set the change time back."""
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


class File:
    """A file as it was when this was made. Reading it gives those bytes, or raises JudgeError."""

    __slots__ = ("form", "held", "known_digest", "path", "stamp")

    def __init__(self, path: str | os.PathLike[str], form: Form = Form.RAW) -> None:
        """Raises OSError if it cannot be read."""
        self.path, self.form = os.fspath(path), form
        self.known_digest = ""
        with open(self.path, "rb", buffering=0) as file:
            self.stamp = stamp_of(os.fstat(file.fileno()))
            self.held = file.readall() if self.stamp[0] <= HELD_BYTES else None

    def in_form(self, form: Form) -> File:
        """The same stored bytes, taken another way."""
        other = File.__new__(File)
        other.path, other.stamp, other.held, other.known_digest = self.path, self.stamp, self.held, self.known_digest
        other.form = form
        return other


class Spool(File):
    """A large output, deleted with its last reference."""

    __slots__ = ()

    def __del__(self) -> None:
        with contextlib.suppress(OSError):
            os.unlink(self.path)


Data = bytes | File


def hand_made(path: str | os.PathLike[str], label: str = "") -> File:
    """A file that a person saved. Raises CaseError if it cannot be read, or no solution would read it as text."""
    try:
        file = File(path, Form.HAND_MADE)
    except OSError as error:
        raise CaseError(f"{label or path}: {error.strerror}") from None
    if next(stored_chunks(file), b"").startswith(UTF_16_MARKS):
        raise CaseError(f"{label or path}: is saved as UTF-16; save it as UTF-8")
    return file


def as_hand_made(data: bytes) -> bytes:
    """What to store, so that reading it as a hand-made file gives `data` back."""
    if _is_binary(data[:CHUNK]):
        return data
    escaped = data.replace(b"\r\n", b"\r\r\n")
    return codecs.BOM_UTF8 + escaped if data.startswith((codecs.BOM_UTF8, *UTF_16_MARKS)) else escaped


def form_of(data: Data) -> Form:
    """Bytes in memory are always raw."""
    return Form.RAW if isinstance(data, bytes) else data.form


def _is_binary(first_chunk: bytes) -> bool:
    return b"\0" in first_chunk


def stored_chunks(data: Data) -> Iterator[bytes]:
    """The bytes as stored, whatever the file's form."""
    if isinstance(data, File) and data.held is None:
        return _disk_chunks(data)
    held = data if isinstance(data, bytes) else data.held or b""
    return (held[start : start + CHUNK] for start in range(0, len(held), CHUNK))


def _disk_chunks(file: File) -> Iterator[bytes]:
    with open(file.path, "rb", buffering=0) as stream:
        stamp = stamp_of(os.fstat(stream.fileno()))
        if stamp != file.stamp and file.known_digest == hash_of(iter(lambda: stream.read(CHUNK), b"")):
            file.stamp = stamp  # it was only touched, or saved again as it was
            stream.seek(0)
        while True:
            chunk = stream.read(CHUNK)
            if stamp_of(os.fstat(stream.fileno())) != file.stamp:
                raise JudgeError(f"{file.path} was changed while it was in use; run the command again")
            if not chunk:
                return
            yield chunk


def chunks(data: Data) -> Iterator[bytes]:
    """The bytes as a program gets them."""
    stream, form = stored_chunks(data), form_of(data)
    if form is Form.RAW:
        return stream
    first = next(stream, b"")
    if _is_binary(first):
        return chain([first], stream)
    stream = lines.with_unix_line_ends(chain([first.removeprefix(codecs.BOM_UTF8)], stream))
    if form is Form.TIDIED:
        return chain(lines.without_final_newlines(lines.trimmed(stream)), [b"\n"])
    return stream


def read(data: Data) -> bytes:
    """All the bytes, as a program gets them."""
    return data if isinstance(data, bytes) else b"".join(chunks(data))


def size(data: Data) -> int:
    """The number of bytes as stored."""
    return len(data) if isinstance(data, bytes) else data.stamp[0]


def write(data: Data, descriptor: int) -> None:
    """Write the bytes, as a program gets them, to an open file."""
    for chunk in chunks(data):
        while chunk:
            chunk = chunk[os.write(descriptor, chunk) :]


def save(data: Data, path: str | os.PathLike[str], mode: int = 0o666) -> None:
    """Write a new file. Raises FileExistsError rather than replace one."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        write(data, descriptor)
    finally:
        os.close(descriptor)


def hash_of(stream: Iterable[bytes]) -> str:
    """A name for these bytes, however they are cut into chunks."""
    state = hashlib.sha256()
    for chunk in stream:
        state.update(chunk)
    return state.hexdigest()[:32]


def digest(data: Data) -> str:
    """Names the bytes as stored. A file's is worked out once."""
    if isinstance(data, bytes):
        return hash_of([data])
    data.known_digest = data.known_digest or hash_of(stored_chunks(data))
    return data.known_digest


def identity(data: Data) -> tuple[str, str]:
    """Names the stored bytes and the way that they are taken, for use in a `key`."""
    return digest(data), form_of(data).value


def fingerprint(data: Data) -> str:
    """Names the bytes as a program gets them, however the file was saved."""
    return hash_of(chunks(data))


def key(*parts: object) -> str:
    """Names plain values: numbers, strings and tuples of them."""
    return hash_of([ascii(parts).encode()])


def as_text(raw: bytes) -> str:
    """Bytes that are not UTF-8 are spelled out."""
    return raw.decode(errors="backslashreplace")


def head(data: Data, limit: int) -> bytes:
    """The first `limit` bytes, as a program gets them."""
    start = b""
    for chunk in chunks(data):
        start += chunk
        if len(start) >= limit:
            break
    return start[:limit]


EXCERPT_BYTES = 600


def excerpt(data: Data, limit: int = EXCERPT_BYTES) -> str:
    """The start, for people to read. It says so when it is cut short."""
    start = head(data, limit + 1)
    if len(start) > limit:
        return f"{as_text(start[:limit])}\n[cut short: {size(data):,} bytes in all]"
    return as_text(start)
