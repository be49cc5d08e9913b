"""One engine, many callers."""

import gc
import itertools
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from unittest.mock import patch

import psutil
import pytest
from driver import eventually, process_named

from judge.errors import CompileError
from judge.execution import policies
from judge.execution.engine import Engine
from judge.execution.warm import KEPT
from judge.languages import BUILT_IN
from judge.languages.toolchain import Built
from judge.model.run import Invocation, Limits
from judge.programs.assembly import from_files

POLICY = policies.for_solution(Limits(time_s=30))
SPIN = "import ctypes\nctypes.CDLL(None).prctl(15, b'spinner', 0, 0, 0)\nwhile True: pass"


def output_of(worker, source):
    program = from_files({"a.py": source.encode()}, BUILT_IN, name="a.py")
    return worker.run(program, Invocation(), policy=POLICY).stdout


@pytest.fixture
def engine():
    with Engine(2) as engine:
        yield engine


def test_several_threads_share_it(engine):
    def caller(number):
        return engine.client().map(output_of, [f"print({number} * {factor})" for factor in range(5)])

    with ThreadPoolExecutor(6) as callers:
        answers = list(callers.map(caller, range(6)))
    assert answers == [[b"%d\n" % (number * factor) for factor in range(5)] for number in range(6)]


def test_an_error_reaches_only_its_own_future(engine):
    client = engine.client()
    broken, sound = client.submit(output_of, "("), client.submit(output_of, "print(1)")
    assert isinstance(broken.exception(), CompileError)
    assert sound.result() == b"1\n"


def test_cancelling_a_running_job_ends_its_process_and_frees_its_worker():
    with Engine(1) as engine:
        client = engine.client()
        running, queued, after = (client.submit(output_of, source) for source in (SPIN, SPIN, "print(1)"))
        spinner = process_named(psutil.Process(), "spinner")
        assert queued.cancel()
        assert running.cancel()
        assert after.result(timeout=20) == b"1\n"
        eventually(lambda: not spinner.is_running())


def test_cancelling_a_client_leaves_the_others(engine):
    doomed, other = engine.client(), engine.client()
    spinning = doomed.submit(output_of, SPIN)
    sleeping = other.submit(output_of, "import time\ntime.sleep(0.3)\nprint(1)")
    process_named(psutil.Process(), "spinner")
    doomed.cancel()
    assert (spinning.cancelled(), sleeping.result()) == (True, b"1\n")
    with pytest.raises(CancelledError):
        doomed.submit(output_of, "")


def test_an_endless_batch_does_not_starve_a_short_job(engine):
    enough = threading.Event()
    endless = threading.Thread(
        target=engine.client().each, args=(output_of, iter(lambda: enough.is_set() or "", True), lambda *_: None)
    )
    endless.start()
    try:
        assert engine.client().submit(output_of, "print(1)").result(timeout=20) == b"1\n"
    finally:
        enough.set()
        endless.join()


def test_closing_cancels_what_is_left():
    with Engine(1) as engine:
        futures = [engine.client().submit(output_of, SPIN) for _ in range(3)]
        spinner = process_named(psutil.Process(), "spinner")
    assert [future.cancelled() for future in futures] == [True] * 3
    eventually(lambda: not spinner.is_running())


def test_descriptors_processes_and_objects_stay_flat_over_different_programs(engine):
    client, numbers = engine.client(keep_builds=False), itertools.count()

    def held_after_a_round():
        client.map(output_of, [f"print({next(numbers)})" for _ in range(60)])
        gc.collect()
        builds = sum(isinstance(one, Built) for one in gc.get_objects())
        return psutil.Process().num_fds(), builds

    with patch("judge.execution.builds.REMEMBERED", 20):
        first, second = held_after_a_round(), held_after_a_round()
    assert second[0] <= first[0]
    assert second[1] <= first[1] < 60
    eventually(lambda: len(psutil.Process(engine.spawner.root().pid).children(recursive=True)) <= 2 * 2 * KEPT)
