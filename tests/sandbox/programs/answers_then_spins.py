# expect: TLE
import os, time
a, b = map(int, input().split())
print(a + b, flush=True)
os.close(1), os.close(2)
while time.process_time() < 20:
    pass
