# expect: OLE
import sys
for _ in range(200):
    sys.stderr.write("7" * (1 << 20))
