import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.workflows.stress import moves
from judge.workflows.stress.layout import infer, lines_of, shape_of, text_of

SEEDED = "import random, sys\nrandom.seed(int(sys.argv[1]))\nr = random.randint\n"

LIST = SEEDED + "print(200)\nprint(*(r(1, 1000) for _ in range(200)))"

STRICT_READ = "n = int(input())\na = list(map(int, input().split()))\nassert len(a) == n\n"

VALIDATOR = STRICT_READ + "assert n and all(1 <= x <= 1000 for x in a)"


def stress(judge, generator, reference, solution, *more, status=1):
    judge.write({"gen.py": generator, "ref.py": reference, "a.py": solution, "valid.py": VALIDATOR})
    return judge.json(
        "stress", "a.py", "--generator", "gen.py", "--reference", "ref.py", "--seed=1", *more, status=status
    )


def counted_rows(rows):
    return [f"{len(rows)} 77", *rows]


numbers = st.lists(st.integers(100, 999).map(str), min_size=2, max_size=6)

FORMS = {
    "list": (numbers, lambda a: [str(len(a)), " ".join(a)]),
    "two lists": (numbers, lambda a: [f"500 {len(a)}", " ".join(a), " ".join(a)]),
    "own count": (numbers, lambda a: [" ".join([str(len(a)), *a])]),
    "rows": (numbers, lambda a: counted_rows([f"{x} {x}" for x in a])),
    "square": (numbers, lambda a: [str(len(a)), *[" ".join(a)] * len(a)]),
    "grid": (numbers, lambda a: [f"{len(a)} {len(a) + 4}", *["#" * (len(a) + 4)] * len(a)]),
    "tests": (numbers, lambda a: [str(len(a)), *(row for n in range(2, len(a) + 2) for row in (str(n), "123 " * n))]),
}


@pytest.mark.parametrize("validator", [[], ["--validator", "valid.py"]], ids=["alone", "validated"])
def test_a_fault_that_needs_one_element_comes_back_with_one(judge, validator):
    lax = "input()\na = list(map(int, input().split()))\n"
    failure = stress(judge, LIST, lax + "print(sum(a))", lax + "print(sum(x for x in a if x < 900))", *validator)[
        "failure"
    ]
    assert (failure["verdict"], failure["input"], failure["answer"], failure["output"]) == (
        "WA",
        "1\n900\n",
        "900\n",
        "0\n",
    )


def test_with_no_validator_the_generators_habits_are_kept(judge):
    generator = SEEDED + "n = r(8, 12)\nprint(n)\nprint(*sorted(random.sample(range(5, 99), n)))"
    failure = stress(judge, generator, "input()\nprint(len(set(input().split())))", "print(min(3, int(input())))")[
        "failure"
    ]
    assert failure["input"].split()[1:] == sorted(set(failure["input"].split()[1:]), key=int)
    assert failure["input"].split()[1] == "5"


def test_a_tree_stays_a_tree(judge):
    generator = SEEDED + "n = r(6, 30)\nprint(n)\nfor v in range(2, n + 1): print(r(1, v - 1), v)"
    count, *edges = stress(judge, generator, "print(int(input()) > 3)", "print(False)")["failure"]["input"].splitlines()
    reached = {1}
    for _ in edges:
        reached |= {int(v) for edge in edges if reached & set(map(int, edge.split())) for v in edge.split()}
    assert reached == set(range(1, int(count) + 1))
    assert len(edges) == int(count) - 1


def test_an_unknown_form_is_not_shrunk_blindly(judge):
    generator = SEEDED + "n = r(2, 9)\nprint(n)\nprint(*range(2 * n + 3))"
    failure = stress(judge, generator, "print(1)", "print(2)")["failure"]
    assert failure["input"] == failure["original_input"]
    assert "not shrunk" in failure["caveat"]


def test_a_seed_gives_one_result_and_it_can_be_saved(project):
    said = project("stress", "sum", "floats.py", "--save", "-j3", status=1).stdout
    again = shlex.split(said.partition("Find it again: judge")[2].splitlines()[0])
    [saved] = (project / "cases/sum/found").glob("large/*.in")
    assert project.json(*again, "-j1", status=1)["failure"]["input"] == saved.read_text()
    assert project.grade("sum", "floats.py", "--case", "found")["verdict"] == "WA"


def test_no_failure(project):
    report = project.json("stress", "sum", "exact.py", "--seconds", "0.3", status=0)
    assert report["failure"] is None
    assert report["tried"] > 0


def test_an_invalid_input_is_the_generators_fault(judge):
    judge.write({"gen.py": "print(2)\nprint(1)", "ref.py": "print(1)", "a.py": STRICT_READ, "valid.py": VALIDATOR})
    words = ["--generator", "gen.py", "--reference", "ref.py", "--validator", "valid.py"]
    assert "made an invalid input" in judge("stress", "a.py", *words, status=3).stderr


def test_slowest(judge):
    solution = "import time\nn = int(input())\nwhile time.process_time() < 0.03 * (n == 3): pass"
    report = stress(judge, SEEDED + "print(r(0, 3))", "", solution, "--slowest", "--iterations=12", status=0)
    assert report["slowest"]["input"] == "3\n"


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=15)
@given(data=st.data())
def test_removals_keep_counts_in_step(form, data):
    values, laid_out = FORMS[form]
    samples = [["100"] * 2, ["100"] * 5, data.draw(values)]
    examples = [lines_of("\n".join(laid_out(sample)).encode()) for sample in samples]
    layout = infer(examples)
    smaller = list(moves.counted_removals(layout, examples[-1]))
    assert smaller
    for lines in smaller:
        assert len(text_of(lines)) < len(text_of(examples[-1]))
        assert shape_of(layout, lines)


def test_a_saved_case_joins_its_generators_group(project):
    project.edit("judge.yaml", ", all_or_nothing: true", "")
    project.write({"rare.py": "a, b = map(int, input().split())\nprint(a + b + (abs(a) > 1000 and a % 64 == 0))"})
    assert project.grade("sum", "rare.py")["score"] == 100
    given = project.json("stress", "sum", "rare.py", "--save", "--seed=1", status=1)["failure"]["input"]
    result = project.grade("sum", "rare.py")
    assert (result["score"], result["cases"][-1]["group"], result["cases"][-1]["hidden"]) == (90, "large", True)
    assert given.strip() not in project("grade", "sum", "rare.py", "--student", status=1).stdout


def test_with_no_validator_the_generators_own_input_is_saved(judge):
    judge.write({"judge.yaml": "problems: {p: {reference: ref.py, generate: {g: 'gen.py {seed}'}}}"})
    judge.write({"gen.py": LIST, "ref.py": "print(1)", "a.py": "print(2)"})
    failure = judge.json("stress", "p", "a.py", "--save", "--seed=1", status=1)["failure"]
    assert (judge / failure["saved"]).read_text() == failure["original_input"] != failure["input"]
