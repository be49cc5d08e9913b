# expect: AC
import fcntl, os
a, b = map(int, input().split())
attempts = [
    lambda: os.memfd_create("hidden"),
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
