# expect: TLE
import time
a, b = map(int, input().split())
while time.process_time() < 1.3:
    pass
print(a + b)
