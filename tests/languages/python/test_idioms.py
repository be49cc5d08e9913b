"""A forked script must do just what it does under a real interpreter."""

import subprocess
import sys
from pathlib import Path

import pytest

from judge.execution import policies
from judge.execution.engine import Engine
from judge.files import content
from judge.languages import BUILT_IN
from judge.model.run import Invocation, Limits
from judge.programs.assembly import from_files
from judge.programs.own import files_of
from judge.sandbox.spawner import BASE_ENVIRONMENT

IDIOMS = sorted(Path(__file__).with_name("idioms").iterdir())
INPUT = b"3\n10 20 30\n"


@pytest.fixture(scope="module")
def run():
    with Engine(1) as engine:
        client, policy = engine.client(), policies.for_solution(Limits(time_s=10))
        yield lambda program: client.do(lambda worker: worker.run(program, Invocation(stdin=INPUT), policy=policy))


@pytest.mark.parametrize("idiom", IDIOMS, ids=lambda path: path.stem)
def test_agrees_with_a_real_interpreter(idiom, run, tmp_path):
    (tmp_path / "input").write_bytes(INPUT)
    with open(tmp_path / "input", "rb") as given:
        command = [sys.executable, "-B", idiom / "main.py" if idiom.is_dir() else idiom]
        real = subprocess.run(command, stdin=given, capture_output=True, env=BASE_ENVIRONMENT)
    program = from_files(files_of(idiom), BUILT_IN, name=idiom.name)
    for _ in range(2):  # the second is forked from a launcher that has served before
        forked = run(program)
        assert (forked.status, content.read(forked.stdout)) == (real.returncode, real.stdout), forked.stderr
        assert forked.stderr.splitlines()[-1:] == real.stderr.decode().splitlines()[-1:]


def test_runs_share_no_state(run):
    source = b"import random, math\nprint(getattr(math, 'mark', None), random.random())\nmath.mark = 1"
    program = from_files({"a.py": source}, BUILT_IN, name="a.py")
    first, second = (run(program).stdout.split() for _ in range(2))
    assert first[0] == second[0] == b"None"
    assert first[1] != second[1]
