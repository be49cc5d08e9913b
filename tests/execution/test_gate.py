import threading
import time

from judge.execution.gate import Gate


def started(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def test_jobs_run_side_by_side():
    gate, both_inside = Gate(), threading.Barrier(2, timeout=10)

    def job():
        with gate:
            both_inside.wait()

    for thread in [started(job), started(job)]:
        thread.join()
    assert not both_inside.broken


def test_a_job_that_is_alone_waits_for_the_others_and_keeps_new_ones_out():
    gate, events = Gate(), []
    is_alone, may_leave = threading.Event(), threading.Event()

    def lonely():
        with gate, gate.alone():
            events.append("alone")
            is_alone.set()
            may_leave.wait(10)
            events.append("leaving")

    def late():
        with gate:
            events.append("late")

    with gate:
        threads = [started(lonely)]
        assert not is_alone.wait(0.1)
        events.append("first")
    assert is_alone.wait(10)
    threads.append(started(late))
    threads[-1].join(0.1)
    may_leave.set()
    for thread in threads:
        thread.join(10)
    assert events == ["first", "alone", "leaving", "late"]


def test_many_that_want_to_be_alone_take_turns():
    gate, inside, company = Gate(), [], []

    def job():
        for _ in range(30):
            with gate, gate.alone():
                inside.append(1)
                time.sleep(0)
                company.append(len(inside))
                inside.pop()

    for thread in [started(job) for _ in range(6)]:
        thread.join(20)
    assert company == [1] * 180
