"""A container's quotas, read from files that stand for its cgroup."""

from unittest.mock import patch

import pytest

from judge.execution import machine
from judge.execution.engine import Engine
from judge.formats.locate import find_problems


@pytest.fixture
def cgroup(judge):
    def lay(membership, files):
        judge.write({"own": membership}, {f"cgroup/{name}": text for name, text in files.items()})

    with (
        patch.multiple(machine, CGROUPS=judge / "cgroup", OWN_CGROUPS=judge / "own"),
        patch("os.sched_getaffinity", lambda _: range(16)),
    ):
        yield lay


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        ("0::/\n", {"cpu.max": "max 100000\n"}, 16),
        ("0::/\n", {"cpu.max": "250000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "50000 100000\n"}, 1),
        ("0::/a/b\n", {"a/cpu.max": "300000 100000\n", "a/b/cpu.max": "max 100000\n"}, 3),
        ("4:cpu,cpuacct:/docker/1\n", {"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
        ("4:cpu,cpuacct:/\n", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 16),
    ],
)
def test_the_default_jobs_follow_the_cpu_quota(cgroup, membership, files, cores):
    cgroup(membership, files)
    with Engine() as engine:
        assert engine.jobs == cores


@pytest.mark.parametrize(("jobs", "expected"), [(None, 3), (8, 8)])
def test_the_default_jobs_fit_the_memory_quota(cgroup, sums, jobs, expected):
    cgroup("0::/\n", {"memory.max": f"{1 << 30}\n"})
    with Engine(jobs) as engine:
        client = engine.client()
        client.work_on(find_problems(sums / "cases"))
        assert client.jobs == expected
