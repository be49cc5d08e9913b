import pytest
from driver import SUM

ICPC = "import sys\ngiven, answer, feedback = sys.argv[1:4]\n"

TESTLIB = "import sys\ngiven, output, answer = sys.argv[1:4]\n"


def problem(judge, section, own):
    config = f"problems:\n  p:\n    time_limit: 0.2\n    {section}\n"
    judge.write({"judge.yaml": config, "own.py": own, "cases/p/1.in": "37\n", "cases/p/1.ans": "37\n", "a.py": SUM})


@pytest.mark.parametrize(
    ("protocol", "body", "verdict", "score", "message"),
    [
        ("icpc", "sys.exit(42 if input() == open(answer).read().strip() else 43)", "AC", 100, ""),
        ("icpc", "open(feedback + 'judgemessage.txt', 'w').write('no good')\nexit(43)", "WA", 0, "no good"),
        ("icpc", "open(feedback + 'score_multiplier.txt', 'w').write('0.25')\nexit(42)", "AC", 25, ""),
        ("icpc", "open(feedback + 'score_multiplier.txt', 'w').write('nan')\nexit(42)", "JE", None, "number"),
        ("icpc", "exit(0)", "JE", None, "must exit with 42"),
        ("testlib", "exit(open(output).read() != open(answer).read())", "AC", 100, ""),
        ("testlib", "exit('wrong answer 1st differs')", "WA", 0, "1st differs"),
        ("testlib", "exit(2)", "WA", 0, ""),
        ("testlib", "exit(3)", "JE", None, "code 3"),
        ("testlib", "sys.stderr.write('points 0.5 half')\nexit(7)", "AC", 50, "half"),
        ("testlib", "sys.stderr.write('partially correct (1) a bit')\nexit(1)", "AC", 1, "a bit"),
    ],
)
def test_checker(judge, protocol, body, verdict, score, message):
    problem(judge, f"checker: {{run: own.py, protocol: {protocol}}}", (ICPC if protocol == "icpc" else TESTLIB) + body)
    result = judge.grade("p", "a.py")
    assert (result["verdict"], result["score"]) == (verdict, score)
    assert message in result["cases"][0]["message"]


@pytest.mark.parametrize(
    ("stderr", "code", "verdict", "score"),
    [
        ("partially correct (0) found " + "7" * 3000, 0, "WA", 0),
        ("checking\npartially correct (0) found 7", 0, "WA", 0),
        ("checking... partially correct (0) found 7", 0, "WA", 0),
        ("log\n" * 3000 + "partially correct (40) " + "7" * 3000, 40, "AC", 40),
        ("partially correct (40) built with TESTSYS", 90, "AC", 40),
        ("checking\npoints 0.5 half", 7, "AC", 50),
        ("points 0 found\npoints 1", 7, "WA", 0),
        ("wrong answer found\npartially correct (100)", 1, "WA", 0),
        ("wrong answer found\nTraceback (most recent call last)", 1, "WA", 0),
        ("FAIL the jury is wrong\npartially correct (3)", 3, "JE", None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_testlib_verdict_is_found_wherever_it_stands_and_cannot_be_forged(judge, stderr, code, verdict, score):
    problem(
        judge, "checker: {run: own.py, protocol: testlib}", f"import sys\nsys.stderr.write({stderr!r})\nexit({code})"
    )
    result = judge.grade("p", "a.py")
    assert (result["verdict"], result["score"]) == (verdict, score)
