import itertools
import re

import pytest
from driver import ECHO, case

from judge.reports.writers import WRITERS


def test_students_see_nothing_of_hidden_cases(project):
    project.write({"class/leaky.py": "import sys\nline = input()\nsys.stderr.write(line)\nprint(line)"})
    project.edit("judge.yaml", ", all_or_nothing: true", "")
    teacher = project("rank", "sum", "class", "--feedback", "out", "--format", "json").stdout
    shown, secret = (
        (project / f"cases/sum/generated/{group}/001.in").read_text().split()[0] for group in ("small", "large")
    )
    assert secret in teacher
    reports = [project("grade", "sum", "class/leaky.py", "--format", "gradescope", status=1).stdout]
    for kind in ("json", "junit", "html"):
        reports.append(project("grade", "sum", "class/leaky.py", "--student", "--format", kind, status=1).stdout)
    for report in [*reports, (project / "out/leaky.py.txt").read_text()]:
        assert shown in report
        assert secret not in report
        assert "large/001" not in report


HIDDEN = {"judge.yaml": "problems: {p: {groups: {secret: {hidden: true}}}}", "wrong.py": "print(0)"}
FORMATS = [writer.name for writer in WRITERS]


def all_that_is_said(judge, *words, status):
    done = judge(*words, status=status)
    return done.stdout + done.stderr


@pytest.mark.parametrize("kind", FORMATS)
def test_a_checkers_crash_quotes_nothing_of_a_hidden_case(judge, kind):
    config = "problems: {p: {checker: {run: check.py, protocol: icpc}, groups: {secret: {hidden: true}}}}"
    judge.write(
        case("cases/p/secret/1", "HIDDENTEXT", 1), {"judge.yaml": config, "check.py": "int(input())", "echo.py": ECHO}
    )
    said = all_that_is_said(judge, "grade", "p", "echo.py", "--student", "--format", kind, "-o", "report", status=3)
    assert "HIDDENTEXT" not in said + (judge / "report").read_text()
    assert "not your program's fault" in said


def test_an_invalid_hidden_case_is_not_quoted(judge):
    judge.write(case("cases/p/secret/1", "HIDDENTEXT", 1), {"wrong.py": "", "valid.py": "exit(input())"})
    judge.write({"judge.yaml": "problems: {p: {validator: valid.py, groups: {secret: {hidden: true}}}}"})
    assert "HIDDENTEXT" in judge.refusal("grade", "p", "wrong.py")
    assert "HIDDENTEXT" not in judge.refusal("grade", "p", "wrong.py", "--student")


@pytest.mark.parametrize("cases", ["cases/p", "p/data"], ids=["project", "package"])
def test_the_folders_inside_a_hidden_group_are_not_named(judge, cases):
    judge.write(
        HIDDEN if cases == "cases/p" else {"wrong.py": ""}, case(f"{cases}/secret/negative_numbers/1", "-2 -3", -5)
    )
    said = all_that_is_said(judge, "grade", "p", "wrong.py", "--student", "--format=json", status=1)
    said += judge.refusal("grade", "p", "wrong.py", "--student", "--case", "negative")
    assert "negative_numbers" not in said
    assert '"group": "secret"' in said


def test_a_hidden_group_that_is_graded_by_its_folder_stays_hidden(judge):
    judge.write(HIDDEN, case("cases/p/secret/1", "HIDDENTEXT", 1))
    assert "HIDDENTEXT" not in all_that_is_said(
        judge, "grade", "cases/p/secret", "wrong.py", "--format=gradescope", status=1
    )


def test_hidden_runs_have_no_time_and_the_totals_say_so(judge):
    judge.write(HIDDEN, case("cases/p/secret/1", 1, 0))
    report = judge.json("rank", "p", "wrong.py", "--student")
    assert [report["results"][0]["cases"][0][key] for key in ("cpu_s", "wall_s", "memory_mib")] == [None] * 3
    assert report["notes"] == ["times and memory leave out the hidden cases"]
    for command, kind in itertools.product(["grade", "rank"], ["table", "markdown"]):
        said = judge(command, "p", "wrong.py", "--student", "--format", kind).stdout
        assert " ms" not in said
        assert "leave out the hidden cases" in said


@pytest.mark.parametrize("kind", [name for name in FORMATS if name != "gradescope"])
def test_a_class_sees_nothing_that_a_classmate_wrote_or_printed(sums, kind):
    sums.write(
        {"class/ann.py": "print('ANNS' + 'OUTPUT')", "class/bob.py": "BOBSSOURCE(", "class/cat.py": "CATSSOURCE"}
    )
    said = all_that_is_said(sums, "rank", "cases", "class", "--student", "--format", kind, status=0)
    assert "ann.py" in said
    assert not re.search("ANNSOUTPUT|BOBSSOURCE|CATSSOURCE", said)
