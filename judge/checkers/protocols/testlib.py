"""The protocol of checkers made with testlib."""

import re
from pathlib import Path

from judge.checkers.protocols.base import Breach, CheckerProtocol, as_share
from judge.files import content, storage
from judge.files.content import Data
from judge.model.checking import Judgement
from judge.model.run import Run

ACCEPTS, GIVES_POINTS, REJECTS = 0, 7, (1, 2, 4, 8)
PARTIAL_BASES = (0, 50)
"""`_pc(n)` exits with n plus one of these, which collides with the other codes."""
_PERCENTAGE = rb"partially correct \((\d{1,3})\)"
_REFUSAL = rb"(?m)^(?:wrong answer|wrong output format|unexpected eof|FAIL)\b"
_CRASH = r"(?m)^(Traceback \(most recent call last\)|Exception in thread |Node\.js v\d)"
"""An interpreter that meets an uncaught exception exits with 1 too."""
_AS_ICPC = r"""awk -v code=$? -v file="$3/score_multiplier.txt" '
    function lower(share) { if (least == "" || share < least) least = share }
    match($0, /partially correct \([0-9]+\)/) {
        n = substr($0, RSTART + 19) + 0
        if (code == 0 || code == n || code == n + 50) lower(n / 100)
    }
    code == 7 && match($0, /points [0-9.]/) { lower(substr($0, RSTART + 7) + 0) }
    code != 0 && /^(wrong answer|wrong output format|unexpected eof|FAIL)/ { refused = 1 }
    END {
        if (least == "" || refused) exit code == 0 ? 42 : code ~ /^[1248]$/ ? 43 : 1
        if (least == 0) exit 43
        print least > file
        exit 42
    }' "$3/judgemessage.txt"
status=$?"""


class Testlib(CheckerProtocol):
    """Everything is a file, and the verdict is the exit code together with a line on stderr."""

    hands_on = True

    def arguments(self, desk: str) -> tuple[str, ...]:
        """INPUT OUTPUT ANSWER"""
        return f"{desk}/input", f"{desk}/output", f"{desk}/answer"

    def present(self, output: Data, desk: str) -> Data:
        """As a file."""
        storage.write_file(Path(desk, "output"), output)
        return b""

    def judgement(self, run: Run, desk: str) -> Judgement | None:
        """The verdict's line may stand anywhere in stderr.

        A checker may quote the output, which can forge such a line. So the line must agree with the exit code,
        and of several the least generous counts.
        """
        said, message = content.read(run.whole_stderr), run.stderr.strip()
        is_refused = run.status != ACCEPTS and re.search(_REFUSAL, said)
        shares = [] if is_refused else _shares(said, run.status)
        if shares:
            return Judgement(accepted=min(shares) > 0, message=message, score=min(shares))
        if run.status == ACCEPTS:
            return Judgement(accepted=True, message=message)
        if run.status == GIVES_POINTS:
            raise Breach(f"{run.ending}, but printed no line such as: points 0.5")
        if run.status in REJECTS and (is_refused or not re.search(_CRASH, message)):
            return Judgement(accepted=False, message=message or "rejected by the checker")
        return None

    def as_icpc(self, command: str, args: str, *, interactive: bool) -> str:
        """awk reads its message as `judgement` does."""
        save_output = "" if interactive else 'cat > "$3/output"\n'
        return f'{save_output}{command} "$1" "$3/output" "$2" {args} 2> "$3/judgemessage.txt"\n{_AS_ICPC}'


def _shares(said: bytes, status: int) -> list[float]:
    """The partial scores that stderr gives and the exit code bears out."""
    shares = [
        as_share(str(percentage / 100))
        for percentage in map(int, re.findall(_PERCENTAGE, said))
        if status == ACCEPTS or status - percentage in PARTIAL_BASES
    ]
    if status == GIVES_POINTS:
        given = re.findall(rb"(?m)^points (\S+)", said) or re.findall(rb"points ([-+.\d]\S*)", said)
        shares += [as_share(content.as_text(points)) for points in given]
    return shares


PROTOCOL = Testlib()
