import pytest
from driver import SUM, case


def test_a_folder_that_holds_the_cases_does_not_get_them(sums):
    sums.write({"main.py": "print(open('cases/1.out').read())", "linked/main.py": "print(open('link').read())"})
    (sums / "linked/link").symlink_to(sums / "cases/1.out")
    assert sums.grade("cases", ".")["verdict"] == sums.grade("cases", "linked")["verdict"] == "RE"


OWN_SOLUTION = {
    "p/judge.yaml": "problems: {sum: {reference: solutions/sum/solution.py}}",
    "p/solutions/sum/solution.py": SUM,
}


@pytest.mark.parametrize("secret", ["solutions/p/exact.py", "other.py", "beside.py", "hidden/tool.py", "judge.yaml"])
def test_a_folder_that_encloses_the_project_gets_none_of_its_files(judge, secret):
    config = "problems: {p: {reference: solutions/p/exact.py, validator: valid.py, private_library: hidden}, q: {reference: other.py}}"
    judge.write({"judge.yaml": config, "solutions/p/exact.py": SUM, "other.py": SUM, "hidden/tool.py": ""})
    judge.write({"valid.py": "import beside", "beside.py": "", "cases/p/hand/1.in": "2 3\n"})
    judge.write({"main.py": f"open({secret!r})\n{SUM}"})
    assert "FileNotFoundError" in judge.grade("p", ".")["cases"][0]["stderr"]


def test_a_bare_name_is_one_of_the_problems_solutions_only_inside_its_project(judge):
    judge.write(OWN_SOLUTION, case("p/cases/sum/hand/1", "2 3", 5), {"submission/other.py": ""})
    assert "solution.py: no such file" in judge.refusal("grade", "../p", "solution.py", cwd=judge / "submission")
    said = judge("grade", "sum", "solution.py", cwd=judge / "p").stdout
    assert "solution.py is the problem's own solution solutions/sum/solution.py" in said


@pytest.mark.parametrize(
    "words", [["grade", "--format=gradescope"], ["grade", "--student"], ["rank", "--feedback=out"]]
)
def test_a_missing_submission_is_never_the_reference_in_a_students_report(judge, words):
    judge.write(OWN_SOLUTION, case("p/cases/sum/hand/1", "2 3", 5))
    assert "solution.py: no such file" in judge.refusal(*words, "sum", "solution.py", cwd=judge / "p")


def test_a_link_to_the_reference_is_no_submission(judge):
    judge.write(OWN_SOLUTION, case("p/cases/sum/hand/1", "2 3", 5), {"p/class/ann.py": SUM})
    (judge / "p/class/bob.py").symlink_to("../solutions/sum/solution.py")
    assert judge.verdicts("p", "p/class") == {"ann.py": "AC", "bob.py": "CE"}
    assert judge.verdict("p", "p/class/bob.py") == "CE"


def test_a_project_may_be_reached_through_a_link(judge):
    judge.write(OWN_SOLUTION, case("p/cases/sum/hand/1", "2 3", 5))
    (judge / "alias").symlink_to("p")
    assert judge.verdict("alias", "alias/solutions/sum/solution.py") == "AC"
