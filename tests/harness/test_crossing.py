import subprocess
import sys
from pathlib import Path

import pytest
from assignments import by_test, graded, with_tests
from driver import said_of

MODEL, SUITE = (Path(__file__).with_name("crossing").joinpath(name).read_text() for name in ("model.py", "suite.py"))


def test_the_suite_passes_under_pytest_by_itself(judge):
    judge.write({"solution.py": MODEL, "test_it.py": SUITE})
    command = [sys.executable, "-m", "pytest", "-q", "test_it.py"]
    done = subprocess.run(command, cwd=judge.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("keys", [{}, {"tests_can_be_read_and_faked": True}], ids=["two processes", "one"])
def test_it_passes_unchanged(judge, keys):
    result = graded(with_tests(judge, SUITE, MODEL, **keys), MODEL)
    assert (result["verdict"], len(result["cases"])) == ("AC", 26), said_of(result)


def test_it_passes_with_no_reference(judge):
    assert graded(with_tests(judge, SUITE), MODEL)["verdict"] == "AC"


NEEDS_ONE_PROCESS = {
    "subclassing": "import solution\ndef test_it():\n    class Mine(solution.Thing): pass\n    assert Mine().size == 1",
    "equality": "import solution\ndef test_it():\n    assert solution.Thing() == 1",
    "source": "def test_it():\n    names = {}\n    exec(open('solution.py').read(), names)\n    assert names['Thing']",
}
THING = "class Thing:\n    size = 1\n    def __eq__(self, other): return other == 1"


@pytest.mark.parametrize("tests", NEEDS_ONE_PROCESS.values(), ids=NEEDS_ONE_PROCESS)
def test_what_cannot_cross_is_the_judges_failure_and_names_the_way_out(judge, tests):
    result = graded(with_tests(judge, tests, THING), THING)
    assert (by_test(result), result["score"]) == ({"test_it": "JE"}, None)
    assert "tests_can_be_read_and_faked" in said_of(result)
    assert graded(with_tests(judge, tests, THING, tests_can_be_read_and_faked=True), THING)["verdict"] == "AC"
