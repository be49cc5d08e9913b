import pytest
from driver import ECHO, SUM, case, verdicts


@pytest.mark.parametrize("checker", ["tokens", "lines", "{run: check.py, protocol: testlib}"])
@pytest.mark.parametrize("target", ["out", "out.zip"])
def test_an_exported_problem_grades_alike(project, checker, target):
    project.write(
        {
            "check.py": "import sys\nexit(open(sys.argv[2], 'rb').read().split() != open(sys.argv[3], 'rb').read().split())"
        }
    )
    project.edit("judge.yaml", "    validator:", f"    checker: {checker}\n    validator:")
    project.write({"a.py": SUM})
    project("export", "sum", "-o", target)
    results = project.json("grade", target, "a.py", "solutions/sum/floats.py")["results"]
    assert [result["score"] for result in results] == [100, 40]
    assert project.verdicts(f"./{target}") == {"accepted/exact.py": "AC", "partially_accepted/floats.py": "AC"}
    assert "exists already" in project.refusal("export", "sum", "-o", target)


PARTIAL = """import sys
said, code = {"1": ("ok", 0), "2": ("points 0.5 half", 7), "3": ("log\\npartially correct (0)", 0), "4": ("partially correct (25)", 25)}[open(sys.argv[2]).read().strip()]
print(said, file=sys.stderr)
exit(code)"""


def test_a_checkers_partial_scores_survive(judge):
    judge.write(
        *(case(f"cases/p/main/{number}", number, 1) for number in range(1, 5)), {"check.py": PARTIAL, "echo.py": ECHO}
    )
    judge.write(
        {"judge.yaml": "problems: {p: {checker: {run: check.py, protocol: testlib}, groups: {main: {points: 40}}}}"}
    )
    judge("export", "p", "-o", "out")
    for where in ("p", "out"):
        result = judge.grade(where, "echo.py")
        assert (verdicts(result), result["points"], result["score"]) == (["AC", "AC", "WA", "AC"], 17.5, 43.75)


@pytest.mark.parametrize(
    ("output", "verdict"), [("1000000001 1.1", "WA"), ("1000000000.5 1.1", "AC"), ("1000000000 1.11", "WA")]
)
def test_our_rule_for_a_tolerance_survives(judge, output, verdict):
    judge.write(case("cases/p/1", "", "1000000000 1.0"), {"judge.yaml": "problems: {p: {checker: {tolerance: 0.1}}}"})
    judge.write({"a.py": f"print({output!r})"})
    judge("export", "p", "-o", "out")
    assert judge.verdict("p", "a.py") == judge.verdict("out", "a.py") == verdict
