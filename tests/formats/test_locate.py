"""What a path given as PROBLEM is taken for."""

import pytest
from driver import ECHO, case, verdicts


def test_a_groups_folder_keeps_its_projects_checker(judge):
    judge.write(case("cases/p/secret/1", 1, 0.5), case("cases/p/other/1", 1, 9), {"right.py": "print('0.500000')"})
    judge.write({"judge.yaml": "problems: {p: {checker: {tolerance: 1e-6}}}"})
    assert verdicts(judge.grade("cases/p/secret", "right.py")) == ["AC"]


def test_a_groups_folder_keeps_its_packages_validator_and_limits(judge):
    judge.write(case("p/data/secret/1", 1, 0.5), case("p/data/sample/1", 1, 9), {"right.py": "print('0.500000')"})
    judge.write({"p/problem.yaml": "validator_flags: float_tolerance 1e-6", "p/.timelimit": "7"})
    result = judge.grade("p/data/secret", "right.py")
    assert (verdicts(result), result["limits"]["time_s"]) == (["AC"], 7)


def test_a_folder_of_packages_is_taken_package_by_package(judge):
    for name, source in {"alpha": "print('wrong')", "beta": ECHO}.items():
        judge.write(case(f"contest/{name}/data/secret/1", 1, 1), {f"contest/{name}/submissions/accepted/s.py": source})
    problems = judge.json("verify", "contest", status=1)["problems"]
    assert {one["problem"]: bool(one["faults"]) for one in problems} == {"alpha": True, "beta": False}


@pytest.mark.parametrize(
    ("mark", "name"),
    [("problem.xml", "Polygon"), ("task.yaml", "CMS"), ("init.yml", "DMOJ"), ("info.toml", "Library Checker")],
)
def test_another_judges_format_is_refused_by_name(sums, mark, name):
    sums.write({f"cases/{mark}": ""})
    assert name in sums.refusal("grade", "cases", "right.py")


def test_a_folder_of_cases_that_two_problems_share_is_refused(sums):
    sums.write({"judge.yaml": "problems: {a: {cases: cases}, b: {cases: cases, checker: exact}}"})
    assert "name one of: a, b" in sums.refusal("grade", "cases", "right.py")
