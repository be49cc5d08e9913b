"""ICPC problem packages, written here from the format's rules."""

import shutil

import pytest
from driver import SUM, verdicts

MODERN = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"
ECHO = "print(input())"
ONLY_SMALL = "n = int(input())\nprint(n if n < 10 else 0)"


def package(judge, config, files=None, cases=("sample/1", "secret/2", "secret/10")):
    data = {f"data/{name}.{side}": name.rpartition("/")[2] + "\n" for name in cases for side in ("in", "ans")}
    everything = {"problem.yaml": config, "submissions/accepted/echo.py": ECHO} | data | (files or {})
    judge.write({f"p/{name}": body for name, body in everything.items()} | {"echo.py": ECHO, "small.py": ONLY_SMALL})


def test_order_stopping_and_derived_limit(judge):
    package(
        judge,
        "limits: {time_multiplier: 40}",
        {"submissions/accepted/slow.py": "import time\nwhile time.process_time() < 0.026: pass\n" + ECHO},
    )
    result = judge.grade("p", "small.py")
    assert [(case["name"], case["verdict"]) for case in result["cases"]] == [
        ("sample/1", "AC"),
        ("secret/10", "WA"),
        ("secret/2", "SKIP"),
    ]
    assert (result["score"], result["limits"]["time_s"]) == (0, 2)


def test_a_zip_is_as_good_as_a_folder(judge):
    package(judge, MODERN)
    shutil.make_archive(judge / "q", "zip", judge.folder, "p")
    assert list(judge.rank("q.zip")) == ["accepted/echo.py"]
    judge("verify", "q.zip")


def test_default_validator_flags(judge):
    files = {"data/secret/test_group.yaml": "output_validator_args: [float_absolute_tolerance, 0.5]"}
    package(judge, MODERN, files)
    judge.write({"a.py": "n = int(input())\nprint(n + 0.4 if n > 1 else n)", "b.py": "print(int(input()) + 0.4)"})
    assert [result["verdict"] for result in judge.json("grade", "p", "a.py", "b.py")["results"]] == ["AC", "WA"]


def test_legacy_subtasks(judge):
    files = {
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
        "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
        "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 30\ngrader_flags: min",
        "data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 70\ngrader_flags: min",
        "submissions/partially_accepted/small.py": ONLY_SMALL,
    }
    package(judge, "type: scoring", files, ["sample/99", "secret/a/1", "secret/a/2", "secret/b/11", "secret/b/3"])
    result = judge.grade("p", "small.py")
    assert (result["verdict"], result["score"], verdicts(result)) == ("AC", 30, ["WA", "AC", "AC", "WA", "SKIP"])
    judge("verify", "p")


def test_a_legacy_grader_and_validator_scores(judge):
    files = {
        "data/testdata.yaml": "on_reject: continue\nrange: 0 50\ngrading: custom",
        "graders/most.py": "print('AC', max(float(line.split()[1]) for line in open(0)))",
        "output_validators/v/run": '#!/bin/sh\ncat > "$3/score.txt"\nexit 42\n',
    }
    package(judge, "type: scoring\nvalidation: custom score", files)
    result = judge.grade("p", "echo.py")
    assert (result["points"], result["score"]) == (10, 20)


def test_modern_groups_and_requirements(judge):
    files = {
        "data/secret/a/test_group.yaml": "max_score: 20",
        "data/secret/b/test_group.yaml": "max_score: 40\nscore_aggregation: sum",
        "data/secret/c/test_group.yaml": "max_score: 40\nrequire_pass: secret/a",
    }
    package(
        judge, MODERN + "type: scoring", files, ["sample/1", "secret/a/11", "secret/b/12", "secret/b/2", "secret/c/3"]
    )
    result = judge.grade("p", "small.py")
    assert (result["score"], verdicts(result)) == (20, ["AC", "WA", "WA", "AC", "SKIP"])


def test_includes_constants_arguments_and_files(judge):
    files = {
        "include/python3/main.py": "import sys, solver\nprint(solver.f(int(sys.argv[1]) + {{k}} + int(open('x').read())))",
        "data/secret/9.yaml": "args: [2]",
        "data/secret/9.files/x": "4",
    }
    package(judge, MODERN + "constants: {k: 3}", files, ["secret/9"])
    judge.write({"solver.py": "f = int"})
    judge("grade", "p", "solver.py")


def test_several_passes(judge):
    validator = """import sys
n, feedback = int(open(sys.argv[1]).read()), sys.argv[3]
if int(input()) != n: exit(43)
if n < 100: open(feedback + "nextpass.in", "w").write(str(n + 100))
exit(42)"""
    package(judge, MODERN + "type: multi-pass", {"output_validator/v.py": validator}, ["secret/1"])
    assert [result["verdict"] for result in judge.json("grade", "p", "echo.py", "small.py")["results"]] == ["AC", "WA"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"submissions/wrong_answer/a.py": ONLY_SMALL}, "no faults"),
        ({"submissions/wrong_answer/a.py": ECHO}, "weak-cases"),
        ({"submissions/wrong_answer/a.py": "assert input() != '2'"}, "may get only AC or WA"),
        (
            {
                "submissions/x/a.py": ONLY_SMALL,
                "submissions/submissions.yaml": "x/*: {'secret/{2,3}': {required: [WA]}}",
            },
            "never does",
        ),
        ({"submissions/accepted/a.hs": ""}, "left out, since no known language fits them: accepted/a.hs"),
        ({"input_validators/v.py": "exit(42 + (input() == '2'))"}, "invalid-input: secret/2"),
        ({"input_validators/v.py": "exit(42)", "data/invalid_input/a.in": "x"}, "validator-accepts-invalid"),
    ],
)
def test_promises(judge, files, said):
    package(judge, MODERN, files)
    assert said in judge("verify", "p", status=None).stdout


@pytest.mark.parametrize(
    ("config", "files", "said"),
    [
        (MODERN + "type: submit-answer", {}, "submit-answer problems are not supported"),
        (MODERN, {"static_validator/a.py": ""}, "static validators are not supported"),
        (MODERN, {"output_validator/v.hs": ""}, "this output validator cannot be run"),
        ("validator_flags: flot_tolerance 1", {}, "has no flag 'flot_tolerance'"),
        ("problem_format_version: 2099-01", {}, "format 2099-01 is not supported"),
    ],
)
def test_what_is_unsupported_is_named(judge, config, files, said):
    package(judge, config, files)
    assert said in judge.refusal("grade", "p", "echo.py")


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
    assert "exists already" in project.refusal("export", "sum", "-o", target)
