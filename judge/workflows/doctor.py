"""What this machine offers, found by trying it."""

import os
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execution.worker import Role, Worker
from judge.files import content
from judge.languages.table import PYTHON, SAMPLES
from judge.model import Language, Limits
from judge.programs import assembly as programs

ATTEMPTS = {
    "read other files": "open(target).close()",
    "write files": "open(target, 'a').close()",
    "change a file's mode": "os.chmod(target, 0o600)",
    "open a socket": "socket.socket().close()",
    "start a process": "os.fork() or os._exit(0)",
    "signal another process": "os.kill(os.getppid(), 0)",
}
_PROBE = """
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


class Health(NamedTuple):
    language: Language
    state: str
    detail: str


def try_language(worker: Worker, language: Language) -> Health:
    try:
        tool = worker.workshop.builder.toolchain(language).tool
    except JudgeError as error:
        return Health(language, "missing", str(error))
    try:
        worker.test_toolchain(language)
    except JudgeError as error:
        return Health(language, "broken", str(error))
    return Health(language, "works" if language.family in SAMPLES or not tool else "found", tool)


def try_protections(worker: Worker) -> dict[str, str]:
    """What happens when a solution tries each thing, on a file that we make for it."""
    target = worker.new_path()
    content.save(b"", target)
    probe = programs.assemble("probe.py", PYTHON, "probe.py", {"probe.py": _PROBE.encode()})
    run = worker.run(probe, b"", Limits(), Role.SOLUTION, (target, *ATTEMPTS.values()))
    os.unlink(target)
    if run.status:
        raise JudgeError(f"the probe of the protections failed:\n{run.stderr}")
    return dict(zip(ATTEMPTS, content.excerpt(run.stdout).split(), strict=True))
