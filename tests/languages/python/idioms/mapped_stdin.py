import mmap, sys
print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline(), sys.stdin.seekable())
