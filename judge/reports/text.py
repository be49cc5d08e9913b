"""Making anyone's text safe to show, and the wording that formats share."""

import re
from collections.abc import Iterable, Iterator

from judge.model.result import CaseResult, Result, Verdict
from judge.model.units import counted, size_text, time_text

# Controls, marks that reorder text, and what XML and UTF-8 cannot hold.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_COLOURS = {Verdict.AC: 32, Verdict.WA: 31, Verdict.RE: 31, Verdict.JE: 35, Verdict.SKIP: 2}
_YELLOW = 33


def block(text: str) -> str:
    """Lines and tabs stay; any other control character is spelled out."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1].replace(r"\udc", r"\x"), text.replace("\r\n", "\n"))


def line(text: str) -> str:
    """As `block`, with newlines and tabs spelled out too."""
    return block(text).replace("\n", "\\n").replace("\t", "\\t")


def first_line(text: str, width: int = 100) -> str:
    """The start of a message, marked if there is more."""
    first, _, rest = text.partition("\n")
    return line(first[:width]) + (" ..." if rest or len(first) > width else "")


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    """As UTF-8."""
    return (piece.encode(errors="backslashreplace") for piece in pieces)


def coloured(verdict: Verdict, colour: bool, width: int = 0) -> str:
    """A verdict for a terminal, padded to `width`."""
    padding = " " * (width - len(verdict))
    return f"\x1b[{_COLOURS.get(verdict, _YELLOW)}m{verdict}\x1b[0m{padding}" if colour else verdict + padding


def number(value: float) -> str:
    """With up to two decimals."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def score_text(score: float | None) -> str:
    """A score short of 100 is never rounded up to it. After a JE there is none."""
    if score is None:
        return "?"
    return "99.99" if 99.99 < score < 100 else number(score)


def limits_text(result: Result) -> str:
    """The limits that a result was measured under."""
    sandbox = "" if result.sandbox else ", no sandbox"
    return f"{time_text(result.limits.time_s)}, {size_text(result.limits.memory)}{sandbox}"


def summary(result: Result) -> str:
    """How many cases it passed, and its score."""
    if not result.cases:
        return "not run"
    return f"{result.passed:,} of {counted(len(result.cases), 'case')} passed, score {score_text(result.score)}"


def section(title: str, body: str) -> str:
    """An excerpt under its title, with a bar before each line."""
    if not body:
        return f"  {title}:\n    (empty)\n"
    rows = block(body).removesuffix("\n").split("\n")
    return f"  {title}:\n" + "".join(f"    | {row}".rstrip() + "\n" for row in rows)


def explanation(case: CaseResult) -> str:
    """Why a case failed, with the excerpts that show it."""
    pieces = [f"  {row}\n" for row in block(f"{case.description}\n{case.message}".strip()).splitlines()]
    if evidence := case.evidence:
        pieces.append(section("test" if evidence.is_of_a_test else "input", evidence.input))
        if evidence.is_of_a_test:
            pieces += [section("printed", evidence.output)] if evidence.output else []
        elif case.verdict in (Verdict.WA, Verdict.AC) and (evidence.answer or evidence.output):
            pieces += [section("answer", evidence.answer), section("output", evidence.output)]
        if evidence.stderr:
            pieces.append(section("stderr", evidence.stderr))
    return "".join(pieces)
