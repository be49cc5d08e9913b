"""Changing the ends of lines in a stream of chunks, wherever the chunks happen to be cut."""

from collections.abc import Iterable, Iterator

BLANKS = b" \t\r"
_NEWLINES_AT_ONCE = 1 << 16


def with_unix_line_ends(stream: Iterable[bytes]) -> Iterator[bytes]:
    """CRLF as LF. A carriage return by itself stays."""
    undecided = b""
    for chunk in stream:
        chunk, undecided = undecided + chunk, b""
        if b"\r" in chunk:  # looking for one byte is many times faster than looking for two
            if chunk.endswith(b"\r"):
                chunk, undecided = chunk[:-1], b"\r"
            chunk = chunk.replace(b"\r\n", b"\n")
        yield chunk
    yield undecided


def trimmed(stream: Iterable[bytes]) -> Iterator[bytes]:
    """Every line with no blanks at its end, and with a newline."""
    undecided: list[bytes] = []  # blanks that count only if more text follows on their line
    line_open = False
    for chunk in stream:
        body = chunk.rstrip(BLANKS)
        if body:
            if not body.lstrip(BLANKS).startswith(b"\n"):
                yield from undecided
            undecided.clear()
            line_open = not body.endswith(b"\n")
            yield _trim(body)
        if len(body) < len(chunk):
            undecided.append(chunk[len(body) :])
    if line_open:
        yield b"\n"


def _trim(body: bytes) -> bytes:
    if any(blank in body and b"%c\n" % blank in body for blank in BLANKS):
        return b"\n".join([line.rstrip(BLANKS) for line in body.split(b"\n")])
    return body


def without_final_newlines(stream: Iterable[bytes]) -> Iterator[bytes]:
    """The stream, less all the newlines at its very end."""
    owed = 0
    for chunk in stream:
        if body := chunk.rstrip(b"\n"):
            while owed:
                paid = min(owed, _NEWLINES_AT_ONCE)
                yield b"\n" * paid
                owed -= paid
            yield body
        owed += len(chunk) - len(body)
