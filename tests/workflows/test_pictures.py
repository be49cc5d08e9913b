import re


def test_the_output_of_a_run_that_crashed_is_not_drawn_as_right(judge):
    judge("init", "--example", "wine")
    answer = (judge / "cases/wine/sample/1-halves.ans").read_text()
    judge.write({"right.py": f"print({answer!r})", "crashes.py": f"print({answer!r})\n1 / 0"})
    for name, is_called_right in (("right.py", True), ("crashes.py", False)):
        judge("show", "wine", "sample/1-halves", name, "-o", "page.html")
        assert bool(re.search(r"\bRight:", (judge / "page.html").read_text())) == is_called_right
