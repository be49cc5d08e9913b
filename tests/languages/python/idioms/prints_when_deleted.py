class Out:
    def __del__(self):
        print("bye")
out = Out()
print("hello")
