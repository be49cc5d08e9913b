import sys
def deepest(n=1):
    try:
        return deepest(n + 1)
    except RecursionError:
        return n
print(sys.getrecursionlimit(), deepest())
sys.setrecursionlimit(5000)
print(sys.getrecursionlimit(), deepest())
sys.setrecursionlimit(2**31 - 1)
print(sys.getrecursionlimit())
