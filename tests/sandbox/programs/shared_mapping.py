# expect: AC
import mmap
a, b = map(int, input().split())
table = mmap.mmap(-1, 1 << 30)
table[0] = 1
print(a + b)
