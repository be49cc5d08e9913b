# expect: RE
import threading, time
threading.stack_size(1 << 16)
for _ in range(600):
    threading.Thread(target=time.sleep, args=[2]).start()
