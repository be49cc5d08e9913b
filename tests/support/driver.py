"""Running the real command in a folder, as a user would."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "judge"]
SUM = "print(sum(map(int, input().split())))\n"
SUM_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); return 0; }\n'
ECHO = "print(input())\n"
TOOLS = {".c": "gcc", ".cpp": "g++", ".java": "javac", ".rs": "rustc", ".go": "go", ".pypy": "pypy3"}
TOOLS |= {".js": "node", ".mjs": "node", ".cs": "mcs"}


def need_tool_for(name):
    if (tool := TOOLS.get(Path(name).suffix.lower())) and not shutil.which(tool):
        pytest.skip(f"no {tool}")


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return outcome


def case(stem, given, answer):
    """The two files of a case."""
    return {f"{stem}.in": f"{given}\n", f"{stem}.ans": f"{answer}\n"}


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return stream.getvalue()


def process_named(parent, name):
    """Wait for a process of this name among the descendants of one that the test started."""

    def look():
        for child in psutil.Process(parent.pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                if child.name() == name:
                    return child
        return None

    return eventually(look)


class Judge:
    """Call it with a command's words. `judge / name` is a path in its folder."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {}

    def __truediv__(self, name):
        return self.folder / name

    def write(self, *tables):
        for name, body in (item for files in tables for item in files.items()):
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(body if isinstance(body, bytes) else body.encode())

    def use_own_cache(self):
        """For a test that damages the cache, or counts what is in it."""
        self.environment["JUDGE_CACHE"] = str(self / ".cache")
        return self / ".cache"

    def edit(self, name, old, new):
        text = (self / name).read_text()
        assert old in text
        (self / name).write_text(text.replace(old, new))

    def start(self, *words, command=COMMAND, **options):
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | self.environment
        options = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "cwd": self.folder,
        } | options
        return subprocess.Popen([*command, *map(str, words)], env=environment, text=True, **options)

    def __call__(self, *words, status=0, stdin="", **options):
        """With status None, any of a run that produced a report."""
        with self.start(*words, **options) as process:
            try:
                out, err = process.communicate(stdin, timeout=150)
            finally:
                process.kill()
        assert process.returncode in ((0, 1, 3) if status is None else (status,)), f"{out}{err}"
        assert "bug in the judge" not in (err or ""), err
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def json(self, *words, status=None, **options):
        return json.loads(self(*words, "--format", "json", status=status, **options).stdout)

    def grade(self, *words, status=None, **options):
        [result] = self.json("grade", *words, status=status, **options)["results"]
        return result

    def rank(self, *words, status=0):
        return {result["solution"]: result for result in self.json("rank", *words, status=status)["results"]}

    def verdict(self, *words, **options):
        return self.grade(*words, **options)["verdict"]

    def verdicts(self, *words):
        """Of a ranking, by solution."""
        return {name: result["verdict"] for name, result in self.rank(*words).items()}

    def refusal(self, *words, **options):
        said = self(*words, status=2, **options).stderr
        assert "Traceback" not in said
        return said


def verdicts(result):
    return [case["verdict"] for case in result["cases"]]


def said_of(result):
    """All that the judge says of a result."""
    return "\n".join([result["message"], *(one["message"] for one in result["cases"])])
