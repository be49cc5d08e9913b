import os
import pty
import shlex
import signal
import sys

from driver import SUM, eventually, verdicts


def test_a_failure_explains_itself_and_can_be_run_again(sums):
    said = sums("grade", "cases", "wrong.py", "--time-limit", "3s", status=1).stdout
    assert "line 1, token 1: expected '11', got '42'" in said
    assert "| 5 6" in said
    again = shlex.split(said.partition("Run it again: judge")[2].splitlines()[0])
    result = sums.grade(*again[1:], status=1)
    assert [case["name"] for case in result["cases"]] == ["2"]
    assert result["limits"]["time_s"] == 3


def test_long_excerpts_say_that_they_are_cut_and_escapes_stay_text(sums):
    sums.write({"noisy.py": "import sys\nsys.stderr.write('x' * 9000 + '\\x1b[2J')\nprint('\\x1b]0;a\\a' * 900)"})
    said = sums("grade", "cases", "noisy.py", status=1).stdout
    assert said.count("cut short") == 2
    assert "\x1b" not in said


def test_a_crash_shows_its_traceback_without_the_judges_frames(sums):
    sums.write({"crash.py": "def f():\n    return 1 / 0\nf()\n"})
    stderr = sums.grade("cases", "crash.py", status=1)["cases"][0]["stderr"]
    assert "return 1 / 0" in stderr
    assert stderr.count("File ") == 2


def test_bad_input_is_named(sums):
    assert "nothing.py" in sums.refusal("grade", "cases", "nothing.py")
    assert "--time-limit" in sums.refusal("grade", "cases", "right.py", "--time-limit", "soon")
    assert "no folder" in sums.refusal("grade", "cases", "right.py", "-o", "absent/report.json")
    (sums / "empty").mkdir()
    assert "has no cases" in sums.refusal("grade", "empty", "right.py")
    sums.write({"cases/3.in": "1 1\n"})
    assert "cases/3.in: has no answer" in sums.refusal("grade", "cases", "right.py")
    assert verdicts(sums.grade("cases", "right.py", "--reference", "right.py")) == ["AC"] * 3
    sums.write({"cases/3.ans": "2\n".encode("utf-16")})
    assert "3.ans: is saved as UTF-16" in sums.refusal("grade", "cases", "right.py")


def test_progress_goes_to_a_terminal_only(sums):
    sums.write({"slow.py": "import time\ntime.sleep(0.5)\n" + SUM})
    assert sums("grade", "cases", "slow.py").stderr == ""
    screen, terminal = pty.openpty()
    sums.environment["TERM"] = "xterm"
    assert "AC: 2 of 2" in sums("grade", "cases", "slow.py", "-j1", stderr=terminal).stdout
    assert b"grading cases" in os.read(screen, 1 << 16)


def test_watch_grades_again_after_an_edit(sums):
    with open(sums / ".log", "w") as log, sums.start("grade", "cases", "wrong.py", "--watch", stdout=log) as process:
        try:
            eventually(lambda: "WA: 1 of 2" in (sums / ".log").read_text())
            sums.write({"wrong.py": SUM})
            eventually(lambda: "AC: 2 of 2" in (sums / ".log").read_text())
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()
    assert process.returncode == 130


def test_a_plain_run_loads_no_heavy_library(sums):
    loaded = sums("grade", "cases", "right.py", command=[sys.executable, "-X", "importtime", "-m", "judge"]).stderr
    names = {line.split("|")[-1].strip() for line in loaded.splitlines()}
    assert "judge.grading.schedule" in names
    assert names.isdisjoint(
        {"distributed", "dask", "tabulate", "yaml", "psutil", "numpy", "rich", "sqlite3", "zipfile"}
    )
