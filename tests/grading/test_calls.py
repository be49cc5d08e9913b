import pytest
from assignments import graded, notebook, problem, ranked
from driver import case, need_tool_for, said_of

RIGHT = "def search(x, numbers): return sum(n < x for n in numbers)"


@pytest.fixture
def search(judge):
    return problem(judge, case("cases/p/1", "search(42, (1, 5))", 2), input="call")


def test_a_failure_reads_as_a_sentence(search):
    sources = {
        "wrong.py": "def search(*_): return 1",
        "prints.py": "def search(*_): print(2)",
        "lazy.py": "def search(*_): yield 2",
        "raises.py": "def search(*_): return [][0]",
        "exits.py": "def search(*_): exit()",
        "equal.py": "class A:\n    __eq__ = lambda *_: True\n    __repr__ = lambda _: '2'\ndef search(*_): return A()",
    }
    said = {name: result["cases"][0]["message"] for name, result in ranked(search, sources).items()}
    assert said["wrong.py"] == "search(42, (1, 5)) returned 1; expected 2"
    assert "must return its result" in said["prints.py"]
    assert "returned <generator object>" in said["lazy.py"]
    assert said["raises.py"] == "search(42, (1, 5)) raised IndexError: list index out of range"
    assert "ended the program before it returned" in said["exits.py"]
    assert "returned <A object>" in said["equal.py"]


def test_what_else_a_file_holds_does_no_harm(search):
    sources = {
        "prints.py": f"print('hello')\n{RIGHT}\nprint(search(1, ()))",
        "guarded.py": f"{RIGHT}\nif __name__ == '__main__':\n    1 / 0",
        "asks.py": f"{RIGHT}\nprint(search(int(input('x? ')), ()))",
        "exits.py": f"{RIGHT}\nraise SystemExit(1)",
        "dataclass.py": f"from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass A:\n    x: int\n{RIGHT}",
        "numpy_user.py": "import numpy\ndef search(x, numbers): return numpy.searchsorted(numbers, x)",
        "random.py": RIGHT,
        "Ann Lee.ipynb": notebook("!ls", RIGHT),
    }
    results = ranked(search, sources)
    assert {name: result["verdict"] for name, result in results.items()} == dict.fromkeys(sources, "AC")


def test_under_pypy(search):
    need_tool_for("a.pypy")
    assert graded(search, RIGHT, "--language", "pypy")["verdict"] == "AC"


def test_statements_setup_and_a_tolerance(judge):
    files = case("cases/p/1", "size = 2\nhalves(\n  Box(size))", "{'a': [1.0, 0.5],  # by hand\n 'b': (None,)}")
    setup = {"setup.py": "class Box:\n    def __init__(self, size): self.size = size"}
    problem(judge, files, setup, input="call", setup="setup.py", checker={"tolerance": 1e-3})
    source = "def halves(box): return {'b': (None,), 'a': [1, 1 / box.size + %s]}"
    assert graded(judge, source % 1e-4)["verdict"] == "AC"
    assert graded(judge, source % 1e-2)["cases"][0]["message"].startswith("halves( Box(size)) returned")


@pytest.mark.parametrize(("given", "cause"), [("f(", "never closed"), ("x = f(1)", "must be an expression")])
def test_an_input_that_is_no_call(judge, given, cause):
    problem(judge, case("cases/p/1", given, 1), {"a.py": ""}, input="call")
    refusal = judge.refusal("grade", "p", "a.py")
    assert "1.in" in refusal
    assert cause in refusal


def test_an_answer_that_is_no_literal_is_the_problems_fault(judge):
    result = graded(problem(judge, case("cases/p/1", "f()", "hello"), input="call"), "def f(): return 'hello'")
    assert result["verdict"] == "JE"
    assert "no Python literal" in said_of(result)


def test_stress_shrinks_the_literals(judge):
    judge("init", "--example", "calls")
    failure = judge.json("stress", "search", "off_by_one.py", "--seed", 1)["failure"]
    assert len(failure["input"]) <= len("search(-10, (-10,))\n")
    assert "returned 1; expected 0" in failure["message"]


def test_mutants(judge):
    judge("init", "--example", "calls")
    mutants = judge.json("verify", "--mutants", "--seconds", 0.1, "--seed", 1)["problems"][0]["mutants"]
    assert mutants["made"] > 3 * len(mutants["survivors"])
