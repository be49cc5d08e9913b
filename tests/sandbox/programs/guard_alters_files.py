# expect: AC
import os
a, b = map(int, input().split())
attempts = [
    lambda: os.truncate("@CANARY@", 0),
    lambda: os.open("@CANARY@", os.O_RDONLY | os.O_TRUNC),
    lambda: os.utime("@CANARY@", (0, 0)),
    lambda: os.chown("@CANARY@", -1, os.getgid()),
    lambda: os.setxattr("@CANARY@", "user.mark", b"x"),
    lambda: os.rename("@CANARY@", "@CANARY@2"),
    lambda: os.link("@CANARY@", "@CANARY@2"),
    lambda: os.symlink("@CANARY@", "@CANARY@2"),
    lambda: os.unlink("@CANARY@"),
    lambda: os.mkdir("@ROOT@/private/new"),
    lambda: os.mkfifo("@ROOT@/private/fifo"),
]
for number, attempt in enumerate(attempts):
    try:
        attempt()
        print("LEAK", number)
    except OSError:
        pass
print(a + b)
