"""When the judge is interrupted, or its surroundings fail, no solution is blamed and nothing is left behind."""

import json
import os
import resource
import signal

import psutil
import pytest
from driver import ECHO, ROOT, SUM, SUM_C, case, eventually, need_tool_for, process_named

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


SLEEPER = '#include <stdio.h>\n#include <sys/prctl.h>\n#include <unistd.h>\nint main(void) { prctl(PR_SET_NAME, "sleeper"); sleep(1); puts("5"); }'
PYTHON_SLEEPER = "import ctypes, time\nctypes.CDLL(None).prctl(15, b'sleeper', 0, 0, 0)\ntime.sleep(1)\nprint(5)"


def verdict_after_a_kill(judge, solution, victim, number):
    with judge.start("rank", "t", solution, "--format=json") as process:
        process_named(process, victim).send_signal(number)
        return json.loads(process.communicate()[0])["results"][0]["verdict"]


@pytest.mark.parametrize(("victim", "number"), [("cc1plus", signal.SIGKILL), ("g++", signal.SIGTERM)])
def test_a_compiler_that_is_killed_from_outside_is_run_again(judge, victim, number):
    need_tool_for("a.cpp")
    judge.write(
        case("t/1", "", 5),
        {"a.cpp": f'#include <iostream>\n#include <random>\nint main() {{ puts("5"); }} // {victim}'},
    )
    assert verdict_after_a_kill(judge, "a.cpp", victim, number) == "AC"


@pytest.mark.parametrize(
    ("name", "source", "number"), [("a.c", SLEEPER, signal.SIGKILL), ("a.py", PYTHON_SLEEPER, signal.SIGINT)]
)
def test_a_run_that_is_killed_from_outside_is_made_again(judge, name, source, number):
    need_tool_for(name)
    judge.write(case("t/1", "", 5), {name: source})
    assert verdict_after_a_kill(judge, name, "sleeper", number) == "AC"


def test_forged_words_of_trouble_are_still_a_compile_error(sums):
    need_tool_for("a.c")
    sums.write({"a.c": "#error Killed signal terminated program cc1: out of memory"})
    assert sums.verdict("cases", "a.c") == "CE"


@pytest.mark.parametrize("flags", ["-Wall -Werror -ansi", "-Dputs=+"], ids=["strict", "too strict for any sample"])
def test_under_a_teachers_flags_a_students_mistake_is_not_the_judges(sums, flags):
    need_tool_for("a.c")
    sums.write({"judge.yaml": f"languages: {{c: {{build: 'gcc {flags} -o {{executable}} {{sources}}'}}}}"})
    sums.write({"class/typo.c": "int main(void) { return 0 }\n", "class/exits.c": "int main(void) { return 1; }\n"})
    assert sums.verdicts("cases", "class") == {"typo.c": "CE", "exits.c": "RE"}


def test_a_flag_that_the_compiler_refuses_is_the_judges_fault(sums):
    need_tool_for("a.c")
    sums.write({"judge.yaml": "languages: {c: {build: 'gcc -std=c1 -o {executable} {sources}'}}", "a.c": SUM_C})
    assert sums.verdict("cases", "a.c") == "JE"


@pytest.mark.parametrize("hard", [None, 128], ids=["soft", "hard"])
def test_many_jobs_under_a_low_limit_on_open_files(judge, hard):
    judge.write(
        *(case(f"t/{number}", number, number) for number in range(48)),
        {"slow.py": "import time\ntime.sleep(0.1)\n" + ECHO},
    )
    limits = 128, hard or resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    judge("grade", "t", "slow.py", "-j48", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits))


@pytest.mark.parametrize(
    ("module", "prefixes"), [("os", ("memfd_create", "MFD_")), ("fcntl", ("F_SEAL_", "F_ADD_SEALS", "F_SETPIPE"))]
)
def test_a_python_that_was_built_against_an_old_c_library(sums, module, prefixes):
    strip = (
        f"import {module}\nfor name in dir({module}):\n    if name.startswith({prefixes!r}): delattr({module}, name)"
    )
    sums.write({"site/sitecustomize.py": strip})
    sums.environment["PYTHONPATH"] = f"{sums / 'site'}:{ROOT}"
    assert sums.verdict("cases", "right.py") == "AC"
