import json
import sys

import pytest
from driver import SUM, eventually, process_named

GENERATOR = "generators/sum/pairs.py"


def generated(project):
    return {
        path.relative_to(project.folder): path.read_bytes() for path in project.folder.glob("cases/*/generated/*/*")
    }


def test_two_judges_in_one_project(project):
    both = [project.start("grade", "sum", "solutions/sum/exact.py") for _ in range(2)]
    assert ["score 100" in process.communicate()[0] for process in both] == [True, True]
    assert "all up to date" in project("generate").stdout


def test_a_read_only_project_works(project):
    """Root ignores modes, so the folder's place is taken by a file instead."""
    project.write({"cases/sum/generated": ""})
    before = sorted(project.folder.rglob("*"))
    assert project.grade("sum", "exact.py", status=0)["score"] == 100
    assert sorted(project.folder.rglob("*")) == before


def test_generation_repeats_and_redoes_only_what_is_stale(project):
    assert "10 generated, 10 answered" in project("generate").stdout
    first = generated(project)
    (project / GENERATOR).touch()
    assert "all up to date" in project("generate").stdout
    project.edit(
        "judge.yaml",
        "      small: {run",
        f'      tiny: {{run: "{GENERATOR} --max 0 --seed {{seed}}", count: 2}}\n      small: {{run',
    )
    said = project("generate").stdout
    assert "2 generated, 2 answered" in said
    assert "generated/tiny/002 is a duplicate of generated/tiny/001" in said
    assert first.items() < generated(project).items()
    project.edit("solutions/sum/exact.py", "a + b", "b + a")
    project.edit("judge.yaml", "count: 2", "count: 0")
    assert "0 generated, 10 answered" in project("generate").stdout
    assert generated(project) == first


def test_an_edited_generated_file_is_neither_trusted_nor_lost(project):
    project("generate")
    project.write({"cases/sum/generated/small/001.ans": "mine\n", "cases/sum/generated/small/own.in": "1 1\n"})
    result = project.grade("sum", "exact.py", status=0)
    assert "generated/small/own" in [case["name"] for case in result["cases"]]
    assert b"mine\n" in generated(project).values()


def test_invalid_inputs(project):
    project.write({"cases/sum/hand/bad.in": "1\n"})
    assert "hand/bad.in: is not a valid input: expected one line" in project.refusal("generate")
    (project / "cases/sum/hand/bad.in").unlink()
    project.edit("judge.yaml", "--max 1000 ", f"--max {10**19} ")
    assert "made an invalid input" in project("generate", status=3).stderr


SLOW_SUM = "import ctypes, time\nctypes.CDLL(None).prctl(15, b'slowsum', 0, 0, 0)\ntime.sleep(0.2)\n" + SUM


def test_another_reference_beside_a_running_rank_changes_nothing(judge):
    judge.write({"judge.yaml": "problems: {p: {reference: ref.py, generate: {g: {run: 'gen.py {seed}', count: 4}}}}"})
    judge.write(
        {"gen.py": "import sys\nprint(sys.argv[1], 1)", "ref.py": SUM, "draft.py": "print(0)", "slow.py": SLOW_SUM}
    )
    with judge.start("rank", "p", "slow.py", "-j1", "--format=json") as first:
        process_named(first, "slowsum")
        before = generated(judge)
        assert judge.verdict("p", "draft.py", "--reference", "draft.py") == "AC"
        assert json.loads(first.communicate()[0])["results"][0]["verdict"] == "AC"
    assert generated(judge) == before
    assert judge.verdicts("p", "slow.py") == {"slow.py": "AC"}


def test_a_killed_generate_leaves_no_cases_behind(judge):
    config = "problems: {p: {reference: ref.py, generate: {%s: {run: 'gen.py {seed}', count: %d}}}}"
    judge.write({"judge.yaml": config % ("old", 500), "ref.py": SUM})
    judge.write({"gen.py": "import sys, time\ntime.sleep(0.05)\nprint(sys.argv[1], 1)"})
    with judge.start("generate") as first:
        eventually(lambda: len(list(judge.folder.glob("cases/p/generated/old/*.ans"))) > 3)
        first.kill()
    judge.write({"judge.yaml": config % ("new", 3), "ref.py": "print(int(input().split()[0]) - 1)"})
    assert [one["group"] for one in judge.grade("p", "ref.py", status=0)["cases"]] == ["new"] * 3


@pytest.mark.parametrize("module", ["dep.py", "dep/__init__.py"])
def test_answers_follow_a_package_that_the_reference_imports(judge, module):
    judge("--without-pip", "env", command=[sys.executable, "-m", "venv"])
    [site] = judge.folder.glob("env/lib/*/site-packages")
    judge.write({"p/judge.yaml": "problems: {p: {reference: ref.py}}\nlanguages: {python: {tool: ../env/bin/python}}"})
    judge.write(
        {"p/cases/p/1.in": "", "p/ref.py": "import dep\nprint(dep.V)", "new.py": "print(22)", site / module: "V = 1"}
    )
    assert judge.verdict("p", "new.py") == "WA"
    judge.write({site / module: "V = 22"})
    assert judge.verdict("p", "new.py") == "AC"
