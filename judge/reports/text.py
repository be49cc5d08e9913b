"""Making anyone's text safe to show, and the wording that formats share."""

import re
from collections.abc import Iterator

from judge.model import CaseResult, Result, Verdict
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
    return block(text).replace("\n", "\\n").replace("\t", "\\t")


def first_line(text: str, width: int = 100) -> str:
    first, _, rest = text.partition("\n")
    return line(first[:width]) + (" ..." if rest or len(first) > width else "")


def coloured(verdict: Verdict, colour: bool, width: int = 0) -> str:
    padding = " " * (width - len(verdict))
    return f"\x1b[{_COLOURS.get(verdict, _YELLOW)}m{verdict}\x1b[0m{padding}" if colour else verdict + padding


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def score_text(result: Result) -> str:
    if result.judge_failed:
        return "?"
    return "99.99" if 99.99 < result.score < 100 else number(result.score)


def limits_text(result: Result) -> str:
    sandbox = "" if result.sandbox else ", no sandbox"
    return f"{time_text(result.limits.time_s)}, {size_text(result.limits.memory)}{sandbox}"


def summary(result: Result) -> str:
    if not result.cases:
        return "not run"
    return f"{result.passed:,} of {counted(len(result.cases), 'case')} passed, score {score_text(result)}"


def section(title: str, body: str) -> Iterator[str]:
    yield f"  {title}:\n"
    yield from (f"    | {row}".rstrip() + "\n" for row in block(body).removesuffix("\n").split("\n") if body)
    yield "" if body else "    (empty)\n"


def explanation(case: CaseResult) -> str:
    """Why a case failed, with the excerpts that show it."""
    pieces = [f"  {row}\n" for row in block(case.message).splitlines()]
    if evidence := case.evidence:
        pieces += section("input", evidence.input)
        if case.verdict in (Verdict.WA, Verdict.AC) and (evidence.answer or evidence.output):
            pieces += [*section("answer", evidence.answer), *section("output", evidence.output)]
        if evidence.stderr:
            pieces += section("stderr", evidence.stderr)
        if case.verdict is Verdict.RE:
            pieces += [f"  Hint: {hint}.\n" for sign, hint in _HINTS if re.search(sign, evidence.stderr)]
    return "".join(pieces)


_HINTS = (
    (
        r"ModuleNotFoundError|Cannot find module",
        "a solution sees only its own files, the problem's library and its interpreter's packages;"
        " to grade a program of several files, give their folder",
    ),
    (
        r"Operation not permitted|Permission denied|Function not implemented|EACCES|EPERM",
        "a solution may not open other files, write files, start processes or use the network",
    ),
)
