"""Bytes that may be too large to hold: inputs, answers and outputs, read in chunks."""

from __future__ import annotations

import codecs
import contextlib
import os
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain

from judge.errors import InputError

CHUNK = 1 << 16
BLANKS = b" \t\r"


class Reading(StrEnum):
    """How a file's bytes are taken. All but RAW are for hand-made files, and drop what editors add."""

    RAW = "raw"
    TIDY = "tidy"
    """With no byte-order mark, carriage returns or blanks at line ends, and with a last newline."""
    KEEPING_BLANKS = "keeping blanks"
    WITHOUT_EMPTY_END = "without empty lines at the end"


class File:
    """Bytes on disk."""

    __slots__ = ("known_digest", "path", "reading")

    def __init__(self, path: str | os.PathLike[str], reading: Reading = Reading.RAW) -> None:
        self.path = os.fspath(path)
        self.reading = reading
        self.known_digest = ""


class Spool(File):
    """A large output, deleted with its last reference."""

    __slots__ = ()

    def __del__(self) -> None:
        with contextlib.suppress(OSError):
            os.unlink(self.path)


Data = bytes | File


def reading_of(data: Data) -> Reading:
    return Reading.RAW if isinstance(data, bytes) else data.reading


def raw_chunks(data: Data) -> Iterator[bytes]:
    if isinstance(data, bytes):
        yield from (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))
        return
    descriptor = os.open(data.path, os.O_RDONLY)
    try:
        while chunk := os.read(descriptor, CHUNK):
            yield chunk
    finally:
        os.close(descriptor)


def unmarked_chunks(data: Data) -> Iterator[bytes]:
    """The bytes, less the byte-order mark of a hand-made file."""
    stream = raw_chunks(data)
    if reading_of(data) is not Reading.RAW:
        yield next(stream, b"").removeprefix(codecs.BOM_UTF8)
    yield from stream


def chunks(data: Data) -> Iterator[bytes]:
    """The bytes, under the file's reading."""
    stream, reading = unmarked_chunks(data), reading_of(data)
    if reading is Reading.RAW:
        return stream
    first = next(stream)
    stream = chain([first], stream)
    if b"\0" in first:  # not text
        return stream
    if b"\n" not in first and b"\r" in first[:-1]:  # lines end as on an old Mac
        stream = (chunk.replace(b"\r", b"\n") for chunk in stream)
    stream = trimmed_lines(stream, b"\r" if reading is Reading.KEEPING_BLANKS else BLANKS)
    return chain(without_final_newlines(stream), [b"\n"]) if reading is Reading.WITHOUT_EMPTY_END else stream


def trimmed_lines(stream: Iterable[bytes], blanks: bytes = BLANKS) -> Iterator[bytes]:
    """Every line with no blanks at its end, and with a newline."""
    undecided: list[bytes] = []  # blanks that count only if more text follows on their line
    line_open = False
    for chunk in stream:
        body = chunk.rstrip(blanks)
        if body:
            if not body.lstrip(blanks).startswith(b"\n"):
                yield from undecided
            undecided.clear()
            line_open = not body.endswith(b"\n")
            yield _trim(body, blanks)
        if len(body) < len(chunk):
            undecided.append(chunk[len(body) :])
    if line_open:
        yield b"\n"


def without_final_newlines(stream: Iterable[bytes]) -> Iterator[bytes]:
    owed = 0
    for chunk in stream:
        if body := chunk.rstrip(b"\n"):
            while owed:
                yield b"\n" * min(owed, 1 << 16)
                owed -= min(owed, 1 << 16)
            yield body
        owed += len(chunk) - len(body)


def _trim(body: bytes, blanks: bytes) -> bytes:
    # Looking for one byte is many times faster than looking for two.
    if any(blank in body and b"%c\n" % blank in body for blank in blanks):
        return b"\n".join([line.rstrip(blanks) for line in body.split(b"\n")])
    return body


def hand_made(path: str | os.PathLike[str], label: str = "") -> File:
    """A file that a person saved. Refuses one whose bytes no solution would read as text."""
    file = File(path, Reading.TIDY)
    try:
        first = next(raw_chunks(file), b"")
    except OSError as error:
        raise InputError(f"{label or path}: {error.strerror}") from None
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(f"{label or path}: is saved as UTF-16; save it as UTF-8")
    return file


def other_readings(data: Data) -> Iterator[File]:
    """Blanks at the ends of lines, and empty lines at the end, are mostly accidents but can be the point of a case."""
    if isinstance(data, File) and data.reading is Reading.TIDY:
        length = sum(map(len, chunks(data)))
        others = (File(data.path, reading) for reading in (Reading.KEEPING_BLANKS, Reading.WITHOUT_EMPTY_END))
        yield from (other for other in others if length and sum(map(len, chunks(other))) != length)


def read(data: Data) -> bytes:
    return data if isinstance(data, bytes) else b"".join(chunks(data))


def size(data: Data) -> int:
    return len(data) if isinstance(data, bytes) else os.stat(data.path).st_size


def write(data: Data, descriptor: int) -> None:
    for chunk in chunks(data):
        while chunk:
            chunk = chunk[os.write(descriptor, chunk) :]


def save(data: Data, path: str | os.PathLike[str], mode: int = 0o666) -> None:
    """Write a new file."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        write(data, descriptor)
    finally:
        os.close(descriptor)


def hash_of(stream: Iterable[bytes]) -> str:
    import hashlib

    state = hashlib.sha256()
    for chunk in stream:
        state.update(chunk)
    return state.hexdigest()[:32]


def digest(data: Data) -> str:
    """Names the bytes as stored."""
    if isinstance(data, bytes):
        return hash_of([data])
    data.known_digest = data.known_digest or hash_of(raw_chunks(data))
    return data.known_digest


def fingerprint(data: Data) -> str:
    """Names the bytes as a program gets them, however the file was saved."""
    return hash_of(chunks(data))


def key(*parts: object) -> str:
    """Names plain values: numbers, strings and tuples of them."""
    return hash_of([ascii(parts).encode()])


def as_text(raw: bytes) -> str:
    return raw.decode(errors="backslashreplace")


def excerpt(data: Data, limit: int = 600) -> str:
    """The start, for people to read; it says so when cut short."""
    start = b""
    for chunk in chunks(data):
        start += chunk
        if len(start) > limit:
            return f"{as_text(start[:limit])}\n[cut short: {size(data):,} bytes in all]"
    return as_text(start)


def is_cut_short(shown: str) -> bool:
    return shown.endswith(" bytes in all]")
