"""The bundled problems, as `judge init --example` hands them to a user."""

import pytest


@pytest.mark.parametrize("problem", ["fruit", "fruit-plan", "wine", "wine-plan", "wine-hardest"])
def test_verify(judge, problem):
    judge("init", "--example", problem.partition("-")[0])
    assert judge("verify", problem).stdout.endswith(f"{problem}: no faults\n")


def test_greedy_is_caught_and_shrunk(judge):
    judge("init", "--example", "fruit")
    failure = judge.json("stress", "fruit", "greedy.py", "--seed=1", status=1)["failure"]
    assert 4 <= int(failure["input"].split()[0]) <= 7


def test_the_articles_experiment_and_a_csv_board(judge):
    judge("init", "--example", "fruit")
    table = judge("rank", "fruit-plan", "greedy.py", "exact.py", "--by", "group", "--case", "n100").stdout
    assert "mean time / cuts" in table
    assert "(optimum)" in table
    judge.write({"board.csv": "\ufeffx;y\r\n0;1\r\n3;1\r\n\r\n0;0\r\n3;2", "bad.csv": "2\n1,1\n1,1\n"})
    assert judge("solve", "fruit", "board.csv").stdout == "2\n"
    assert "bad.csv: line 3" in judge.refusal("add", "fruit", "bad.csv")
    judge("show", "fruit-plan", "board.csv", "greedy.py", "-o", "board.svg")
    assert "Optimum: 2 cuts" in (judge / "board.svg").read_text()


def test_a_submission_cannot_import_the_exact_solvers(judge):
    judge("init", "--example", "wine")
    judge.write({"copy.py": (judge / "solutions/wine/bidirectional.py").read_bytes()})
    assert "ModuleNotFoundError" in judge("grade", "wine", "copy.py", "--case", "sample", status=1).stdout
    assert "->" in judge("solve", "wine", "cases/wine/sample/1-halves.in", "--", "--ways").stdout
