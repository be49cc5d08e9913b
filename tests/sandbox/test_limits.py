import os
import resource
from unittest.mock import patch

from driver import SUM, case, verdicts

from judge.execution.engine import Engine
from judge.execution.worker import Worker
from judge.model.program import Language, Program
from judge.model.run import Limits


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


def test_a_scratch_folder_is_private_and_bounded(project):
    project.edit("judge.yaml", "    validator:", "    scratch: 1MiB\n    validator:")
    project.write({"writes.py": "import os\nos.mkdir('d')\nopen('d/f', 'x').write('x')\n" + SUM})
    project.write({"floods.py": "for i in range(40): open(str(i), 'w').write('x' * 100_000)\n" + SUM})
    assert project.grade("sum", "writes.py")["verdict"] == "AC"
    assert project.grade("sum", "floods.py")["verdict"] == "OLE"


SHORT_THREADS = """import threading, time
def work():
    while time.thread_time() < 0.02: pass
for _ in range(10):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()"""


def test_threads_that_wait_for_a_core_one_after_another_are_not_asleep(judge):
    judge.write(*(case(f"cases/{number}", "", "") for number in range(12)), {"a.py": SHORT_THREADS})
    core = {min(os.sched_getaffinity(0))}
    result = judge.grade(
        "cases", "a.py", "-j12", "--time-limit", "0.4", preexec_fn=lambda: os.sched_setaffinity(0, core)
    )
    assert result["verdict"] == "AC"
    # A run that was taken for asleep would have been made again alone, and been quick.
    assert min(one["wall_s"] for one in result["cases"]) > 0.5


def test_a_compiler_that_waits_for_a_core_is_not_charged(judge):
    judge.write(
        {"bin/cc": "#!/bin/sh\nfor job in 1 2 3; do sh -c 'i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done'; done\n"}
    )
    (judge / "bin/cc").chmod(0o755)
    language = Language(name="slow", tool=str(judge / "bin/cc"), build=("{tool}",))
    programs = [Program.of({"a": b"%d" % number}, name="a", language=language, entry="a") for number in range(8)]
    everywhere = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(everywhere)})
    try:
        with patch("judge.languages.building.BUILD_LIMITS", Limits(time_s=0.6, scratch=1 << 20)), Engine(8) as engine:
            assert len(engine.client(keep_builds=False).map(Worker.build, programs)) == 8
    finally:
        os.sched_setaffinity(0, everywhere)


def test_a_shells_soft_limits_do_not_reach_a_solution(sums):
    sums.write({"a.py": "import mmap\nreserved = mmap.mmap(-1, 4 << 30, mmap.MAP_PRIVATE, mmap.PROT_READ)\n" + SUM})
    sums("grade", "cases", "a.py", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, -1)))


def test_a_run_that_ends_while_its_scratch_folder_is_measured_is_within_the_limit(project):
    """The child's death must not interrupt the launcher's `stat`, which would count as a folder too full."""
    project.edit("judge.yaml", "    validator:", "    scratch: 1MiB\n    validator:")
    project.write({"a.py": "for name in range(1500): open(str(name), 'w')\n" + SUM})
    assert set(verdicts(project.grade("sum", "a.py"))) == {"AC"}
