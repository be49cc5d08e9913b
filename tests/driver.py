"""Running the real command in a folder, as a user would."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "judge"]
SUM = "print(sum(map(int, input().split())))\n"
TOOLS = {".c": "gcc", ".cpp": "g++", ".java": "javac", ".rs": "rustc", ".go": "go", ".pypy": "pypy3"}
TOOLS |= {".js": "node", ".mjs": "node"}


def need_tool_for(name):
    if (tool := TOOLS.get(Path(name).suffix)) and not shutil.which(tool):
        pytest.skip(f"no {tool}")


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return outcome


class Judge:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {}

    def __truediv__(self, name):
        return self.folder / name

    def write(self, files):
        for name, body in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(body if isinstance(body, bytes) else body.encode())

    def edit(self, name, old, new):
        text = (self / name).read_text()
        assert old in text
        (self / name).write_text(text.replace(old, new))

    def start(self, *words, command=COMMAND, **options):
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | self.environment
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.Popen([*command, *map(str, words)], cwd=self.folder, env=environment, text=True, **options)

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

    def json(self, *words, status=None):
        return json.loads(self(*words, "--format", "json", status=status).stdout)

    def grade(self, *words, status=None):
        [result] = self.json("grade", *words, status=status)["results"]
        return result

    def rank(self, *words, status=0):
        return {result["solution"]: result for result in self.json("rank", *words, status=status)["results"]}

    def refusal(self, *words, **options):
        said = self(*words, status=2, **options).stderr
        assert "Traceback" not in said
        return said


def verdicts(result):
    return [case["verdict"] for case in result["cases"]]
