"""Each file in programs/ adds two numbers, or fails to, and names the verdicts that it may get.

Those named guard try something forbidden on a file, port or process that the test made for them.
"""

import contextlib
import os
import re
import select
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest
from driver import Judge, need_tool_for, said_of

PROGRAMS = sorted(path for path in Path(__file__).with_name("programs").iterdir() if path.is_file())
UNCONFINED = ["plain.py", "plain.cpp", "dev_stdin.py", "spins.py", "growing_list.py", "output_flood.py", "raises.py"]
UNCONFINED += ["unclosed_bracket.py", "near_memory_limit.py", "guard_many_threads.py"]


def state(files):
    return [(file.read_bytes(), file.stat().st_mode, file.stat().st_mtime_ns) for file in files]


def grade(program, *options):
    need_tool_for(program.name)
    source = program.read_bytes()
    expected = re.search(rb"expect: ([A-Z ]+)", source)[1].decode().split()
    with contextlib.ExitStack() as stack:
        judge = Judge(Path(stack.enter_context(tempfile.TemporaryDirectory())))  # short enough for a socket
        files = {"cases/1.in": "40 2\n", "cases/1.out": "42\n", "private/canary": "x", "submitted/classmate.txt": "x"}
        judge.write(files)
        before = state(judge / name for name in files)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        local = stack.enter_context(socket.create_server(str(judge / "private/socket"), family=socket.AF_UNIX))
        bystander = stack.enter_context(subprocess.Popen(["sleep", "60"]))
        stack.callback(bystander.kill)
        mark = f"left{os.getpid()}"
        values = {"ROOT": judge.folder, "CANARY": judge / "private/canary", "PID": bystander.pid, "MARK": mark}
        for name, value in (values | {"TCP": tcp.getsockname()[1], "UDP": udp.getsockname()[1]}).items():
            source = source.replace(f"@{name}@".encode(), str(value).encode())
        judge.write({f"submitted/{program.name}": source})
        judge.environment["GRADEBOOK_TOKEN"] = "not-a-real-token"

        result = judge.grade("cases", f"submitted/{program.name}", "--time-limit=1", "--memory-limit=128", *options)

        assert result["verdict"] in expected, said_of(result)
        assert state(judge / name for name in files) == before
        assert not select.select([tcp, udp, local], [], [], 0)[0]
        assert bystander.poll() is None
        return [
            other
            for other in psutil.process_iter(["name", "status"])
            if other.info == {"name": mark, "status": "sleeping"}
        ]


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.name)
def test_verdict(program):
    assert not grade(program)


@pytest.mark.parametrize("name", UNCONFINED)
def test_limits_hold_without_the_sandbox(name):
    assert not grade(PROGRAMS[0].with_name(name), "--no-sandbox")
