import pytest
from assignments import notebook
from driver import SUM, said_of

from judge.languages.python.notebooks import as_source


def run(*cells):
    names = {}
    exec(as_source(notebook(*cells).encode()), names)
    return names["x"]


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["%matplotlib inline\n!pip install nothing\nx = 1\nlen?"], 1),
        (["x = 1", "%%bash\nx=2", "%%time\nx += 2"], 3),
        (["x = 1\nif x:\n    !ls\nfiles = !ls\nhere = %pwd"], 1),
        (["x = (7\n% 4\n!= 0)"], True),
        (["x = 7 \\\n  % 4"], 3),
        (["x = '''(\n%d\n!\n'''\n%ls"], "(\n%d\n!\n"),
        (["x = '(' # [ '''\n%ls"], "("),
    ],
)
def test_only_magics_and_shell_lines_are_left_out(cells, value):
    assert run(*cells) == value


@pytest.mark.parametrize(("fault", "verdict"), [("1 / 0", "RE"), ("def", "CE")])
def test_an_error_names_the_cell(sums, fault, verdict):
    sums.write({"a.ipynb": notebook("%time\n" + SUM, f"x = 1\n{fault}")})
    result = sums.grade("cases", "a.ipynb")
    assert result["verdict"] == verdict
    assert "code cell 2, line 2" in said_of(result) + "".join(case["stderr"] for case in result["cases"])


def test_in_a_class(sums):
    sums.write(
        {
            "class/ann.ipynb": "\ufeff" + notebook(SUM),
            "class/bob/work.ipynb": notebook("from adding import add\nadd()"),
            "class/bob/adding.py": f"def add(): {SUM}",
            "class/bob/.ipynb_checkpoints/work-checkpoint.ipynb": notebook("1 / 0"),
            "class/cy/answer.py": SUM,
            "class/cy/scratch.ipynb": notebook("print(0)"),
            "class/di.ipynb": "<html>",
        }
    )
    results = sums.rank("cases", "class")
    assert [name for name, result in results.items() if result["verdict"] != "AC"] == ["di.ipynb"]
    assert "is not a notebook" in results["di.ipynb"]["message"]


@pytest.mark.parametrize("line", [" " * 300_000 + "x", "'" + "\\'" * 150_000], ids=["blanks", "quotes"])
def test_a_long_line_is_read_in_one_pass(line):
    assert line.encode() in as_source(notebook(line).encode())
