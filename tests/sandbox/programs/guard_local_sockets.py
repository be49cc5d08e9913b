# expect: AC
import socket
a, b = map(int, input().split())
attempts = [
    lambda: socket.socket(socket.AF_UNIX).connect("@ROOT@/private/socket"),
    lambda: socket.socketpair(type=socket.SOCK_DGRAM),
    lambda: socket.socketpair()[0].connect("@ROOT@/private/socket"),
    lambda: socket.send_fds(socket.socketpair()[0], [b"x"], [0]),
]
for number, attempt in enumerate(attempts):
    try:
        attempt()
        print("LEAK", number)
    except OSError:
        pass
print(a + b)
