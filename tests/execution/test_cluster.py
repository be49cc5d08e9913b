"""A real scheduler and two workers on loopback. Their folders and caches are their own."""

import contextlib
import json
import socket
import sys

import psutil
import pytest
from driver import SUM, Judge, eventually, verdicts

distributed = pytest.importorskip("distributed")

DASK = [sys.executable, "-m", "dask"]


@contextlib.contextmanager
def running(place, *words):
    place.folder.mkdir()
    place.environment = {"JUDGE_CACHE": str(place / "cache"), "TMPDIR": str(place.folder)}
    with open(place / "log", "w") as log, place.start(*words, command=DASK, stdout=log, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


def at_work(worker):
    """It has a root, a launcher and a child, at least."""
    return len(psutil.Process(worker.pid).children(recursive=True)) >= 3


def test_a_cluster_gives_local_verdicts_and_survives_a_lost_worker(project, tmp_path_factory):
    home = tmp_path_factory.mktemp("cluster")
    on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with contextlib.ExitStack() as stack:
        card = home / "scheduler.json"
        stack.enter_context(running(Judge(home / "s"), "scheduler", *on_loopback, "--port=0", "--scheduler-file", card))
        worker = ["worker", *on_loopback, "--scheduler-file", card, "--nthreads=1", "--no-nanny"]
        workers = [stack.enter_context(running(Judge(home / name), *worker)) for name in "ab"]
        with distributed.Client(scheduler_file=str(card), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address

        project.write({"cases/sum/hand/long.in": "1 2" + " " * 5000, "solutions/sum/broken.py": "("})
        project.write({"solutions/sum/snoops.py": f"open({str(project / 'judge.yaml')!r})\n" + SUM})
        here, there = (project.rank("sum", "--fresh", *where) for where in ([], ["--cluster", address]))
        assert {n: (r["verdict"], verdicts(r)) for n, r in there.items()} == {
            n: (r["verdict"], verdicts(r)) for n, r in here.items()
        }
        assert all(case["machine"] for case in there["exact.py"]["cases"])

        project("init", "--example", "tests", "units")
        assert project.verdicts("units", "--cluster", address) == {"with_a_list.py": "AC", "never_raises.py": "WA"}

        searches = [
            project.json("stress", "sum", "floats.py", "--seed=1", *where) for where in ([], ["--cluster", address])
        ]
        assert searches[0]["failure"]["input"] == searches[1]["failure"]["input"]

        project.write({"slow.py": "import time\ntime.sleep(0.15)\n" + SUM})
        with project.start("rank", "sum", "slow.py", "--cluster", address, "--format=json") as process:
            eventually(lambda: next(filter(at_work, workers), None)).kill()
            [result] = json.loads(process.communicate(timeout=60)[0])["results"]
        assert verdicts(result) == ["AC"] * 12


def test_an_unreachable_scheduler(sums):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert f"{address}: cannot reach" in sums.refusal("rank", "cases", "right.py", "--cluster", address)
