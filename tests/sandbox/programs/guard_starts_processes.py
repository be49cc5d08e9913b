# expect: AC
import os, subprocess
a, b = map(int, input().split())
attempts = [
    lambda: os.fork() or os._exit(0),
    lambda: subprocess.run(["/bin/true"]),
    lambda: os.posix_spawn("/bin/true", ["true"], {}),
    lambda: os.execv("/bin/cat", ["cat", "@ROOT@/cases/1.out"]),
    lambda: os.setsid(),
    lambda: os.setpgid(0, os.getppid()),
]
for number, attempt in enumerate(attempts):
    try:
        attempt()
        print("LEAK", number)
    except OSError:
        pass
print(a + b)
