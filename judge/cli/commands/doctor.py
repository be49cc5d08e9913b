"""`judge doctor`"""

from tabulate import tabulate

from judge.cli import options
from judge.cli.parser import Parser, Status
from judge.cli.session import Session
from judge.execution.engine import Engine
from judge.files import cache
from judge.formats.locate import languages_here
from judge.sandbox.linux import confinement, landlock
from judge.workflows.doctor import try_language, try_protections


def add_arguments(parser: Parser) -> None:
    """Only the options for running."""
    options.add_running(parser)


def run(session: Session) -> int:
    """Try each language and each protection, and say how it went."""
    obstacle = "--no-sandbox was given" if session.arguments.no_sandbox else confinement.obstacle()
    with Engine(session.arguments.jobs, sandbox=not obstacle, spawner=session.spawner) as engine:
        client = engine.client()
        languages = client.map(try_language, languages_here())
        protections = client.do(try_protections)
    rows = [(row.language.name, " ".join(row.language.suffixes), row.state, row.detail) for row in languages]
    if obstacle:
        sandbox = f"off: {obstacle}. Grading needs --no-sandbox"
    else:
        sandbox = f"on: Landlock (ABI {landlock.version()}), seccomp, no capabilities, a clean environment"
    session.say(
        tabulate(rows, ["Language", "Files", "State", "Tool"]),
        "",
        f"Sandbox {sandbox}.",
        "A solution that tries to:",
        *(f"  {attempt:<24}{outcome}" for attempt, outcome in protections.items()),
        "Limits on CPU time, wall-clock time, memory, output and threads hold either way.",
        "",
        f"Jobs: {engine.jobs}. Cache: {cache.folder()}",
    )
    return Status.FINE
