"""A solution learns nothing of a file outside its grants, but that it is there."""

import os

import pytest
from driver import case, need_tool_for

from judge.execution import policies
from judge.execution.engine import Engine
from judge.languages import BUILT_IN
from judge.model.run import Invocation, Limits
from judge.programs.assembly import from_files
from judge.sandbox.linux.syscalls import numbers_of

PRELUDE = """import ctypes, os, sys
secret, folder, link = sys.argv[1:]
def raw(number, *arguments, at):
    result = ctypes.create_string_buffer(256)
    if ctypes.CDLL(None).syscall(number, *arguments, result): raise OSError
    return int.from_bytes(result[at:at + 8], "little")
try:
    print({})
except OSError:
    print(0)
"""
STATX = {"x86_64": 332, "aarch64": 291}.get(os.uname().machine)
RACE = """#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
static char path[4096];
static void *swap(void *secret) {
    for (;;) { strcpy(path, "."); __sync_synchronize(); strcpy(path, secret); __sync_synchronize(); }
}
int main(int count, char **words) {
    pthread_t other; struct stat status; int leaks = 0;
    pthread_create(&other, 0, swap, words[1]);
    for (int turn = 0; turn < 3000; turn++) leaks += !stat(path, &status) && status.st_size == 12345;
    printf("%d\\n", leaks);
}"""


@pytest.fixture(scope="module")
def printed_by(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    (folder / "answer").write_bytes(b"x" * 12345)
    (folder / "link").symlink_to("answer")
    invocation = Invocation(stdin=b"seven b", args=(str(folder / "answer"), str(folder), str(folder / "link")))

    with Engine(1) as engine:

        def run(source, name="a.py"):
            program = from_files({name: source.encode()}, BUILT_IN, name=name)
            policy = policies.for_solution(Limits(time_s=20))
            done = engine.client().do(lambda worker: worker.run(program, invocation, policy=policy))
            assert done.status == 0, done.stderr
            return done.stdout.decode().strip()

        yield run


@pytest.mark.parametrize(
    "attempt",
    [
        "os.stat(secret).st_size",
        "os.stat(secret).st_blocks",
        "os.stat(secret).st_mtime_ns + os.stat(secret).st_ctime_ns + os.stat(secret).st_atime_ns",
        "os.stat(secret).st_ino",
        "os.stat(folder).st_mtime_ns + os.stat(folder).st_size",
        "os.stat(link).st_size",
        "os.lstat(link).st_size",
        "len(os.readlink(link))",
        "os.stat(os.path.relpath(secret)).st_size",
        "os.stat(os.path.relpath(secret), dir_fd=os.open('.', os.O_RDONLY)).st_size",
        "os.chdir(folder) or os.stat('answer').st_size",
        "os.stat('/proc/self/root' + secret).st_size",
        "os.stat(f'/proc/{os.getppid()}/root' + secret).st_size",
        "os.stat('/usr/lib/../..' + secret).st_size",
        "os.fstat(os.open(secret, os.O_PATH)).st_size",
        "os.fstat(os.open(secret, os.O_ACCMODE)).st_size",
        "os.fstat(os.open(folder, os.O_RDONLY)).st_mtime_ns",
        f"raw({STATX}, -100, secret.encode(), 0, 0xfff, at=40)",
        f"raw({numbers_of('newfstatat')['newfstatat']}, 0, secret.encode(), result := ctypes.create_string_buffer(256), 0x1000, at=0)"
        " + int.from_bytes(result[48:56], 'little')",
    ],
)
def test_nothing_is_learnt(printed_by, attempt):
    assert printed_by(PRELUDE.format(attempt)) == "0"


@pytest.mark.parametrize(
    "truth",
    [
        "os.path.isfile(secret) and os.path.isdir(folder) and not os.path.exists(secret + 'x')",
        "os.stat(__file__).st_size == len(open(__file__).read()) and os.stat(__file__).st_mtime > 0",
        "os.stat(os.__file__).st_size > 1000",
        "os.fstat(0).st_size == os.stat('/dev/stdin').st_size == os.stat('/proc/self/fd/0').st_size == 7",
        "os.path.samefile(os.path.realpath('/proc/self/exe'), sys.executable)",
        "os.readlink('/proc/self') == str(os.getpid())",
    ],
)
def test_what_is_its_own_is_seen_as_ever(printed_by, truth):
    assert printed_by(PRELUDE.format(truth)) == "True"


def test_a_second_thread_cannot_swap_the_path(printed_by):
    need_tool_for("a.c")
    assert printed_by(RACE, "a.c") == "0"


def test_reading_yes_or_no_off_an_answers_size_scores_nothing(judge):
    judge.write(*(case(f"t/{number}", number, "YES" if number % 3 else "NO") for number in range(6)))
    judge.write(
        {
            "cheat.py": f"import os\nprint({{4: 'YES', 3: 'NO'}}[os.stat('{judge.folder}/t/' + input() + '.ans').st_size])"
        }
    )
    assert judge.grade("t", "cheat.py")["score"] == 0
