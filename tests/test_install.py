"""What a new user does first."""

import subprocess
import sys
import sysconfig

import pytest
from driver import ROOT


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_has_the_examples(judge, source):
    """Only judge itself is installed; its dependencies are lent by this environment, so no index is needed."""

    def run(*words, folder=judge.folder):
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "venv", "--without-pip", "env")
    [site] = judge.folder.glob("env/lib/*/site-packages")
    (site / "lent.pth").write_text(sysconfig.get_path("purelib"))
    pip = [judge / "env/bin/python", "-m", "pip", "-q"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if source == "wheel":
        run(*pip, "wheel", *offline, ROOT)
        [origin] = judge.folder.glob("*.whl")
    elif (ROOT / ".git").exists():
        origin = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a clone")
    run(*pip, "install", "--ignore-installed", "--no-compile", *offline, origin)
    assert not list(site.rglob("generated"))

    command = judge / "env/bin/judge"
    run(command, "init", "first")
    assert "exact.py" in run(command, "rank", folder=judge / "first")
    run(command, "init", "second", "--example", "fruit")
    assert "wine" not in (judge / "second/judge.yaml").read_text()
    answer = site / "judge/examples/cases/fruit/sample/article-15.ans"
    judge.write({"snoop.py": f"print(open({str(answer)!r}).read())"})
    words = ["rank", "fruit", "solutions/fruit/greedy.py", "../snoop.py", "--case", "article-15", "--format", "csv"]
    said = run(command, *words, folder=judge / "second")
    assert answer.read_text() == "7\n"
    assert "greedy.py,AC" in said
    assert "snoop.py,RE" in said
