"""When the judge is interrupted, or its surroundings fail, no solution is blamed and nothing is left behind."""

import os
import resource
import shutil
import signal
import sys
from unittest.mock import patch

import psutil
import pytest
from driver import SUM, eventually, verdicts

from judge.cli.main import main
from judge.execution.engine import Pool
from judge.languages.table import BUILT_IN
from judge.model import Limits
from judge.programs import assembly as programs
from judge.sandbox.linux import confinement

SPIN = "import time\nwhile time.process_time() < 20: pass"


def spinning(process):
    """The judge's descendants, once one of them is a solution at work."""
    family = psutil.Process(process.pid).children(recursive=True)
    busy = [member for member in family if member.is_running() and _cpu(member) > 0.15]
    return busy and (family, busy[0])


def _cpu(member):
    try:
        return member.cpu_times().user + member.cpu_times().system
    except psutil.NoSuchProcess:
        return 0


def gone(member):
    try:
        return member.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("sandbox", [[], ["--no-sandbox"]], ids=["sandbox", "none"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_the_judge_leaves_nothing(sums, number, sandbox):
    sums.write({"spin.py": SPIN, "tmp/.keep": ""})
    sums.environment["TMPDIR"] = str(sums / "tmp")
    with sums.start("grade", "cases", "spin.py", "--time-limit=30", *sandbox) as process:
        family, _ = eventually(lambda: spinning(process))
        process.send_signal(number)
        assert "Traceback" not in process.communicate(timeout=10)[1]
    assert process.returncode == (-number if number == signal.SIGKILL else 130)
    eventually(lambda: all(map(gone, family)), seconds=5)
    assert os.listdir(sums / "tmp") == [".keep"]


def test_a_launcher_that_dies_is_the_judges_fault(sums):
    sums.write({"a.py": f"if input() == '40 2':\n    exec({SPIN!r})\nprint(11)"})
    with sums.start("grade", "cases", "a.py", "--time-limit=30", "-j1") as process:
        _, child = eventually(lambda: spinning(process))
        child.parent().kill()
        said = process.communicate(timeout=10)[0]
    assert process.returncode == 3
    assert "the launcher died" in said
    assert "1 of 2 cases passed" in said
    assert gone(child)


def test_a_disk_that_takes_no_more_is_the_judges_fault(sums):
    sums.write({"big.py": "print('7' * (5 << 20))"})
    result = sums(
        "grade",
        "cases",
        "big.py",
        status=3,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2 << 20,) * 2),
    )
    assert "JE on 1" in result.stdout
    assert "File too large" in result.stdout


@pytest.mark.parametrize(
    ("source", "cause"), [("1 / 0", "ZeroDivisionError"), (SPIN, "own_time_limit"), ("(", "compile")]
)
@pytest.mark.parametrize("role", ["reference: bad.py", "checker: {run: bad.py, protocol: testlib}"])
def test_a_problems_own_program_failing_is_a_judge_error(judge, role, source, cause):
    judge.write(
        {"judge.yaml": f"problems:\n  p:\n    own_time_limit: 0.2\n    {role}\n", "bad.py": source, "a.py": SUM}
    )
    judge.write({"cases/p/1.in": "1 2\n"} | ({"cases/p/1.ans": "3\n"} if "checker" in role else {}))
    result = judge.grade("p", "a.py", status=3)
    assert result["verdict"] == "JE"
    assert cause in result["message"] + "".join(case["message"] for case in result["cases"])


def test_a_missing_or_broken_toolchain_is_not_a_compile_error(sums):
    sums.write({"a.rs": "fn main() {}", "judge.yaml": "languages: {rust: {tool: no-such-rustc}}"})
    result = sums.grade("cases", "a.rs", status=3)
    assert result["verdict"] == "JE"
    assert "no-such-rustc" in result["message"]
    assert "rustup.rs" in result["message"]
    sums.write({"a.c": "int main() {}", "judge.yaml": "languages: {c: {build: 'false {sources}'}}"})
    assert "cannot build even a trivial program" in sums.grade("cases", "a.c", status=3)["message"]


def test_without_landlock_it_refuses_and_names_the_way_out(sums, capsys):
    with patch.object(confinement, "landlock_version", lambda: 0):
        assert main(["grade", str(sums / "cases"), str(sums / "right.py")]) == 3
    assert "--no-sandbox" in capsys.readouterr().err


def test_the_oldest_landlock_suffices(sums):
    sums.write({"a.py": "import os\ntry: os.open(__file__, os.O_RDONLY | os.O_TRUNC)\nexcept OSError: " + SUM})
    with patch.object(confinement, "landlock_version", lambda: 1):
        assert main(["grade", str(sums / "cases"), str(sums / "a.py")]) == 0


def test_two_judges_in_one_project(project):
    both = [project.start("grade", "sum", "solutions/sum/exact.py") for _ in range(2)]
    assert ["score 100" in process.communicate()[0] for process in both] == [True, True]
    assert "all up to date" in project("generate").stdout


def test_descriptors_stay_flat():
    many = [programs.from_files("a.py", {"a.py": b"print(%d)" % number}, BUILT_IN) for number in range(20)]
    with Pool(2) as pool:

        def open_after_a_round():
            pool.map(lambda worker, program: worker.run(program, b"", Limits()), many * 5)
            return psutil.Process().num_fds()

        assert open_after_a_round() == open_after_a_round()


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


def test_a_read_only_project_works(project):
    """Root ignores modes, so the folder's place is taken by a file instead."""
    project.write({"cases/sum/generated": ""})
    before = sorted(project.folder.rglob("*"))
    assert project.grade("sum", "exact.py", status=0)["score"] == 100
    assert sorted(project.folder.rglob("*")) == before


def test_a_lost_cache_is_only_slower(sums):
    sums.environment["JUDGE_CACHE"] = str(sums / "cache")
    sums("grade", "cases", "right.py")
    shutil.rmtree(sums / "cache")
    sums.write({"cache": "now a file"})
    sums("grade", "cases", "right.py")
