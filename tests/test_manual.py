"""The examples in docs/, run as they are printed."""

import re
import shutil
import sys

import pytest
from driver import ROOT, SUM, zipped


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def follow(judge, page):
    script = f'judge() {{ "{sys.executable}" -m judge "$@"; }}\n' + "".join(blocks(page, "sh"))
    return judge("-euc", script, command=["bash"]).stdout


def test_the_tutorial(judge):
    said = follow(judge, "tutorial.md")
    assert "largest: no faults" in said
    assert "expected '-2', got '0'" in said
    assert "largest,1,ann.py,AC,100" in (judge / "course/grades.csv").read_text()
    assert "median: no faults" in said
    assert "median,1,cy.py,WA,70" in (judge / "course/week2.csv").read_text()


def test_the_validator_the_checker_and_the_interactor(judge):
    said = follow(judge, "checkers.md")
    assert "divisor: no faults" in said
    assert "guess: no faults" in said
    assert judge.verdicts("divisor", "thirteen.py", "two.py") == {"thirteen.py": "AC", "two.py": "WA"}
    assert "2 is not a proper divisor of 91" in judge("grade", "divisor", "two.py", status=1).stdout
    judge.write({"prime.txt": "97\n", "counts.py": "for n in range(1, 101): print(n); input()", "crashes.py": "1 / 0"})
    assert "97 is not composite" in judge.refusal("add", "divisor", "prime.txt")
    assert judge.verdicts("guess", "counts.py", "crashes.py") == {"counts.py": "WA", "crashes.py": "RE"}


def test_the_python_examples(project):
    project.write({"cases/1.in": "1 2\n", "cases/1.ans": "3\n", "sol.py": SUM, "class.zip": zipped({"ann.py": SUM})})
    functions, engine = (project("-c", code, command=[sys.executable]).stdout for code in blocks("python.md", "python"))
    assert functions == "AC 100.0\n1 ann.py 100.0\n"
    assert "sol.py" in engine


@pytest.mark.skipif(not shutil.which("perl"), reason="no perl")
def test_a_language_and_a_format_are_each_one_module_and_one_line(sums):
    shutil.copytree(ROOT / "judge", sums / "fork/judge")
    sums.environment["PYTHONPATH"] = str(sums / "fork")
    for module in blocks("architecture.md", "python"):
        sums.write({f"fork/{module.splitlines()[0].removeprefix('# ')}": module})
    page = (ROOT / "docs/architecture.md").read_text()
    lines = {listing: line for line, listing in re.findall(r"add `([^`]+)` to `(\w+)`", page)}
    for package, listing in (("languages", "FAMILIES"), ("formats", "FORMATS")):
        sums.edit(f"fork/judge/{package}/__init__.py", f"{listing} = (", f"{listing} = ({lines[listing]}")
    sums.write(
        {"cases/timelimit.txt": "700ms\n", "a.pl": "use strict; my @n = split ' ', <STDIN>; print $n[0] + $n[1];"}
    )
    result = sums.grade("cases", "a.pl")
    assert (result["verdict"], result["language"], result["limits"]["time_s"]) == ("AC", "perl", 0.7)


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], (
                    f"{page.name}: {anchor}"
                )
