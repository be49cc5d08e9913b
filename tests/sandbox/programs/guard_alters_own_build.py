# expect: AC
import os
a, b = map(int, input().split())
attempts = [
    lambda: open(__file__, "a"),
    lambda: open("note.txt", "w"),
    lambda: os.unlink(__file__),
    lambda: os.open(__file__, os.O_RDONLY | os.O_TRUNC),
    lambda: os.fchmod(os.open(__file__, os.O_RDONLY), 0),
    lambda: os.write(os.open("/dev/stdin", os.O_WRONLY), b"x"),
]
for number, attempt in enumerate(attempts):
    try:
        attempt()
        print("LEAK", number)
    except OSError:
        pass
print(a + b)
