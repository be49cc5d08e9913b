import datetime

import pytest
from assignments import problem
from driver import case

from judge.formats.locate import find_problem
from judge.workflows.scaffold import STARTERS


@pytest.mark.parametrize("example", STARTERS)
def test_each_example_has_no_faults(judge, example):
    judge("init", "--example", example)
    [found] = judge.json("verify", status=0)["problems"]
    assert found["verdicts"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"input": "calls"}, "did you mean call"),
        ({"input": "call", "output_file": "a"}, "does not go with `input`"),
        ({"input": "call", "checker": "exact"}, "compared by value"),
        ({"output_file": "../a"}, "name of a file"),
        ({"tests": "missing.py"}, "no file"),
        ({"tests": "test_it.py"}, "submit: stack.py"),
        ({"submit": "../a.py"}, "expected a file's name"),
        ({"driver": {"pyton": "test_it.py"}, "submit": "a.py"}, "did you mean python"),
        ({"setup": "missing.py"}, "no file"),
        ({"checker": {"find": "("}}, "no regular expression"),
        ({"languages": ["cobol"]}, "unknown language"),
        ({"processes": 0}, "processes"),
        ({"due": "Friday"}, "expected a time"),
    ],
)
def test_a_bad_key_is_named(judge, keys, cause):
    refusal = problem(judge, {"test_it.py": "import one, other"}, **keys).refusal("verify")
    assert "judge.yaml:1: problems.p." in refusal
    assert cause in refusal


@pytest.mark.parametrize(
    ("due", "meant"), [("2027-03-01 17:00 +01:00", "2027-03-01T16:00Z"), ("2027-03-01", "2027-03-01T23:59:59")]
)
def test_due(judge, due, meant):
    assert find_problem(problem(judge, due=due).folder).due == datetime.datetime.fromisoformat(meant).astimezone()


def test_export_refuses_what_a_package_cannot_hold(judge):
    problem(judge, case("cases/p/1", "f()", 1), input="call")
    assert "has no place for calls" in judge.refusal("export", "p")
