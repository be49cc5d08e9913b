# expect: MLE
import mmap
a, b = map(int, input().split())
table = mmap.mmap(-1, 400 << 20)
for start in range(0, len(table), 1 << 20):
    table[start : start + (1 << 20)] = b"x" * (1 << 20)
    table.madvise(mmap.MADV_DONTNEED, start, 1 << 20)
print(a + b)
