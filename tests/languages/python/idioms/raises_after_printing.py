import atexit
atexit.register(print, "last")
print("before")
[][0]
