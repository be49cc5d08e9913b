"""The protocol of ICPC problem packages."""

import os

from judge.checkers.protocols.base import NEXT_PASS, Breach, CheckerProtocol, as_number, as_share
from judge.files import content
from judge.files.content import Data, File
from judge.model.checking import Judgement
from judge.model.run import Run

ACCEPTS, REJECTS = 42, 43
MESSAGE_BYTES = 2000


class Icpc(CheckerProtocol):
    """The output comes on stdin, and all but the verdict goes in the feedback folder."""

    def arguments(self, desk: str) -> tuple[str, ...]:
        """INPUT ANSWER FEEDBACK_DIR/"""
        return f"{desk}/input", f"{desk}/answer", f"{desk}/feedback/"

    def present(self, output: Data, desk: str) -> Data:
        """On stdin."""
        return output

    def judgement(self, run: Run, desk: str) -> Judgement | None:
        """By the exit code, with a message and a score from the feedback folder."""
        if run.status in (0, 1) and not run.stderr:
            raise Breach(f"{run.ending}; under the icpc protocol it must exit with 42 (accepted) or 43 (rejected)")
        if run.status not in (ACCEPTS, REJECTS):
            return None
        written = os.listdir(f"{desk}/feedback")

        def feedback(name: str) -> str:
            return content.excerpt(File(f"{desk}/feedback/{name}"), MESSAGE_BYTES).strip() if name in written else ""

        message = "\n".join(filter(None, [feedback("judgemessage.txt"), feedback("teammessage.txt")]))
        message = message or run.stderr.strip()
        if run.status == REJECTS:
            if os.path.basename(NEXT_PASS) in written:
                raise Breach("asked for another pass, but rejected this one")
            return Judgement(accepted=False, message=message or "rejected by the checker")
        if "score.txt" in written and "score_multiplier.txt" in written:
            raise Breach("wrote both score.txt and score_multiplier.txt")
        if "score.txt" in written:
            return Judgement(accepted=True, message=message, points=as_number(feedback("score.txt")))
        if "score_multiplier.txt" in written:
            return Judgement(accepted=True, message=message, score=as_share(feedback("score_multiplier.txt")))
        return Judgement(accepted=True, message=message)

    def as_icpc(self, command: str, args: str, *, interactive: bool) -> str:
        """It needs no translation."""
        return f'{command} "$1" "$2" "$3" {args}\nstatus=$?'


PROTOCOL = Icpc()
