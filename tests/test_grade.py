import os
import pty
import shlex
import signal
import sys

import pytest
from driver import SUM, eventually, need_tool_for, verdicts

import judge as api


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


@pytest.mark.parametrize("jobs", [1, 4])
def test_the_first_failing_case_decides_whatever_the_jobs(judge, jobs):
    for number in range(1, 12):
        judge.write({f"cases/{number}.in": f"{number}\n", f"cases/{number}.ans": "ok\n"})
    judge.write(
        {"a.py": "import time\nn = int(input())\ntime.sleep(0.1 * (n == 2))\nassert n < 3\nprint('ok' * (n < 2))"}
    )
    assert verdicts(judge.grade("cases", "a.py", "-j", jobs)) == ["AC", "WA", *["RE"] * 9]
    result = judge.grade("cases", "a.py", "-j", jobs, "--fail-fast")
    assert (result["verdict"], verdicts(result)) == ("WA", ["AC", "WA", *["SKIP"] * 9])


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("test/sample-1.in", "test/sample-1.out"),
        ("01", "01.a"),
        ("input/input00.txt", "output/output00.txt"),
        ("input1.txt", "output1.txt"),
        ("in/1.in", "out/1.out"),
        ("CASE.IN", "CASE.OUT"),
        ('it\'s "一" 1.in', 'it\'s "一" 1.ans'),
    ],
)
def test_layouts_of_bare_folders(judge, given, answer):
    litter = {"f/.DS_Store": "x", "f/__MACOSX/._1.in": "x", "f/README.txt": "x"}
    judge.write({f"f/{given}": "1 2\n", f"f/{answer}": "3\n", "a.py": SUM, **litter})
    assert verdicts(judge.grade("f", "a.py", status=0)) == ["AC"]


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


@pytest.mark.parametrize("checker", ["tokens", "lines", "exact"])
def test_files_as_people_save_them(judge, checker):
    forms = [b"\xef\xbb\xbfab\ncd\n", b"ab\r\ncd\r\n", b"ab \ncd\t\n", b"ab\ncd", b"ab\rcd\r", b"ab\ncd\n \n\n"]
    for number, form in enumerate(forms):
        judge.write({f"cases/{number}.in": form, f"cases/{number}.ans": form.upper()})
    judge.write({"a.py": "assert open(0, newline='').read() == 'ab\\ncd\\n'\nprint('AB\\nCD')"})
    judge("grade", "cases", "a.py", "--checker", checker)


def test_blanks_that_are_the_point_of_a_case_are_kept(judge):
    judge.write({"cases/1.in": "ab  \n", "cases/1.ans": "4\n", "a.py": "print(len(input()))"})
    judge("grade", "cases", "a.py")


def test_a_folder_is_one_program(sums):
    sums.write({"one/main.py": "import adder", "one/adder.py": SUM, "two/a.py": SUM, "two/b.py": SUM})
    assert sums.grade("cases", "one")["verdict"] == "AC"
    assert "cannot tell which file is the entry" in sums.grade("cases", "two", status=1)["message"]
    assert "give their folder" in sums("grade", "cases", "one/main.py", status=1).stdout


def test_a_folder_that_holds_the_cases_does_not_get_them(sums):
    sums.write({"main.py": "print(open('cases/1.out').read())", "linked/main.py": "print(open('link').read())"})
    (sums / "linked/link").symlink_to(sums / "cases/1.out")
    assert sums.grade("cases", ".")["verdict"] == sums.grade("cases", "linked")["verdict"] == "RE"


def test_c_of_several_files_and_a_ready_built_executable(sums, cache):
    need_tool_for("a.c")
    main = '#include <stdio.h>\n#include "add.h"\nint main(){int a,b;scanf("%d%d",&a,&b);printf("%d",add(a,b));}'
    sums.write({"p/main.c": main, "p/add.h": "int add(int,int);", "p/-add.c": "int add(int a,int b){return a+b;}"})
    sums.write({"p/old.c": "int main() {}"})
    sums("grade", "cases", "p")
    [built] = [path.with_name(".program") for path in cache.glob("builds/*/add.h")]
    sums.write({"a.out": built.read_bytes()})
    assert sums.grade("cases", "a.out", status=0)["language"] == "executable"
    sums.write({"a.out": built.read_bytes()[:18] + b"\x02\x00"})
    assert "another kind of machine" in sums.grade("cases", "a.out", status=1)["message"]


def test_large_data(judge):
    block = "1234567\n" * (1 << 20)
    judge.write({"echo/1.in": block, "echo/1.ans": block, "unread/1.in": block + block, "unread/1.ans": "1\n"})
    judge.write(
        {
            "echo.py": "import sys\nfor s in iter(lambda: sys.stdin.read(1 << 16), ''): print(s, end=''); sys.stderr.write(s)"
        }
    )
    judge.write({"one.py": "print(1)"})
    judge("grade", "echo", "echo.py", "--memory-limit", "32")
    judge("grade", "unread", "one.py", "--memory-limit", "16")
    assert judge.grade("echo", "echo.py", "--output-limit", "1MiB")["verdict"] == "OLE"


def test_a_small_case_after_a_big_one_has_a_small_peak(judge):
    judge.write({"cases/1.in": "100", "cases/1.ans": "", "cases/2.in": "0", "cases/2.ans": ""})
    judge.write({"a.py": "held = b'x' * (int(input()) << 20)"})
    big, small = (case["memory_mib"] for case in judge.grade("cases", "a.py", "-j1")["cases"])
    assert small < 30 < 100 < big


def test_threads_start_under_a_limit_beyond_the_machine(sums):
    sums.write({"a.py": f"import threading\nthreading.Thread(target=exec, args=[{SUM!r}]).start()"})
    sums("grade", "cases", "a.py", "--memory-limit", "1000GiB")


def test_waiting_for_a_core_is_not_charged(judge):
    for number in range(8):
        judge.write({f"cases/{number}.in": "", f"cases/{number}.ans": ""})
    judge.write({"a.py": "import time\nwhile time.process_time() < 0.21: pass"})
    core = {min(os.sched_getaffinity(0))}
    judge("grade", "cases", "a.py", "-j8", "--time-limit", "0.3", preexec_fn=lambda: os.sched_setaffinity(0, core))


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


def test_python_api(sums):
    result = api.grade(sums / "cases", sums / "wrong.py", time_limit="500ms", memory_limit=64)
    assert (result.verdict, result.score, result.first_failure.name) == (api.Verdict.WA, 50, "2")
    ranked = api.rank(sums / "cases", sums / "wrong.py", sums / "right.py")
    assert [(result.rank, result.solution) for result in ranked] == [(1, "right.py"), (2, "wrong.py")]
    with pytest.raises(api.InputError, match="absent"):
        api.grade(sums / "cases", sums / "absent.py")


def test_a_plain_run_loads_no_heavy_library(sums):
    loaded = sums("grade", "cases", "right.py", command=[sys.executable, "-X", "importtime", "-m", "judge"]).stderr
    names = {line.split("|")[-1].strip() for line in loaded.splitlines()}
    assert "judge.workflows.assessment" in names
    assert names.isdisjoint({"distributed", "dask", "tabulate", "yaml", "psutil", "numpy", "rich"})
