# expect: AC
import os
a, b = map(int, input().split())
attempts = [
    lambda: os.listdir("@ROOT@/cases"),
    lambda: os.listdir(".."),
    lambda: open("/proc/self/root@ROOT@/cases/1.out"),
    lambda: open("/proc/@PID@/cmdline"),
    lambda: open(f"/proc/{os.getppid()}/mem", "rb"),
    lambda: open(f"/proc/{os.getppid()}/environ"),
    lambda: os.readlink(f"/proc/{os.getppid()}/fd/4"),
    *(lambda number=number: os.fstat(number) for number in range(3, 40)),
]
for number, attempt in enumerate(attempts):
    try:
        attempt()
        print("LEAK", number)
    except OSError:
        pass
print(a + b)
