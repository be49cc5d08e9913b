"""A forked script must do just what it does under a real interpreter."""

import subprocess
import sys
from pathlib import Path

import pytest

from judge.execution.engine import Pool
from judge.execution.worker import Role
from judge.files import content
from judge.languages.table import BUILT_IN
from judge.model import Limits
from judge.programs import assembly as programs
from judge.sandbox.roots import BASE_ENVIRONMENT

IDIOMS = sorted(Path(__file__).with_name("idioms").iterdir())
INPUT = b"3\n10 20 30\n"


@pytest.fixture(scope="module")
def pool():
    with Pool(1) as pool:
        yield pool


@pytest.mark.parametrize("idiom", IDIOMS, ids=lambda path: path.stem)
def test_agrees_with_a_real_interpreter(idiom, pool, tmp_path):
    (tmp_path / "input").write_bytes(INPUT)
    with open(tmp_path / "input", "rb") as given:
        command = [sys.executable, "-B", idiom / "main.py" if idiom.is_dir() else idiom]
        real = subprocess.run(command, stdin=given, capture_output=True, env=BASE_ENVIRONMENT)
    program = programs.from_files(idiom.name, programs.read_files(idiom), BUILT_IN)
    for _ in range(2):  # the second is forked from a launcher that has served before
        run = pool.do(lambda worker: worker.run(program, INPUT, Limits(10), Role.SOLUTION))
        assert (run.status, content.read(run.stdout)) == (real.returncode, real.stdout), run.stderr
        assert run.stderr.splitlines()[-1:] == real.stderr.decode().splitlines()[-1:]


def test_runs_share_no_state(pool):
    source = b"import random, math\nprint(getattr(math, 'mark', None), random.random())\nmath.mark = 1"
    program = programs.from_files("a.py", {"a.py": source}, BUILT_IN)
    first, second = (pool.do(lambda worker: worker.run(program, b"", Limits())).stdout.split() for _ in range(2))
    assert first[0] == second[0] == b"None"
    assert first[1] != second[1]
