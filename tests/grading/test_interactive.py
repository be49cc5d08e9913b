"""Checkers and interactors under both conventions."""

import pytest
from driver import SUM

TESTLIB = "import sys\ngiven, output, answer = sys.argv[1:4]\n"

INTERACTOR = """import sys
def end(accepted, why=""):
    print(why, file=sys.stderr)
    sys.exit({accept} if accepted else {reject})
secret = int(open(sys.argv[1]).read())
for _ in range(8):
    line = sys.stdin.readline()
    if not line.strip().isdigit():
        print("stop", flush=True)
        end(False, "no guess")
    print("=" if int(line) == secret else "<" if secret < int(line) else ">", flush=True)
    if int(line) == secret:
        end(True)
end(False, "too many guesses")
"""

SEARCH = """low, high = 0, 128
while print(guess := (low + high) // 2, flush=True) or (reply := input()) != "=":
    low, high = (low, guess) if reply == "<" else (guess, high)
"""


def problem(judge, section, own):
    config = f"problems:\n  p:\n    time_limit: 0.2\n    {section}\n"
    judge.write({"judge.yaml": config, "own.py": own, "cases/p/1.in": "37\n", "cases/p/1.ans": "37\n", "a.py": SUM})


@pytest.mark.parametrize(
    ("protocol", "solution", "verdict"),
    [
        ("icpc", SEARCH, "AC"),
        ("testlib", SEARCH, "AC"),
        ("testlib", "while True: print(1, flush=True); input()", "WA"),
        ("icpc", "print('x', flush=True)\nint(input())", "WA"),
        ("icpc", "print('x', flush=True)\nwhile True: pass", "WA"),
        ("icpc", "pass", "WA"),
        ("icpc", "1 / 0", "RE"),
        ("icpc", SEARCH + "exit(1)", "RE"),
        ("icpc", SEARCH + "while True: pass", "TLE"),
        ("icpc", "input()", "TLE"),
        ("icpc", "held = b'x' * (300 << 20)", "MLE"),
    ],
)
def test_interactor(judge, protocol, solution, verdict):
    codes = {"accept": 42, "reject": 43} if protocol == "icpc" else {"accept": 0, "reject": 1}
    problem(judge, f"interactor: {{run: own.py, protocol: {protocol}}}", INTERACTOR.format(**codes))
    judge.write({"a.py": solution})
    assert judge.grade("p", "a.py", "--memory-limit=32")["verdict"] == verdict


@pytest.mark.parametrize("interactor", ["1 / 0", "while True: pass"])
def test_a_failing_interactor_is_a_judge_error(judge, interactor):
    problem(judge, "interactor: {run: own.py, protocol: icpc}", interactor)
    judge.write({"a.py": SEARCH})
    assert judge.grade("p", "a.py", status=3)["verdict"] == "JE"


def test_an_interactor_may_close_its_output_first(judge):
    problem(
        judge,
        "interactor: {run: own.py, protocol: icpc}",
        "import os\nos.write(1, b'1 2')\nos.close(1)\nexit(42 + (input() != '3'))",
    )
    judge("grade", "p", "a.py")


def test_a_testlib_interactor_hands_on_to_the_checker(judge):
    relay = TESTLIB + "print(open(given).read(), end='', flush=True)\nopen(output, 'w').write(input())"
    problem(judge, "interactor: {run: own.py, protocol: testlib}\n    checker: tokens", relay)
    judge.write({"b.py": "print(1)"})
    assert [result["verdict"] for result in judge.json("grade", "p", "a.py", "b.py")["results"]] == ["AC", "WA"]
