"""`processes: N`. Every program here starts a bounded number."""

import os
import subprocess

import psutil
import pytest
from assignments import graded, problem, ranked
from driver import case, said_of


@pytest.fixture
def four(judge):
    return problem(judge, case("cases/p/1", "", 3), processes=4, time_limit="0.5s", memory_limit="128MiB")


WAYS = {
    "pool.py": "from multiprocessing import Pool\nwith Pool() as pool: print(sum(pool.map(abs, [1, -2])))",
    "executor.py": """
        from concurrent.futures import ProcessPoolExecutor
        with ProcessPoolExecutor(2) as pool: print(sum(pool.map(abs, [1, -2])))
    """,
    "shared.py": """
        import multiprocessing as mp
        def add(total, queue):
            with total.get_lock(): total.value += 1
            queue.put(0)
        total, queue = mp.Value("i"), mp.Queue()
        workers = [mp.get_context("spawn").Process(target=add, args=(total, queue)) for _ in range(3)]
        for worker in workers: worker.start()
        for worker in workers: queue.get(), worker.join()
        print(total.value)
    """,
    "subprocess_user.py": "import subprocess, sys\nsubprocess.run([sys.executable, '-SIc', 'print(3)'])",
    "one_by_one.py": "import os\nfor _ in range(20):\n    os.wait() if os.fork() else os._exit(0)\nprint(3)",
    "to_the_limit.py": """
        import os, time
        started = 0
        for _ in range(10):
            try:
                if not os.fork():
                    time.sleep(9)
                started += 1
            except BlockingIOError:
                pass
        print(started)
    """,
    "shares_pages.py": """
        import os, time
        table = b"x" * (80 << 20)
        for _ in range(3):
            if not os.fork():
                time.sleep(0.1)
                os._exit(0)
        print(len([os.wait() for _ in range(3)]))
    """,
}


def test_the_usual_ways_work(four):
    for name, result in ranked(four, WAYS).items():
        assert result["verdict"] == "AC", (name, said_of(result), result["cases"][0].get("stderr"))


CHILDREN = """
    import os, signal, time
    {before}
    for _ in range({count}):
        done, tell = os.pipe()
        if not os.fork():
            {work}
            os._exit(0)
        os.close(tell)
        {between}
        os.close(done)
    time.sleep(0.3)
    print(3)
"""


@pytest.mark.parametrize("before", ["", "signal.signal(signal.SIGCHLD, signal.SIG_IGN)"], ids=["unwaited", "ignored"])
def test_time_is_summed_even_over_brief_children(four, before):
    work = "while time.process_time() < 0.005: pass"
    source = CHILDREN.format(before=before, count=150, work=work, between="os.read(done, 1)")
    assert graded(four, source)["verdict"] == "TLE"


def test_memory_is_summed(four):
    source = CHILDREN.format(before="", count=3, work="held = b'x' * (50 << 20); time.sleep(9)", between="")
    assert graded(four, source)["verdict"] == "MLE"


def test_nothing_outlives_the_run_or_signals_a_stranger(four):
    mark = f"kin{os.getpid()}"
    with subprocess.Popen(["sleep", "60"]) as bystander:
        source = f"""
            import ctypes, os, time
            ctypes.CDLL(None).prctl(15, b"{mark}")
            if not os.fork():
                for leave in (os.setsid, os.setpgrp, os.fork):
                    try: leave()
                    except OSError: pass
                time.sleep(30)
            refused = 0
            for target in ({bystander.pid}, os.getppid(), -{bystander.pid}):
                try: os.kill(target, 0)
                except OSError: refused += 1
            time.sleep(0.1)
            print(refused)
        """
        verdict = graded(four, source)["verdict"]
        bystander.kill()
    assert verdict == "AC"
    assert not [one for one in psutil.process_iter(["name"]) if one.info["name"] == mark]
