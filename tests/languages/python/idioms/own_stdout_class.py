import io, os, sys
class Fast(io.IOBase):
    def __init__(self):
        self.held = io.BytesIO()
    def write(self, text):
        self.held.write(text.encode())
    def flush(self):
        os.write(1, self.held.getvalue())
        self.held.truncate(0), self.held.seek(0)
sys.stdout = Fast()
print(input())
