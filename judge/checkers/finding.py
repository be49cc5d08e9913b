"""`checker: {find: REGEX}`. The pattern runs in a process of its own, since only that can be stopped."""

from msgspec.structs import replace

from judge.errors import Hang, JudgeError
from judge.execution import policies
from judge.execution.trusted import run_own
from judge.execution.worker import Worker
from judge.files import content
from judge.files.content import Data
from judge.languages.python import PYTHON
from judge.model.program import Program
from judge.model.run import Invocation, Limits

MOST_SECONDS = 5.0
_SOURCE = b"""import re, sys
text = sys.stdin.buffer.read().decode(errors="surrogateescape").replace("\\r\\n", "\\n")
for match in re.finditer(sys.argv[1], text, re.MULTILINE):
    found = " ".join(filter(None, match.groups() or [match[0]]))
    if found:
        sys.stdout.buffer.write(found.encode(errors="surrogateescape") + b"\\n")
"""
_FINDER = Program.of({"find.py": _SOURCE}, name="find", language=PYTHON, entry="find.py")


def captures(worker: Worker, pattern: str, output: Data, answer: Data, limits: Limits) -> tuple[Data, Data]:
    """What the pattern's groups capture in each, or its matches if it has none: a line per match.

    Raises JudgeError if it takes too long, or finds nothing in an answer that says something.
    """
    limits = replace(limits, time_s=min(limits.time_s, MOST_SECONDS))

    def found_in(text: Data) -> Data:
        invocation = Invocation(stdin=text, args=(pattern,))
        try:
            return run_own(worker, "pattern of", _FINDER, invocation, policy=policies.for_own(limits)).stdout
        except Hang:
            raise Hang(f"the pattern {pattern} took more than {limits.time_s:g} s; make it simpler") from None

    wanted = found_in(answer)
    if not content.size(wanted) and content.head(answer, content.CHUNK).strip():
        raise JudgeError(f"the pattern {pattern} finds nothing in the answer, so there is nothing to compare")
    return found_in(output), wanted
