import csv
import io
import json
import os
import pty
from xml.etree import ElementTree

import pytest
from driver import SUM
from markdown_it import MarkdownIt
from wcwidth import wcswidth

NAMES = [
    "=1+1.py",
    "<img src=x onerror=alert(1)>.py",
    "a|b *c* [d](e).py",
    "\x1b[31mred\n.py",
    "张三李四.py",
    "x;=2.py",
]

HOSTILE = "import sys\nfor out in sys.stdout, sys.stderr: out.write('</script><b id=x>]]>\\0\\x1b[2J\\ufffe')"


@pytest.fixture
def hostile(sums):
    sums.write({f"class/{name}": HOSTILE + "#" * index for index, name in enumerate(NAMES)} | {"class/good.py": SUM})
    return lambda kind, *more: sums("rank", "cases", "class", "--format", kind, *more).stdout


def test_table_aligns_and_fits(sums, hostile):
    rows = hostile("table").splitlines()[1:]
    assert len(rows) == len(NAMES) + 3
    assert len(set(map(wcswidth, rows))) == 1
    sums.environment["COLUMNS"] = "60"
    assert max(map(wcswidth, hostile("table").splitlines())) <= 60


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_colour_is_for_terminals_that_want_it(sums, no_colour):
    screen, terminal = pty.openpty()
    sums.environment |= {"NO_COLOR": no_colour, "TERM": "xterm"}
    sums("rank", "cases", "right.py", stdout=terminal, stderr=terminal)
    assert (b"\x1b[32mAC" in os.read(screen, 1 << 16)) == (not no_colour)


@pytest.mark.parametrize("delimiter", ",;")
def test_csv_holds_no_formula(hostile, delimiter):
    sheet = hostile("csv")
    assert sheet.startswith("\ufeffproblem,rank,solution,verdict,score")
    rows = list(csv.reader(io.StringIO(sheet), delimiter=delimiter))
    assert len(rows) == len(NAMES) + 2
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_markdown_holds_no_markup(hostile):
    html = MarkdownIt().enable("table").render(hostile("markdown"))
    assert "a|b *c* [d](e).py" in html
    assert "<img" not in html


def test_junit_is_valid(hostile):
    suites = ElementTree.fromstring(hostile("junit").encode())
    assert sorted(suite.get("failures") for suite in suites) == ["0"] + ["2"] * len(NAMES)


def test_gradescope_scores(project):
    document = json.loads(project("grade", "sum", "solutions/sum/floats.py", "--format", "gradescope", status=1).stdout)
    assert document["score"] == sum(test.get("score", 0) for test in document["tests"]) == 40


def test_page(sums, hostile, page):
    hostile("html", "-o", "page.html")
    page.goto((sums / "page.html").as_uri())
    names = page.locator(".sortable tbody .name")
    assert names.first.inner_text() == "good.py"
    assert NAMES[1] in names.all_inner_texts()
    for _ in range(2):
        page.get_by_role("button", name="Score").click()
    page.get_by_role("button", name="Score").click()
    assert names.last.inner_text() == "good.py"
    assert page.locator(".plot circle").count() == 2 * (len(NAMES) + 1)
    page.locator(".grid button.WA").first.click()
    assert "</script><b id=x>" in page.locator("dialog").inner_text()
    assert page.locator("dialog mark").first.inner_text() == "42"
    assert page.locator("#x, img").count() == 0


def test_page_shows_the_problems_picture(project, page):
    draw = 'import sys\nprint(f\'<svg xmlns="http://www.w3.org/2000/svg" width="{len(sys.argv)}0" height="9"/>\')'
    project.write({"draw.py": draw})
    project.edit("judge.yaml", "    validator:", "    draw: {svg: draw.py}\n    validator:")
    project("rank", "-o", "page.html")
    page.goto((project / "page.html").as_uri())
    page.locator(".grid button.WA").click()
    page.wait_for_function("() => document.querySelector('dialog img').naturalWidth === 40")
    assert page.locator("dialog h3").last.inner_text() == "The answer and this output"


@pytest.mark.parametrize("broken", ["checker", "reference"])
def test_a_judge_error_has_no_score_in_any_format(sums, broken):
    sums.write({"bad.py": "1 / 0"}, {"cases/3.in": "1 1"} if broken == "reference" else {})
    words = ["cases", "right.py", f"--{broken}", "bad.py", *(["--protocol=icpc"] if broken == "checker" else [])]
    gradescope = json.loads(sums("grade", *words, "--format=gradescope", status=3).stdout)
    assert not [part for part in (gradescope, *gradescope["tests"]) if "score" in part]
    result = sums.grade(*words, status=3)
    assert {result["score"], result["points"], *(one["score"] for one in result["cases"])} == {None}
    for command in ("grade", "rank"):
        rows = csv.DictReader(io.StringIO(sums(command, *words, "--format=csv", status=3).stdout))
        assert {row.get("score", "") for row in rows} == {""}
