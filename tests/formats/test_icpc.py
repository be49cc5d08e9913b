"""ICPC problem packages, written here from the format's rules."""

import shutil
import sqlite3

import pytest
from driver import ECHO, need_tool_for, verdicts

MODERN = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"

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


def test_data_that_is_still_to_be_generated_is_refused(judge):
    plan = "data:\n  secret:\n    data:\n      - one: gen.py 1\n      - two: {in: '2', ans: '2'}\n"
    package(judge, MODERN, {"generators/generators.yaml": plan}, ["sample/1", "secret/1"])
    assert "lists at least 2 secret cases, but data/secret has 1" in judge.refusal("verify", "p")


def test_a_package_with_no_secret_cases_has_a_fault(judge):
    package(judge, MODERN, cases=["sample/1"])
    assert "data/secret: has no cases" in judge("verify", "p", status=1).stdout


@pytest.mark.parametrize("name", ["input_validators/v.ctd", "submissions/accepted/a.hs"])
def test_what_cannot_be_run_is_not_passed_as_having_no_faults(judge, name):
    package(judge, MODERN, {name: ""})
    said = judge("verify", "p").stdout
    assert "not fully checked" in said
    assert "no faults" not in said


def test_an_included_driver_is_built_with_the_submission(judge):
    need_tool_for("a.cpp")
    driver = '#include <cstdio>\nint f(int);\nint main() { int n; scanf("%d", &n); printf("%d\\n", f(n)); }'
    package(judge, MODERN, {"include/cpp/driver.cpp": driver})
    judge.write({"s.cpp": "int f(int n) { return n; }"})
    assert judge.verdict("p", "s.cpp") == "AC"


def test_a_cases_arguments_and_files_reach_the_validator_and_the_submission(judge):
    validator = "import sys\nassert sys.argv[1:] == ['--max', '--n', '1.10']\nopen('pic.png')\nexit(42)"
    files = {
        "data/secret/3.yaml": "args: [--n, 1.10]\ninput_validator_args: [--max]",
        "data/secret/3.files/pic.png": "abc",
    }
    files |= {"input_validators/v.py": validator, "submissions/accepted/echo.py": "print(len(open('pic.png').read()))"}
    package(judge, MODERN, files, ["secret/3"])
    assert judge("verify", "p").stdout.endswith("no faults\n")


def test_cases_with_files_of_their_own_share_one_build_and_see_only_their_own(judge):
    cache = judge.use_own_cache()
    package(
        judge,
        MODERN,
        {f"data/secret/{name}.files/{name}.txt": "" for name in "123"},
        [f"secret/{name}" for name in "123"],
    )
    judge.write({"lists.py": "import glob\nprint(*(name[0] for name in glob.glob('*.txt')))"})
    judge("grade", "p", "lists.py", "-j1")
    assert len(list(cache.glob("builds/*"))) == 1


@pytest.mark.parametrize("link", ["ln -s v run", 'ln -s "$PWD/v" run', "ln v run"])
def test_a_build_script_may_make_run_as_a_link(judge, link):
    need_tool_for("a.c")
    files = {
        "output_validator/build": f"#!/bin/sh\nset -e\ncc -o v v.c\n{link}\n",
        "output_validator/v.c": "int main(void) { return 42; }",
    }
    package(judge, MODERN, files)
    assert judge.verdict("p", "small.py") == "AC"


def test_legacy_flags_may_name_their_validator(judge):
    settings = "input_validator_flags: {name: picky, flags: --max 9}\noutput_validator_flags: {name: kind, flags: very}"
    files = {
        "data/testdata.yaml": settings,
        "input_validators/picky.py": "import sys\nexit(42 + (sys.argv[1:] != ['--max', '9']))",
        "input_validators/plain.py": "import sys\nexit(42 + (sys.argv[1:] != []))",
        "output_validators/kind.py": "import sys\nexit(42 + (sys.argv[4:] != ['very'] or open(0, 'rb').read() != open(sys.argv[2], 'rb').read()))",
        "output_validators/cruel.py": "exit(43)",
    }
    package(judge, "validation: custom", files)
    assert judge("verify", "p").stdout.endswith("no faults\n")


def test_in_legacy_scoring_a_rejected_submission_has_no_points(judge):
    validator = "import sys\npoints = int(input())\nif points < 0: exit(43)\nopen(sys.argv[3] + 'score.txt', 'w').write(str(points))\nexit(42)"
    package(
        judge,
        "type: scoring\nvalidation: custom score",
        {"output_validators/score.py": validator},
        ["secret/1", "secret/2"],
    )
    judge.write({"modest.py": "print(1)", "bold.py": "print(9 if input() == '1' else -1)"})
    ranking = [(one["rank"], one["verdict"], one["points"]) for one in judge.rank("p", "modest.py", "bold.py").values()]
    assert ranking == [(1, "AC", 2), (2, "WA", 0)]


def test_a_derived_limit_is_kept_until_fresh_is_asked_for(judge):
    package(judge, "name: Echo")

    def measurements(*more):
        judge.rank("p", "small.py", "--record", "r.db", *more)
        return set(sqlite3.connect(judge / "r.db").execute("SELECT * FROM results"))

    first = measurements()
    assert len(first) > 3
    assert measurements() == first
    assert measurements("--fresh").isdisjoint(first)
