"""Comparing and searching streams of chunks without holding them."""

from collections.abc import Iterable, Iterator

WHITESPACE = b" \t\n\r\v\f"
_TO_SPACES = bytes.maketrans(WHITESPACE, b" " * len(WHITESPACE))
_TO_SHAPE = bytes(32 if byte in WHITESPACE else ord("x") for byte in range(256))
_TO_SPACING = bytes(byte if byte in WHITESPACE else ord("x") for byte in range(256))


def first_difference(left: Iterable[bytes], right: Iterable[bytes]) -> int | None:
    """The offset of the first byte at which they differ, or at which only one ends."""
    lefts, rights = filter(None, left), filter(None, right)
    a = b = b""
    offset = 0
    while True:
        a, b = a or next(lefts, b""), b or next(rights, b"")
        if not (a and b):
            return offset if a or b else None
        common = min(len(a), len(b))
        if not (b.startswith(a) or a.startswith(b)):
            low, high = 0, common
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if a[low:middle] == b[low:middle] else (low, middle)
            return offset + low
        a, b, offset = a[common:], b[common:], offset + common


def _squeezed(stream: Iterable[bytes], table: bytes, mark: bytes, after_mark: bool) -> Iterator[bytes]:
    """The translated stream, with each run of `mark` cut to one."""
    for chunk in stream:
        chunk = chunk.translate(table)
        # Both several times faster than `in` and `replace` on a pair of bytes.
        while chunk.rfind(mark * 2) >= 0:
            chunk = mark.join(chunk.split(mark * 2))
        if after_mark:
            chunk = chunk.removeprefix(mark)
        if chunk:
            after_mark = chunk.endswith(mark)
            yield chunk


def spaced_tokens(stream: Iterable[bytes], ignore_case: bool = False) -> Iterator[bytes]:
    """Every token, followed by one space. Far faster than splitting."""
    last = b" "
    for last in _squeezed(stream, _TO_SPACES.lower() if ignore_case else _TO_SPACES, b" ", after_mark=True):
        yield last
    if not last.endswith(b" "):
        yield b" "


def spacing(stream: Iterable[bytes]) -> Iterator[bytes]:
    """The whitespace as it is, with an x for each token."""
    return _squeezed(stream, _TO_SPACING, b"x", after_mark=False)


def token_batches(stream: Iterable[bytes]) -> Iterator[list[bytes]]:
    """The tokens, a list per chunk. One that chunks cut in two is joined."""
    unfinished: list[bytes] = []
    for chunk in filter(None, stream):
        tokens = chunk.split()
        if tokens == [chunk]:
            unfinished.append(chunk)
            continue
        if unfinished:
            if chunk[:1].isspace():
                tokens.insert(0, b"".join(unfinished))
            else:
                tokens[0] = b"".join([*unfinished, tokens[0]])
        unfinished = [] if chunk[-1:].isspace() else [tokens.pop()]
        if tokens:
            yield tokens
    if unfinished:
        yield [b"".join(unfinished)]


def window(stream: Iterable[bytes], start: int, end: int) -> Iterator[bytes]:
    """The bytes from offset `start` up to `end`."""
    for chunk in stream:
        if end <= 0:
            return
        if start < len(chunk):
            yield chunk[max(start, 0) : end]
        start, end = start - len(chunk), end - len(chunk)


def token_starts(chunk: bytes, previous: bytes) -> bytes:
    """The chunk in a form where ` x` is found at the offset of each token that starts in it."""
    return (previous[-1:] + chunk).translate(_TO_SHAPE)


def offset_of_token(stream: Iterable[bytes], index: int) -> int | None:
    """Where the token of this index starts; None if there are not so many."""
    offset, previous = 0, b" "
    for chunk in filter(None, stream):
        shape = token_starts(chunk, previous)
        if (count := shape.count(b" x")) > index:
            return offset + len(shape) - len(shape.split(b" x", index + 1)[-1]) - 2
        index, offset, previous = index - count, offset + len(chunk), chunk
    return None


def line_and_token(stream: Iterable[bytes], offset: int) -> tuple[int, int]:
    """The line that holds this offset, and the tokens that start before it on that line; lines count from 1."""
    line, tokens, previous = 1, 0, b" "
    for chunk in filter(None, window(stream, 0, offset)):
        if b"\n" in chunk:
            line, tokens, previous = line + chunk.count(b"\n"), 0, b" "
            chunk = chunk.rpartition(b"\n")[2]
        tokens += token_starts(chunk, previous).count(b" x")
        previous = chunk or previous
    return line, tokens
