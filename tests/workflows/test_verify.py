"""Break one thing in a good problem, and expect that fault by name."""

import pytest
from driver import SUM, case

GENERATOR = "generators/sum/pairs.py"

BURN = "import time\nwhile time.process_time() < {} * (line == '40 2'): pass\nprint(sum(map(int, line.split())))"

CHECK = "import sys\ngot, wanted = (open(name, 'rb').read().split() for name in sys.argv[2:4])\n"


def faults(judge, *more, status=1):
    [report] = judge.json("verify", *more, status=status)["problems"]
    return {fault["kind"] for fault in report["faults"]}


def test_a_good_problem(project):
    said = project("verify").stdout
    assert "generated/large/001   WA" in said
    assert "suggested time limit" in said
    assert said.endswith("sum: no faults\n")


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"cases/sum/hand/a.in": "1 2 3\n"}, "invalid-input"),
        ({"cases/sum/hand/a.in": "40 2\r\n"}, "duplicate-case"),
        ({"cases/sum/hand/a.in": "1 1\n", "cases/sum/hand/a.ans": "3\n"}, "answer-disagrees"),
        ({GENERATOR: "print('no')"}, "invalid-input"),
        ({GENERATOR: "1 / 0"}, "program-failed"),
        ({GENERATOR: "from random import *\nprint(randrange(10**18), 1)"}, "generator-unrepeatable"),
        ({GENERATOR: "print(10**18 - 1, 2)"}, "generator-ignores-seed"),
        ({"solutions/sum/floats.py": SUM}, "weak-cases"),
        ({"solutions/sum/new.py": "print(0)"}, "unexpected-verdict"),
    ],
)
def test_broken_files(project, files, kind):
    project.write(files)
    assert kind in faults(project)


@pytest.mark.parametrize(
    ("checker", "kind"),
    [
        ("exit(got != wanted)", None),
        ("exit(1)", "checker-rejects-reference"),
        ("exit(any(a != b for a, b in zip(got, wanted)))", "checker-accepts-damage"),
        ("exit(len(got) != len(wanted))", "checker-accepts-damage"),
        ("exit(int(got[0]) != int(wanted[0]))", "checker-crashes"),
    ],
)
def test_checkers(project, checker, kind):
    project.edit("judge.yaml", "    validator:", "    checker: {run: check.py, protocol: testlib}\n    validator:")
    project.write({"check.py": CHECK + checker})
    assert kind in faults(project) if kind else not faults(project, status=0)


@pytest.mark.parametrize(("seconds", "verdict", "kind"), [(0.14, "AC", "tight-limit"), (0.27, "TLE", "loose-limit")])
def test_margins(project, seconds, verdict, kind):
    project.edit("judge.yaml", "floats.py: WA", f"floats.py: WA\n      burn.py: {verdict}")
    project.write({"solutions/sum/burn.py": "line = input()\n" + BURN.format(seconds)})
    assert faults(project, "--time-limit", "0.2") == {kind}


def test_mutants_find_a_missing_case_and_then_do_not(judge):
    config = "problems: {p: {reference: ref.py, generate: {g: {run: 'gen.py {seed}', count: 0}}}}"
    reference = "n = int(input())\nif n < 5:\n    print('low')\nelse:\n    print('high')\nunused = 1\n"
    generator = "import sys\nprint(int(sys.argv[1]) % 10)"
    judge.write(
        {"judge.yaml": config, "ref.py": reference, "gen.py": generator, "cases/p/1.in": "1", "cases/p/2.in": "9"}
    )
    said = judge("verify", "--mutants", "--seconds", "0.5", "--seed", "1", "--save", status=1).stdout
    assert "ref.py:2: n < 5 -> n <= 5  [CAUGHT" in said
    assert "ref.py:6: 1 -> 2  [not told apart]" in said
    assert {path.read_text() for path in judge.folder.glob("cases/p/found/g/*.in")} == {"4\n", "5\n"}
    assert not faults(judge, "--mutants", "--seconds", "0.2", status=0)


def test_mutants_are_made_for_the_problems_that_can_have_them(judge):
    judge.write(case("cases/a/hand/1", "2 3", 5), case("cases/b/hand/1", "2 3", 5), {"solutions/b/s.py": SUM})
    judge.write(
        {
            "judge.yaml": "problems: {a: {reference: ref.py}, b: {}}",
            "ref.py": "a, b = map(int, input().split())\nprint(a + b)",
        }
    )
    first, second = judge.json("verify", "--mutants", "--seconds", "0.1", status=0)["problems"]
    assert first["mutants"]["made"] > 0
    assert "they need a reference in Python" in second["unchecked"][0]
