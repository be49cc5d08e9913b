"""The built-in checkers: tokens (with or without a tolerance), lines and exact."""

import functools
import itertools
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from judge.checkers import chunks, numbers
from judge.files import content, lines
from judge.files.content import Data
from judge.model.checking import Comparison, Judgement

ACCEPTED = Judgement(accepted=True)
SHOWN = 60
_Source = Callable[[], Iterator[bytes]]
"""Gives one side afresh: finding a difference and locating it are separate passes."""


def compare(output: Data, answer: Data, rule: Comparison) -> Judgement:
    """Accept the output, or say where it first differs. Neither side is held in memory."""
    got, wanted = functools.partial(content.chunks, output), functools.partial(content.chunks, answer)
    if chunks.first_difference(got(), wanted()) is None:
        return ACCEPTED
    if rule.unit == "tokens":
        difference = _tokens(got, wanted, rule)
    elif rule.unit == "lines":
        difference = _byte_difference(_trimmed(got), _trimmed(wanted), line_ends=False)
    else:
        difference = _byte_difference(got, wanted, line_ends=True)
    return Judgement(accepted=False, message=difference) if difference else ACCEPTED


def _trimmed(side: _Source) -> _Source:
    return lambda: lines.without_final_newlines(lines.trimmed(side()))


def _tokens(got: _Source, wanted: _Source, rule: Comparison) -> str:
    if rule.has_tolerance:
        index = numbers.first_mismatch(got(), wanted(), rule)
    else:
        at = chunks.first_difference(*(chunks.spaced_tokens(side(), rule.ignore_case) for side in (got, wanted)))
        index = None if at is None else _count(chunks.spaced_tokens(got()), b" ", at)
    if index is not None:
        return _token_difference(got, wanted, index)
    if rule.same_spacing:
        at = chunks.first_difference(chunks.spacing(got()), chunks.spacing(wanted()))
        if at is not None:
            line = 1 + _count(chunks.spacing(got()), b"\n", at)
            return f"line {line}: the tokens are right, but the whitespace differs"
    return ""


def _count(stream: Iterable[bytes], byte: bytes, before: int) -> int:
    return sum(chunk.count(byte) for chunk in chunks.window(stream, 0, before))


def _token_difference(got: _Source, wanted: _Source, index: int) -> str:
    got_at, wanted_at = chunks.offset_of_token(got(), index), chunks.offset_of_token(wanted(), index)
    skip = 0  # of a long token, only the part around the difference is shown
    if got_at is not None and wanted_at is not None:
        rests = chunks.window(got(), got_at, sys.maxsize), chunks.window(wanted(), wanted_at, sys.maxsize)
        skip = max(0, (chunks.first_difference(*rests) or 0) - SHOWN + 10)

    def token(side: _Source, at: int | None) -> bytes | None:
        return None if at is None else b"".join(chunks.window(side(), at + skip, at + skip + SHOWN + 1)).split()[0]

    if got_at is not None:
        line, before = chunks.line_and_token(got(), got_at)
    else:
        line, before = chunks.line_and_token(wanted(), wanted_at or 0)
    nothing = "the end of the output" if index else "no output"
    contrast = _contrast(token(wanted, wanted_at), token(got, got_at), nothing, cut_before=skip > 0)
    return f"line {line}, token {before + 1}: {contrast}"


def _byte_difference(got: _Source, wanted: _Source, line_ends: bool) -> str:
    at = chunks.first_difference(got(), wanted())
    if at is None:
        return ""
    line = 1 + _count(got(), b"\n", at)
    start = max(0, at - SHOWN // 2)
    sides = [b"".join(chunks.window(side(), start, at + SHOWN + 2)) for side in (wanted, got)]
    here = at - start
    if not line_ends and {side[here : here + 1] for side in sides} == {b"", b"\n"}:  # one has a further line
        line, here = line + 1, here + 1
    begin = max(side.rfind(b"\n", 0, here) + 1 for side in sides)

    def its_line(side: bytes) -> bytes | None:
        text, newline, _ = side[begin:].partition(b"\n")
        if not (text or newline):
            return None
        return text + newline if line_ends else text

    cut_before = begin == 0 and start > 0
    return f"line {line}: {_contrast(its_line(sides[0]), its_line(sides[1]), 'the end of the output', cut_before)}"


def _contrast(wanted: bytes | None, got: bytes | None, nothing: str, cut_before: bool) -> str:
    """None is a side that has ended."""

    def quoted(text: bytes | None) -> str:
        if text is None:
            return nothing
        shown = repr(text[:SHOWN].decode(errors="replace"))
        return f"{'...' if cut_before else ''}{shown}{'...' if len(text) > SHOWN else ''}"

    spelt = _spelt_out(wanted.decode(errors="replace"), got.decode(errors="replace")) if wanted and got else ""
    return f"expected {quoted(wanted)}, got {quoted(got)}{spelt}"


def _spelt_out(wanted: str, got: str) -> str:
    """The first characters that differ, by name, unless both are ASCII: others can look just alike."""
    if unicodedata.normalize("NFC", wanted) == unicodedata.normalize("NFC", got) and wanted != got:
        return "; they look alike, but one writes an accent as a combining character (another Unicode normalization)"
    for expected, found in itertools.zip_longest(wanted, got, fillvalue=""):
        if expected != found:
            if (expected + found).isascii():
                return ""
            if found == "\N{REPLACEMENT CHARACTER}":
                return "; the output is not UTF-8"
            return f"; {_named(found)} stands for {_named(expected)}"
    return ""


def _named(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip() if character else "nothing"
