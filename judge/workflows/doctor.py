"""What this machine offers, found by trying it."""

import os

from msgspec import Struct

from judge.errors import JudgeError
from judge.execution import policies
from judge.execution.soundness import require_sound
from judge.execution.worker import Worker
from judge.files import content
from judge.languages import conventions_of
from judge.languages.python import PYTHON
from judge.model.program import Language, Program
from judge.model.run import Invocation, Limits

ATTEMPTS = {
    "read other files": "open(target).close()",
    "learn a file's size": "os.stat(target).st_size or os.close(-1)",
    "write files": "open(target, 'a').close()",
    "change a file's mode": "os.chmod(target, 0o600)",
    "open a socket": "socket.socket().close()",
    "start a process": "os.fork() or os._exit(0)",
    "signal another process": "os.kill(os.getppid(), 0)",
}
"""Each raises OSError if it is refused."""
_INTRUDER = b"""
import os, socket, sys
target, *attempts = sys.argv[1:]
for attempt in attempts:
    try:
        eval(attempt)
    except OSError:
        print("refused", flush=True)
    else:
        print("ALLOWED", flush=True)
"""


class Health(Struct, frozen=True, kw_only=True):
    """Of one language: "works", "found", "missing" or "broken", and its tool or what is wrong."""

    language: Language
    state: str
    detail: str


def try_language(worker: Worker, language: Language) -> Health:
    """Build and run a trivial program, if the language has one."""
    try:
        tool = worker.setting.builds.toolchain(language).tool
    except JudgeError as error:
        return Health(language=language, state="missing", detail=str(error))
    try:
        require_sound(worker, language)
    except JudgeError as error:
        return Health(language=language, state="broken", detail=str(error))
    was_tried = conventions_of(language).sample or not tool
    return Health(language=language, state="works" if was_tried else "found", detail=tool)


def try_protections(worker: Worker) -> dict[str, str]:
    """What happens when a solution tries each thing, on a file that we make for it. Raises JudgeError."""
    target = worker.workspace.new_path()
    content.save(b"a secret", target)
    intruder = Program.of({"main.py": _INTRUDER}, name="main.py", language=PYTHON, entry="main.py")
    run = worker.run(intruder, Invocation(args=(target, *ATTEMPTS.values())), policy=policies.for_solution(Limits()))
    os.unlink(target)
    if run.status:
        raise JudgeError(f"the trial of the protections failed:\n{run.stderr}")
    return dict(zip(ATTEMPTS, content.excerpt(run.stdout).split(), strict=True))
