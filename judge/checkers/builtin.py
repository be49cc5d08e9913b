"""The built-in checkers: tokens (with or without a tolerance), lines and exact."""

from collections.abc import Callable, Iterable, Iterator

from judge.checkers import streams
from judge.files import content
from judge.files.content import Data
from judge.model import Comparison, Judgement

ACCEPTED = Judgement(True)
SHOWN = 60
Source = Callable[[], Iterator[bytes]]


def compare(output: Data, answer: Data, rule: Comparison) -> Judgement:
    if streams.first_difference(content.raw_chunks(output), content.raw_chunks(answer)) is None:
        return ACCEPTED
    difference = {"tokens": _tokens, "lines": _lines, "exact": _exact}[rule.unit](output, answer, rule)
    return Judgement(False, difference) if difference else ACCEPTED


def _tokens(output: Data, answer: Data, rule: Comparison) -> str:
    def got() -> Iterator[bytes]:
        return content.unmarked_chunks(output)

    def wanted() -> Iterator[bytes]:
        return content.unmarked_chunks(answer)

    if rule.absolute is not None or rule.relative is not None:
        from judge.checkers import numbers

        index = numbers.first_mismatch(got(), wanted(), rule)
    else:
        index = streams.first_difference(*(streams.spaced_tokens(side(), rule.ignore_case) for side in (got, wanted)))
        if index is not None:
            index = _count(streams.spaced_tokens(got()), b" ", index)
    if index is not None:
        return _token_difference(got, wanted, index)
    if rule.same_spacing:
        at = streams.first_difference(streams.spacing(got()), streams.spacing(wanted()))
        if at is not None:
            line = 1 + _count(streams.spacing(got()), b"\n", at)
            return f"line {line}: the tokens are right, but the whitespace differs"
    return ""


def _count(stream: Iterable[bytes], byte: bytes, before: int) -> int:
    return sum(chunk.count(byte) for chunk in streams.window(stream, 0, before))


def _token_difference(got: Source, wanted: Source, index: int) -> str:
    got_at, wanted_at = streams.offset_of_token(got(), index), streams.offset_of_token(wanted(), index)
    skip = 0
    if got_at is not None and wanted_at is not None:
        rests = streams.window(got(), got_at, 1 << 62), streams.window(wanted(), wanted_at, 1 << 62)
        skip = max(0, (streams.first_difference(*rests) or 0) - SHOWN + 10)

    def token(source: Source, at: int | None) -> str:
        if at is None:
            return "the end of the output" if index else "no output"
        nearby = b"".join(streams.window(source(), at + skip, at + skip + SHOWN + 1))
        return _quoted(nearby.split()[0], cut_before=skip > 0)

    line, before = streams.line_and_token(*((got(), got_at) if got_at is not None else (wanted(), wanted_at or 0)))
    return f"line {line}, token {before + 1}: expected {token(wanted, wanted_at)}, got {token(got, got_at)}"


def _lines(output: Data, answer: Data, _: Comparison) -> str:
    def trimmed(data: Data) -> Source:
        return lambda: content.without_final_newlines(content.trimmed_lines(content.chunks(data)))

    return _byte_difference(trimmed(output), trimmed(answer), line_ends=False)


def _exact(output: Data, answer: Data, _: Comparison) -> str:
    def got() -> Iterator[bytes]:
        return content.chunks(output)

    difference = _byte_difference(got, lambda: content.chunks(answer), line_ends=True)
    others = map(content.chunks, content.other_readings(answer) if difference else ())
    return "" if any(streams.first_difference(got(), other) is None for other in others) else difference


def _byte_difference(got: Source, wanted: Source, line_ends: bool) -> str:
    at = streams.first_difference(got(), wanted())
    if at is None:
        return ""
    line = 1 + _count(got(), b"\n", at)
    start = max(0, at - SHOWN // 2)
    sides = [b"".join(streams.window(side(), start, at + SHOWN + 2)) for side in (wanted, got)]
    here = at - start
    if not line_ends and {side[here : here + 1] for side in sides} == {b"", b"\n"}:  # one has a further line
        line, here = line + 1, here + 1
    begin = max(side.rfind(b"\n", 0, here) + 1 for side in sides)

    def shown(side: bytes) -> str:
        text, newline, _ = side[begin:].partition(b"\n")
        if not (text or newline):
            return "the end of the output"
        return _quoted(text + (newline if line_ends else b""), cut_before=begin == 0 and start > 0)

    return f"line {line}: expected {shown(sides[0])}, got {shown(sides[1])}"


def _quoted(text: bytes, cut_before: bool) -> str:
    shown = repr(text[:SHOWN].decode(errors="replace"))
    return f"{'...' if cut_before else ''}{shown}{'...' if len(text) > SHOWN else ''}"
