from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from driver import process_named

import judge as api
from judge.api import GradeOptions, RankOptions
from judge.cli import commands


def test_python_api(sums):
    result = api.grade(sums / "cases", sums / "wrong.py", time_limit="500ms", memory_limit=64)
    assert (result.verdict, result.score, result.first_failure.name) == (api.Verdict.WA, 50, "2")
    ranked = api.rank(sums / "cases", sums / "wrong.py", sums / "right.py")
    assert [(result.rank, result.solution) for result in ranked] == [(1, "right.py"), (2, "wrong.py")]
    with pytest.raises(api.InputError, match="absent"):
        api.grade(sums / "cases", sums / "absent.py")


def test_a_checker_program(sums):
    sums.write({"check.py": "exit(42)"})
    assert api.grade(sums / "cases", sums / "wrong.py", checker=sums / "check.py", protocol="icpc").verdict == "AC"
    with pytest.raises(api.InputError, match="protocol"):
        api.grade(sums / "cases", sums / "wrong.py", checker=str(sums / "check.py"))


@pytest.mark.parametrize(("command", "known"), [("grade", GradeOptions), ("rank", RankOptions)])
def test_it_has_every_option_of_the_commands(command, known):
    given = vars(commands.parse(command, ["problem", "solution"]))
    handled_otherwise = {"command", "problem", "solutions", "paths", "jobs", "no_sandbox", "watch"}
    assert given.keys() - handled_otherwise == known.__annotations__.keys()


def test_a_misspelt_option_is_refused(sums):
    with pytest.raises(TypeError, match="did you mean time_limit"):
        api.grade(sums / "cases", sums / "right.py", time_limt=1)


def test_it_writes_reports_and_feedback(sums):
    paths = sums / "cases", sums / "right.py", sums / "wrong.py"
    with api.Judge() as judge:
        report = judge.rank(*paths, output=sums / "grades.csv", feedback=sums / "out", record=sums / "r.db").result()
    assert (sums / "grades.csv").read_bytes().decode() == api.render(report, "csv")
    assert "expected '11', got '42'" in (sums / "out/wrong.py.txt").read_text()
    assert "got '42'" not in api.render(report, "json", student=True)


def test_one_judge_serves_several_threads(sums):
    with api.Judge(2) as judge, ThreadPoolExecutor(4) as callers:
        names = ["right.py", "wrong.py"] * 6
        futures = list(callers.map(lambda name: judge.grade(sums / "cases", sums / name), names))
        assert [future.result().results[0].verdict for future in futures] == ["AC", "WA"] * 6
        assert isinstance(judge.grade(sums / "cases", sums / "absent.py").exception(), api.InputError)


def test_a_running_grade_can_be_cancelled(sums):
    sums.write({"spin.py": "import ctypes\nctypes.CDLL(None).prctl(15, b'spinner', 0, 0, 0)\nwhile True: pass"})
    with api.Judge(1) as judge:
        endless = judge.grade(sums / "cases", sums / "spin.py", time_limit=60)
        spinner = process_named(psutil.Process(), "spinner")
        assert endless.cancel()
        assert judge.grade(sums / "cases", sums / "right.py").result(timeout=20).results[0].verdict == "AC"
        assert not spinner.is_running()
