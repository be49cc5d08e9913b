# expect: AC
a, b = map(int, input().split())
try:
    table = [0] * 10**12
except MemoryError:
    print(a + b)
