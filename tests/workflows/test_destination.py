"""No output takes the place of anything that people made."""

import pytest
from driver import SUM, zipped


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("class.zip", ["rank", "sum", "class.zip"]),
        ("class/ann/notes.md", ["rank", "sum", "class"]),
        ("mine.py", ["grade", "sum", "mine.py"]),
        ("class/ann/main.py", ["grade", "sum", "mine.py"]),
        ("judge.yaml", ["rank", "sum"]),
        ("link.txt", ["rank", "sum"]),
        ("cases/sum/statement.md", ["verify", "sum"]),
        ("cases/sum/sample/1.in", ["solve", "sum", "cases/sum/sample/1.in"]),
        ("typed.txt", ["solve", "sum", "typed.txt"]),
        ("cases/sum/sample/1.ans", ["show", "sum", "sample/1"]),
        ("generators/sum/pairs.py", ["stress", "sum", "mine.py"]),
    ],
)
def test_an_input_is_never_replaced(project, name, words):
    project.write({"class.zip": zipped({"ann.py": SUM}), "class/ann/main.py": SUM, "class/ann/notes.md": "Notes"})
    project.write({"mine.py": SUM, "typed.txt": "1 2\n"})
    (project / "link.txt").symlink_to("cases/sum/sample/1.ans")
    before = (project / name).read_bytes()
    assert name in project.refusal(*words, "-o", name)
    assert (project / name).read_bytes() == before


@pytest.mark.parametrize("name", ["grades.csv", "class/grades.csv", "cases/grades.csv"])
def test_an_earlier_report_is_replaced(sums, name):
    for student in ("ann", "bob"):
        sums.write({f"class/{student}.py": SUM})
        sums("rank", "cases", "class", "-o", name)
        assert student in (sums / name).read_text()


@pytest.mark.parametrize("words", [["show", "sum", "sample/1"], ["verify", "sum"]])
def test_a_file_is_not_given_a_name_that_belies_its_format(project, words):
    assert "the format html cannot be made here" in project.refusal(*words, "-o", "page.html")
    assert not (project / "page.html").exists()
