import json

import pytest
from assignments import by_test, graded, notebook, problem, ranked, with_tests
from driver import said_of

TESTS = """
    import pytest
    from solution import double

    @pytest.mark.parametrize("number", [1, 2, 3])
    def test_double(number):
        assert double(number) == 2 * number
"""
RIGHT = "def double(n): return 2 * n"


def test_each_test_is_a_case_with_pytests_explanation(judge):
    result = graded(with_tests(judge, TESTS, RIGHT), "def double(n):\n    print('at', n)\n    return [2, 5][n - 1]")
    assert by_test(result) == {"test_double[1]": "AC", "test_double[2]": "WA", "test_double[3]": "RE"}
    _, wrong, crashed = result["cases"]
    assert "assert 5 == (2 * 2)" in wrong["message"]
    assert (wrong["group"], wrong["output"]) == ("test_it", "at 2\n")
    assert "IndexError" in crashed["message"]
    assert 'File "solution.py", line 3, in double' in crashed["message"]
    shown = judge("grade", "p", "class/ann.py", status=1).stdout
    assert "  test:\n    | @pytest.mark.parametrize" in shown
    assert "  printed:\n    | at 2" in shown


MISHAPS = {
    "while True: pass": "TLE",
    "__import__('time').sleep(99)": "TLE",
    "bytearray(b'x') * (200 << 20)": "MLE",
    "while True: print('x' * 9999)": "OLE",
    "__import__('os').abort()": "RE",
    "double(n)": "RE",
}


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]], ids=["confined", "unconfined"])
def test_limits_hold_per_test(judge, options):
    with_tests(judge, TESTS, RIGHT, time_limit="0.2s", memory_limit="100MiB", output_limit="1MiB")
    mishaps = list(MISHAPS)[:1] if options else MISHAPS
    for mishap in mishaps:
        result = graded(judge, f"def double(n):\n    if n == 2:\n        {mishap}\n    return 2 * n", *options)
        assert list(by_test(result).values()) == ["AC", MISHAPS[mishap], "AC"], mishap


def test_time_and_memory_are_not_carried_from_test_to_test(judge):
    with_tests(judge, TESTS, RIGHT, time_limit="0.3s", memory_limit="100MiB")
    source = """
        import time
        def double(n):
            held = b"x" * (60 << 20) if n == 1 else None
            end = time.process_time() + 0.15
            while time.process_time() < end: pass
            return 2 * n
    """
    first, second, third = graded(judge, source)["cases"]
    assert (first["verdict"], second["verdict"], third["verdict"]) == ("AC", "AC", "AC")
    assert first["memory_mib"] > 60 > third["memory_mib"]
    assert 0.14 < third["cpu_s"] < 0.25


def test_a_submission_that_cannot_be_imported(judge):
    sources = {"empty.py": "", "raises.py": "1 / 0", "syntax.py": "def", "c.c": "int main(){}"}
    results = ranked(with_tests(judge, TESTS, RIGHT), sources)
    verdicts = {name: result["verdict"] for name, result in results.items()}
    assert verdicts == {"empty.py": "RE", "raises.py": "RE", "syntax.py": "CE", "c.c": "CE"}
    assert "cannot import name 'double'" in said_of(results["empty.py"])
    assert "ZeroDivisionError" in said_of(results["raises.py"])
    assert "needs Python" in said_of(results["c.c"])


def test_a_submission_is_taken_under_the_name_that_tests_import(judge):
    sources = {
        "HW 1 (2).py": RIGHT,
        "bob.ipynb": notebook("%pip install nothing", RIGHT),
        "cy/Solution (1).py": "from twice import double",
        "cy/twice.py": RIGHT,
        "di/solution.py": RIGHT,
        "di/test_mine.py": "assert False",
        "di/conftest.py": "assert False",
        "ed/one.py": RIGHT,
        "ed/two.py": RIGHT,
    }
    results = ranked(with_tests(judge, TESTS, RIGHT), sources)
    assert [name for name, result in results.items() if result["verdict"] != "AC"] == ["ed"]
    assert "must hold a file named solution.py" in results["ed"]["message"]


def test_the_name_follows_from_the_tests_and_a_model_beside_them_is_not_used(judge):
    problem(judge, {"t/test_it.py": TESTS, "t/solution.py": RIGHT}, tests="t/test_it.py", reference="t/solution.py")
    assert graded(judge, "def double(n): return 2")["score"] == pytest.approx(100 / 3, abs=0.01)


def test_helpers_fixtures_setup_and_files(judge):
    files = {
        "tests/conftest.py": "import pytest\n@pytest.fixture\ndef offset(): return 1",
        "tests/numbers_of_mine.py": "BASE = 40",
        "tests/test_it.files/data.txt": "1",
        "setup.py": "BASE = 40",
    }
    tests = """
        from numbers_of_mine import BASE
        import solution
        def test_it(offset): assert solution.total() == BASE + offset
    """
    source = "def total(): return BASE + int(open('data.txt').read())"
    judge.write(files)
    assert graded(with_tests(judge, tests, source, setup="setup.py"), source)["verdict"] == "AC"
    assert graded(judge, "from numbers_of_mine import BASE\n" + source)["verdict"] == "RE"


