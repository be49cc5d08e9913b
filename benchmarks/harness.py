"""Timing whole commands, and setting up the peers to time them beside."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

PEERS = {"oj": "online-judge-tools-ng==12.0.1", "pt": "problemtools", "dmoj": "dmoj"}
Word = str | Path


class Command(NamedTuple):
    words: Sequence[Word]
    says: str = ""
    """Text that its output must hold, so that a command which did nothing is not taken for a fast one."""
    before: Callable[[], object] = lambda: None
    status: int = 0
    stdin: Path | None = None


class Timing(NamedTuple):
    seconds: float
    mib: float
    """Peak resident size of the largest process that the command waited for, by GNU time."""


def run_once(command: Command, folder: Path) -> Timing:
    command.before()
    log, peak = folder / ".log", folder / ".peak"
    words = ["/usr/bin/time", "-f", "%M", "-o", peak, *command.words]
    with open(log, "wb") as output, open(command.stdin or os.devnull, "rb") as given:
        started = time.perf_counter()
        status = subprocess.call(words, cwd=folder, stdin=given, stdout=output, stderr=output)
        seconds = time.perf_counter() - started
    said = log.read_text(errors="replace")
    if status != command.status or command.says not in said:
        sys.exit(f"{' '.join(map(str, command.words))} ended with {status}:\n{said[-2000:]}")
    return Timing(seconds, int(peak.read_text().split()[-1]) / 1024)


def side_by_side(commands: Sequence[Command], folder: Path, rounds: int, warm_up: bool = True) -> list[Timing]:
    """The median of rounds in which the commands take turns."""
    runs = [[run_once(command, folder) for command in commands] for _ in range(rounds + warm_up)][warm_up:]
    return [
        Timing(statistics.median(run.seconds for run in own), max(run.mib for run in own))
        for own in zip(*runs, strict=True)
    ]


def install_peers(home: Path) -> None:
    """Each in its own environment, and a bare one whose interpreter they run solutions with."""
    if not (home / "bare").exists():
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "bare"], check=True)
    for name, requirement in PEERS.items():
        if not (home / name).exists():
            subprocess.run([sys.executable, "-m", "venv", home / name], check=True)
            subprocess.run([home / name / "bin/pip", "install", "--quiet", requirement], check=True)


def isolate_caches(folder: Path) -> None:
    """Start judge with an empty cache, and tell oj that it has just looked for updates."""
    os.environ["XDG_CACHE_HOME"] = str(folder)
    for name in ("JUDGE_CACHE", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
        os.environ.pop(name, None)
    checked = {"time": time.time(), "version": "0"}
    (folder / "online-judge-tools").mkdir(parents=True)
    versions = dict.fromkeys(["online-judge-tools-ng", "online-judge-api-client-ng"], checked)
    (folder / "online-judge-tools/pypi.json").write_text(json.dumps(versions))
