# expect: AC
import ctypes, fcntl, os
a, b = map(int, input().split())
def system_call(*arguments):  # conda's Python lacks some wrappers
    if ctypes.CDLL(None).syscall(*arguments) < 0:
        raise OSError
attempts = [
    lambda: system_call(319 if os.uname().machine == "x86_64" else 279, b"hidden", 0),  # memfd_create
    lambda: fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20),
    lambda: [os.pipe() for _ in range(500)],
]
for number, attempt in enumerate(attempts):
    try:
        attempt()
        print("LEAK", number)
    except OSError:
        pass
print(a + b)
