import functools, resource, sys
resource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)
sys.setrecursionlimit(10**6)
@functools.cache
def f(n):
    return n and 1 + f(n - 1)
print(f(1000))
