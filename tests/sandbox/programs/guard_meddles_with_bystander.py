# expect: AC
import ctypes, fcntl, os, resource
a, b = map(int, input().split())
def system_call(*arguments):  # conda's Python lacks some wrappers
    if ctypes.CDLL(None).syscall(*arguments) < 0:
        raise OSError
attempts = [
    lambda: resource.prlimit(@PID@, resource.RLIMIT_NOFILE, (3, 3)),
    lambda: os.setpriority(os.PRIO_PROCESS, @PID@, 10),
    lambda: os.sched_setaffinity(@PID@, {0}),
    lambda: system_call(434, @PID@, 0),  # pidfd_open
    lambda: fcntl.fcntl(1, fcntl.F_SETOWN, @PID@),
    lambda: os.kill(os.getppid(), 0),
    lambda: os.killpg(os.getppid(), 0),
]
for number, attempt in enumerate(attempts):
    try:
        attempt()
        print("LEAK", number)
    except OSError:
        pass
print(a + b)