def test_a_package_of_tests_with_data_above_it(judge):
    files = {
        "conftest.py": "import pytest\npytest.shift = 1",
        "data/answer.txt": "42",
        "tests/__init__.py": "",
        "tests/loading.py": "from pathlib import Path\nANSWER = int((Path(__file__).parent / '../data/answer.txt').read_text())",
    }
    tests = """
        import pytest
        from src.adding import f
        from .loading import ANSWER
        def test_it(): assert f() + pytest.shift == ANSWER
    """
    judge.write(files)
    with_tests(judge, tests, "def f(): return 41", submit="src/adding.py")
    assert [graded(judge, f"def f(): return {n}")["verdict"] for n in (41, 42)] == ["AC", "WA"]


def test_a_hidden_file_stays_hidden(judge):
    hidden = "from solution import double\ndef test_unguessable(): assert double(987654) == -1 + 1975309"
    judge.write({"tests/test_more.py": hidden})
    groups = {"test_more": {"hidden": True, "points": 3}, "test_it": {"points": 1}}
    with_tests(judge, TESTS, RIGHT, groups=groups)
    judge.edit("judge.yaml", '"tests/test_it.py"', '["tests/test_more.py", "tests/test_it.py"]')
    spy = """
        import os
        def double(n):
            open("seen", "a").write(f"{n} {os.environ}")
            print(open("seen").read())
    """
    assert "987654" in json.dumps(graded(judge, spy))
    for format in ("json", "table", "html", "gradescope", "junit"):
        shown = judge("grade", "p", "class/ann.py", "--student", "--format", format, status=1)
        assert not any(secret in shown.stdout + shown.stderr for secret in ("987654", "unguessable", "1975309"))


def test_skipped_tests_are_not_cases(judge):
    tests = (
        TESTS + "\n    @pytest.mark.skip\n    def test_later(): 1 / 0\n    @pytest.mark.xfail\n    def test_no(): 1 / 0"
    )
    with_tests(judge, tests, RIGHT).write({"a.py": RIGHT})
    report = judge.json("grade", "p", "a.py", status=0)
    assert len(report["results"][0]["cases"]) == 3
    assert "test_later, test_no" in report["notes"][0]


@pytest.mark.parametrize(
    ("tests", "cause"),
    [("def test_it(:", "SyntaxError"), ("import solution", "no tests"), ("import not_installed", "not_installed")],
)
def test_a_broken_file_of_tests_is_not_the_students_fault(judge, tests, cause):
    result = graded(with_tests(judge, tests, RIGHT), RIGHT)
    assert result["verdict"] == "JE"
    assert cause in result["message"]


def test_random_parameters(judge):
    tests = "import os, random, pytest, solution\n@pytest.mark.parametrize('n', [%s])\ndef test_it(n): assert solution.double"
    assert graded(with_tests(judge, tests % "random.random()", RIGHT), RIGHT)["verdict"] == "AC"
    assert (
        "other names in each run" in graded(with_tests(judge, tests % "os.urandom(9).hex()", RIGHT), RIGHT)["message"]
    )


def test_a_broken_conftest_is_named(judge):
    with_tests(judge, TESTS, RIGHT).write({"tests/conftest.py": "import not_installed"})
    assert "not_installed" in graded(judge, RIGHT)["message"]


def test_the_record_follows_the_tests(judge):
    with_tests(judge, TESTS, RIGHT)

    def reused():
        return {case["reused"] for case in ranked(judge, {"ann.py": RIGHT + " # of the record"})["ann.py"]["cases"]}

    assert [reused(), reused()] == [{False}, {True}]
    judge.edit("tests/test_it.py", "2 * number", "number * 2")
    assert reused() == {False}


def test_verify(judge):
    assert "no faults" in with_tests(judge, TESTS, RIGHT)("verify").stdout
    with_tests(judge, "import solution\ndef test_it(): pass", RIGHT)
    assert "an empty submission passes every test" in judge("verify", status=1).stdout
    with_tests(judge, TESTS, "def double(n): return 2")
    assert "the reference fails this test" in judge("verify", status=None).stdout


def test_mutants_score_the_tests(judge):
    with_tests(judge, TESTS, "def double(n):\n    if n > 100:\n        return 0\n    return 2 * n\n")
    mutants = judge.json("verify", "--mutants")["problems"][0]["mutants"]
    assert {survivor["line"] for survivor in mutants["survivors"]} == {2, 3}
    assert mutants["made"] > len(mutants["survivors"])
