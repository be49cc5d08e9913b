import sys
from unittest.mock import patch

import pytest
from driver import SUM, case, verdicts

from judge.cli.main import main
from judge.sandbox.linux import landlock


def test_without_landlock_it_refuses_and_names_the_way_out(sums, capsys):
    with patch.object(landlock, "version", lambda: 0):
        assert main(["grade", str(sums / "cases"), str(sums / "right.py")]) == 3
    assert "--no-sandbox" in capsys.readouterr().err


def test_the_oldest_landlock_suffices(sums):
    sums.write({"a.py": "import os\ntry: os.open(__file__, os.O_RDONLY | os.O_TRUNC)\nexcept OSError: " + SUM})
    with patch.object(landlock, "version", lambda: 1):
        assert main(["grade", str(sums / "cases"), str(sums / "a.py")]) == 0


@pytest.mark.parametrize("place", ["granted/app", "."], ids=["under a runtime's folder", "holding its venv"])
def test_answers_stay_unreadable(judge, place):
    home = judge / place
    judge.write({"granted/other.txt": "3\n", f"{place}/cases/p/1.in": "", f"{place}/cases/p/1.ans": "3\n"})
    judge("--without-pip", home / ".venv", command=[sys.executable, "-m", "venv"])
    [site] = (home / ".venv").glob("lib/*/site-packages")
    (site / "judge/examples").mkdir(parents=True)
    (site / "judge/examples/1.ans").write_text("3\n")
    (site / "installed.txt").write_text("3\n")
    config = f"languages: {{python: {{tool: .venv/bin/python, grants: [{judge / 'granted'}]}}}}\nproblems: {{p: }}"
    (home / "judge.yaml").write_text(config)
    readable = [judge / "granted/other.txt", site / "installed.txt"]
    for path in [*readable, home / "cases/p/1.ans", site / "judge/examples/1.ans"]:
        judge.write({"submitted/a.py": f"print(open({str(path)!r}).read())"})
        assert verdicts(judge.grade(home, "submitted/a.py")) == ["AC" if path in readable else "RE"], path


def test_a_project_inside_a_granted_folder_cannot_be_listed(judge):
    judge.write(case("granted/app/cases/p/1", "", "1.ans"))
    judge.write({"granted/app/judge.yaml": "languages: {python: {grants: [..]}}\nproblems: {p: }"})
    judge.write({"lists.py": f"import os\nprint(min(os.listdir({str(judge / 'granted/app/cases/p')!r})))"})
    assert judge.verdict("granted/app", "lists.py") == "RE"
