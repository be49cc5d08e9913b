import os
import signal

import pytest
from browser import page  # noqa: F401
from driver import Judge
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")
# A run in the background starts with SIGINT ignored, and would hand that on to each judge.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """No test touches the user's own cache."""
    folder = tmp_path_factory.mktemp("cache")
    os.environ["JUDGE_CACHE"] = str(folder)
    for name in ("COLUMNS", "NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    return folder


@pytest.fixture
def judge(tmp_path):
    return Judge(tmp_path)


@pytest.fixture
def sums(judge):
    """A bare folder `cases` of two add-two-numbers cases, with a right and a wrong solution."""
    judge.write(
        {
            "cases/1.in": "40 2\n",
            "cases/1.out": "42\n",
            "cases/2.in": "5 6\n",
            "cases/2.out": "11\n",
            "right.py": "print(sum(map(int, input().split())))\n",
            "wrong.py": "print(42)\n",
        }
    )
    return judge


@pytest.fixture
def project(judge):
    """The project that `judge init` makes."""
    judge("init")
    return judge
